//! Conditions, compiled to answer for a whole batch of situations at once.
//!
//! Nearly every comparison is a sum of a part that depends on the dice and a part that depends
//! on the situation. It becomes a small table from the first part to the lanes where it holds.

use super::Param;
use super::names::{Linear, NameValues, Slot};
use super::syntax::{Condition, Flag, Number, Relation};
use crate::game::{Rank, Rules, Situation};
use crate::strategy::{Lanes, MOST_LANES};

const LONGEST_TABLE: i64 = 512;

pub(super) enum Test {
    Lookup(Lookup),
    Weighted {
        sum: Linear,
        least: i64,
        table: Vec<Lanes>,
    },
    Worked {
        difference: Formula,
        relation: Relation,
    },
    /// A comparison that the dice have no part in.
    Settled(Lanes),
    Same(Box<[Test; 2]>),
    Not(Box<Test>),
    And(Vec<Test>),
    Or(Vec<Test>),
}

/// A test of one stored name.
pub(super) struct Lookup {
    slot: Slot,
    table: Box<[Lanes; 64]>,
}

impl Lookup {
    fn new(slot: Slot, lanes: impl Fn(i64) -> Lanes) -> Self {
        let mut table = Box::new([Lanes::NONE; 64]);
        slot.range().for_each(|value| table[value.rem_euclid(64) as usize] = lanes(value));
        Self { slot, table }
    }

    pub fn lanes(&self, names: &NameValues) -> Lanes {
        self.table[usize::from(names.get(self.slot) as u8) % 64]
    }
}

/// A batch of situations, and what is needed to compile for it.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    pub rules: &'a Rules,
    pub situations: &'a [Situation],
    /// Each situation's target as a number.
    pub targets: &'a [i64],
    /// Whether to trade memory and start-up for speed.
    pub tabulates: bool,
}

impl Test {
    pub fn new(condition: &Condition, params: &[Param], batch: Batch<'_>) -> Self {
        let test = |part: &Condition| Self::new(part, params, batch);
        match condition {
            Condition::Flag(flag) => Self::Lookup(flag_lookup(*flag, batch.situations)),
            Condition::Chance(chance) => {
                let (slot, bit) = Slot::of_draw(chance.index);
                let holds =
                    |draws| if draws & i64::from(bit) == 0 { Lanes::NONE } else { Lanes::ALL };
                Self::Lookup(Lookup::new(slot, holds))
            }
            Condition::Compare(left, relation, right) => {
                let difference = Formula::difference(left, right, params, batch.rules);
                Self::comparing(difference, *relation, batch)
            }
            Condition::Same(pair) => Self::Same(Box::new(pair.each_ref().map(test))),
            Condition::Not(inner) => match test(inner) {
                Self::Lookup(Lookup { slot, table }) => {
                    Self::Lookup(Lookup { slot, table: Box::new(table.map(|lanes| !lanes)) })
                }
                other => Self::Not(Box::new(other)),
            },
            Condition::And(parts) => Self::And(parts.iter().map(test).collect()),
            Condition::Or(parts) => Self::Or(parts.iter().map(test).collect()),
        }
    }

    fn comparing(difference: Formula, relation: Relation, batch: Batch<'_>) -> Self {
        let Formula::Linear(sum) = difference else {
            return Self::Worked { difference, relation };
        };
        let offsets: Vec<i64> =
            batch.situations.iter().map(|&situation| sum.offset(batch.rules, situation)).collect();
        let lanes = |dice: i64| Lanes::select(&offsets, |offset| relation.holds(dice + offset, 0));
        let range = sum.dice_range();
        match sum.slots[..] {
            [] if !batch.tabulates => Self::Settled(lanes(0)),
            _ if !batch.tabulates => Self::Worked { difference: Formula::Linear(sum), relation },
            [] => Self::Lookup(Lookup::new(Slot::ROLLED, |_| lanes(0))),
            [(slot, weight)] => Self::Lookup(Lookup::new(slot, |value| lanes(weight * value))),
            _ if range.end() - range.start() < LONGEST_TABLE => {
                Self::Weighted { least: *range.start(), table: range.map(lanes).collect(), sum }
            }
            _ => Self::Worked { difference: Formula::Linear(sum), relation },
        }
    }

    /// Which of the `asked` lanes pass.
    pub fn lanes(&self, names: &NameValues, asked: Lanes, batch: Batch<'_>) -> Lanes {
        match self {
            Self::Lookup(lookup) => lookup.lanes(names) & asked,
            Self::Weighted { sum, least, table } => {
                table[(sum.dice_part(names) - least) as usize] & asked
            }
            Self::Worked { difference, relation } => {
                if asked.is_empty() {
                    return asked;
                }
                let values = difference.values(names, batch);
                Lanes::select(&values, |&value| relation.holds(value, 0)) & asked
            }
            Self::Settled(lanes) => *lanes & asked,
            Self::Same(pair) => {
                asked ^ pair[0].lanes(names, asked, batch) ^ pair[1].lanes(names, asked, batch)
            }
            Self::Not(inner) => asked ^ inner.lanes(names, asked, batch),
            Self::And(parts) => {
                parts.iter().fold(asked, |left, part| part.lanes(names, left, batch))
            }
            Self::Or(parts) => parts.iter().fold(Lanes::NONE, |passed, part| {
                passed | part.lanes(names, asked ^ passed, batch)
            }),
        }
    }
}

fn flag_lookup(flag: Flag, situations: &[Situation]) -> Lookup {
    let targets = |test: &dyn Fn(Rank) -> bool| {
        Lanes::select(situations, |situation| situation.target.is_some_and(test))
    };
    match flag {
        Flag::Qualified => {
            Lookup::new(
                Slot::MISSING,
                |missing| if missing == 0 { Lanes::ALL } else { Lanes::NONE },
            )
        }
        Flag::HasTarget => Lookup::new(Slot::ROLLED, |_| targets(&|_| true)),
        Flag::BankWins => {
            Lookup::new(Slot::BANK_RANK, |bank| targets(&|target| Rank(bank as u8) > target))
        }
    }
}

/// A number with its parameters filled in, and whatever is linear folded together.
pub(super) enum Formula {
    Linear(Linear),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
}

impl Formula {
    pub fn difference(left: &Number, right: &Number, params: &[Param], rules: &Rules) -> Self {
        let right = Self::new(right, params, rules).times(Self::constant(-1));
        Self::new(left, params, rules).plus(right)
    }

    fn new(number: &Number, params: &[Param], rules: &Rules) -> Self {
        let formula = |part: &Number| Self::new(part, params, rules);
        match number {
            Number::Literal(value) => Self::constant(*value),
            Number::Param(index) => Self::constant(params[*index].value),
            Number::Name(name) => Self::Linear(Linear::of_name(*name, rules)),
            Number::Negated(inner) => formula(inner).times(Self::constant(-1)),
            Number::Sum(parts) => parts.iter().map(formula).fold(Self::constant(0), Self::plus),
            Number::Product(parts) => {
                parts.iter().map(formula).fold(Self::constant(1), Self::times)
            }
        }
    }

    fn constant(constant: i64) -> Self {
        Self::Linear(Linear { constant, ..Linear::default() })
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Linear(mut sum), Self::Linear(more)) => {
                sum.add(&more, 1);
                Self::Linear(sum)
            }
            (Self::Sum(mut parts), other) => {
                parts.push(other);
                Self::Sum(parts)
            }
            (first, other) => Self::Sum(vec![first, other]),
        }
    }

    fn times(self, other: Self) -> Self {
        let is_constant = |sum: &Linear| sum.slots.is_empty() && sum.ignores_situation();
        match (self, other) {
            (Self::Linear(a), Self::Linear(b)) if is_constant(&a) || is_constant(&b) => {
                let (factor, sum) = if is_constant(&a) { (a, b) } else { (b, a) };
                let mut product = Linear::default();
                product.add(&sum, factor.constant);
                Self::Linear(product)
            }
            (Self::Product(mut parts), other) => {
                parts.push(other);
                Self::Product(parts)
            }
            (first, other) => Self::Product(vec![first, other]),
        }
    }

    /// Its value in each situation of the batch.
    fn values(&self, names: &NameValues, batch: Batch<'_>) -> Vec<i64> {
        let mut values = vec![0; batch.situations.len()];
        self.combine(names, batch, &mut values, |total, value| total + value);
        values
    }

    fn combine(
        &self,
        names: &NameValues,
        batch: Batch<'_>,
        totals: &mut [i64],
        join: impl Fn(i64, i64) -> i64,
    ) {
        let (mut own, count) = ([0; MOST_LANES], totals.len());
        let own = &mut own[..count];
        match self {
            Self::Linear(sum) => {
                let dice = sum.dice_part(names) + sum.constant;
                for ((value, target), situation) in
                    own.iter_mut().zip(batch.targets).zip(batch.situations)
                {
                    *value = dice + sum.target * target + sum.after * situation.after as i64;
                }
            }
            Self::Sum(parts) => {
                parts.iter().for_each(|part| part.combine(names, batch, own, i64::wrapping_add))
            }
            Self::Product(parts) => {
                own.fill(1);
                parts.iter().for_each(|part| part.combine(names, batch, own, i64::wrapping_mul));
            }
        }
        totals.iter_mut().zip(own).for_each(|(total, own)| *total = join(*total, *own));
    }

    /// The linear sums that it is made of.
    pub fn sums(&self) -> Vec<&Linear> {
        match self {
            Self::Linear(sum) => vec![sum],
            Self::Sum(parts) | Self::Product(parts) => parts.iter().flat_map(Self::sums).collect(),
        }
    }
}
