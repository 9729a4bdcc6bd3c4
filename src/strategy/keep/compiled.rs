//! Conditions, compiled to answer for a whole batch of situations at once.
//!
//! Nearly every comparison is a sum of a part that depends on the dice and a part that depends
//! on the situation. It becomes a small table from the first part to the lanes where it holds.
//! With targets of 18, 20 and 22 in three lanes, `score >= target` gives no lanes for a score of
//! 17, the first two for 21, and all three for 24.

use super::batch::Batch;
use super::formula::Formula;
use super::linear::{Linear, Term};
use super::param::Param;
use super::slot::{DrawBit, Slot};
use super::syntax::{Condition, Flag, Relation};
use super::view::View;
use crate::game::Rank;
use crate::strategy::Lanes;

const LONGEST_TABLE: i64 = 512;

/// A compiled condition.
pub(super) enum Test {
    Lookup(Lookup),
    /// A comparison of several slots, as a table by the sum's dice part, from `least` up.
    SumLookup {
        sum: Linear,
        least: i64,
        table: Vec<Lanes>,
    },
    /// A comparison with 0 that is worked out each time.
    Computed {
        difference: Formula,
        relation: Relation,
    },
    /// A comparison that the dice have no part in.
    Fixed(Lanes),
    Same(Box<[Test; 2]>),
    Not(Box<Test>),
    And(Vec<Test>),
    Or(Vec<Test>),
}

impl Test {
    /// Which of the `asked` lanes pass.
    pub fn lanes(&self, view: &View, asked: Lanes, batch: &Batch<'_>) -> Lanes {
        match self {
            Self::Lookup(lookup) => lookup.lanes(view) & asked,
            Self::SumLookup { sum, least, table } => {
                table[(sum.dice_part(view) - least) as usize] & asked
            }
            Self::Computed { difference, relation } => {
                if asked.is_empty() {
                    return asked;
                }
                let values = difference.values(view, batch);
                Lanes::select(&values, |&value| relation.holds(value, 0)) & asked
            }
            Self::Fixed(lanes) => *lanes & asked,
            Self::Same(pair) => {
                let differing =
                    pair[0].lanes(view, asked, batch) ^ pair[1].lanes(view, asked, batch);
                asked & !differing
            }
            Self::Not(inner) => asked & !inner.lanes(view, asked, batch),
            Self::And(parts) => {
                let mut passed = asked;
                for part in parts {
                    passed = part.lanes(view, passed, batch);
                }
                passed
            }
            Self::Or(parts) => {
                let mut passed = Lanes::NONE;
                for part in parts {
                    passed = passed | part.lanes(view, asked & !passed, batch);
                }
                passed
            }
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Lookup(Lookup { slot, table }) => {
                Self::Lookup(Lookup { slot, table: Box::new(table.map(|lanes| !lanes)) })
            }
            other => Self::Not(Box::new(other)),
        }
    }
}

/// A test of one slot.
pub(super) struct Lookup {
    slot: Slot,
    /// By the slot's value, with negative ones at the end.
    table: Box<[Lanes; 64]>,
}

impl Lookup {
    fn new(slot: Slot, lanes: impl Fn(i64) -> Lanes) -> Self {
        let mut table = Box::new([Lanes::NONE; 64]);
        for value in slot.range() {
            table[value.rem_euclid(64) as usize] = lanes(value);
        }
        Self { slot, table }
    }

    /// One that the dice have no part in, so any slot will do.
    fn fixed(lanes: Lanes) -> Self {
        Self::new(Slot::ROLLED, |_| lanes)
    }

    /// One that the situation has no part in.
    fn of_dice(slot: Slot, holds: impl Fn(i64) -> bool) -> Self {
        Self::new(slot, |value| if holds(value) { Lanes::ALL } else { Lanes::NONE })
    }

    pub fn lanes(&self, view: &View) -> Lanes {
        self.table[usize::from(view.get(self.slot) as u8) % 64]
    }
}

pub(super) struct Compiler<'a> {
    pub params: &'a [Param],
    pub batch: &'a Batch<'a>,
    /// Whether to trade memory and start-up for speed.
    pub tabulates: bool,
}

impl Compiler<'_> {
    pub fn compile(&self, condition: &Condition) -> Test {
        match condition {
            Condition::Flag(flag) => Test::Lookup(self.flag(*flag)),
            Condition::Chance(chance) => {
                let DrawBit { slot, mask } = DrawBit::of(chance.index);
                Test::Lookup(Lookup::of_dice(slot, |draws| draws & i64::from(mask) != 0))
            }
            Condition::Compare(left, relation, right) => {
                match Formula::difference(left, right, self.params, self.batch.rules) {
                    Formula::Linear(sum) => self.comparison(sum, *relation),
                    difference => Test::Computed { difference, relation: *relation },
                }
            }
            Condition::Same(pair) => {
                Test::Same(Box::new([self.compile(&pair[0]), self.compile(&pair[1])]))
            }
            Condition::Not(inner) => self.compile(inner).negated(),
            Condition::And(parts) => Test::And(self.compile_all(parts)),
            Condition::Or(parts) => Test::Or(self.compile_all(parts)),
        }
    }

    fn compile_all(&self, parts: &[Condition]) -> Vec<Test> {
        parts.iter().map(|part| self.compile(part)).collect()
    }

    fn flag(&self, flag: Flag) -> Lookup {
        match flag {
            Flag::Qualified => Lookup::of_dice(Slot::MISSING, |missing| missing == 0),
            Flag::HasTarget => {
                Lookup::fixed(self.batch.lanes_where(|situation| situation.target.is_some()))
            }
            Flag::BankWins => Lookup::new(Slot::BANK_RANK, |bank| self.beaten_by(Rank(bank as u8))),
        }
    }

    /// The lanes that have a target below this rank.
    fn beaten_by(&self, rank: Rank) -> Lanes {
        self.batch.lanes_where(|situation| situation.target.is_some_and(|target| rank > target))
    }

    /// `sum` is compared with 0.
    fn comparison(&self, sum: Linear, relation: Relation) -> Test {
        let offsets: Vec<i64> = self.batch.facts.iter().map(|facts| sum.offset(facts)).collect();
        let lanes_at =
            |dice: i64| Lanes::select(&offsets, |offset| relation.holds(dice + offset, 0));
        if sum.ignores_dice() {
            let lanes = lanes_at(0);
            return if self.tabulates {
                Test::Lookup(Lookup::fixed(lanes))
            } else {
                Test::Fixed(lanes)
            };
        }
        if self.tabulates {
            if let [Term { slot, weight }] = sum.terms[..] {
                return Test::Lookup(Lookup::new(slot, |value| lanes_at(weight * value)));
            }
            let range = sum.dice_range(Slot::range);
            if range.end() - range.start() < LONGEST_TABLE {
                let least = *range.start();
                return Test::SumLookup { sum, least, table: range.map(lanes_at).collect() };
            }
        }
        Test::Computed { difference: Formula::Linear(sum), relation }
    }
}
