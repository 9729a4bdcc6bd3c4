//! Conditions, compiled to answer for a whole batch of situations at once.
//!
//! Nearly every comparison is a sum of a part that depends on the dice and a part that depends
//! on the situation. It becomes a small table from the first part to the lanes where it holds.

use super::Param;
use super::sight::{Linear, Sight, Slot};
use super::syntax::{Comparison, Condition, Flag, Number};
use crate::game::{Rank, Rules, Situation};
use crate::strategy::Lanes;

const LONGEST_TABLE: i64 = 512;

pub(super) enum Test {
    Lookup(Lookup),
    Weighted { sum: Linear, least: i64, table: Vec<Lanes> },
    Worked { difference: Formula, comparison: Comparison },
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

    pub fn lanes(&self, sight: &Sight) -> Lanes {
        self.table[usize::from(sight.get(self.slot) as u8) % 64]
    }
}

/// A batch of situations, and what is needed to compile for it.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    pub rules: &'a Rules,
    pub situations: &'a [Situation],
}

impl Test {
    pub fn new(condition: &Condition, params: &[Param], batch: Batch<'_>) -> Self {
        let test = |part: &Condition| Self::new(part, params, batch);
        match condition {
            Condition::Flag(flag) => Self::Lookup(flag_lookup(*flag, batch.situations)),
            Condition::Compare(left, comparison, right) => {
                let difference = Formula::difference(left, right, params, batch.rules);
                Self::comparing(difference, *comparison, batch)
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

    fn comparing(difference: Formula, comparison: Comparison, batch: Batch<'_>) -> Self {
        let Formula::Linear(sum) = difference else {
            return Self::Worked { difference, comparison };
        };
        let offsets: Vec<i64> =
            batch.situations.iter().map(|&situation| sum.offset(batch.rules, situation)).collect();
        let lanes =
            |dice: i64| Lanes::select(&offsets, |offset| comparison.holds(dice + offset, 0));
        let range = sum.dice_range();
        match sum.slots[..] {
            [] => Self::Lookup(Lookup::new(Slot::ROLLED, |_| lanes(0))),
            [(slot, weight)] => Self::Lookup(Lookup::new(slot, |value| lanes(weight * value))),
            _ if range.end() - range.start() < LONGEST_TABLE => {
                Self::Weighted { least: *range.start(), table: range.map(lanes).collect(), sum }
            }
            _ => Self::Worked { difference: Formula::Linear(sum), comparison },
        }
    }

    /// Which of the `asked` lanes pass.
    pub fn lanes(&self, sight: &Sight, asked: Lanes, batch: Batch<'_>) -> Lanes {
        match self {
            Self::Lookup(lookup) => lookup.lanes(sight) & asked,
            Self::Weighted { sum, least, table } => {
                table[(sum.dice_part(sight) - least) as usize] & asked
            }
            Self::Worked { difference, comparison } => {
                let value =
                    |lane: usize| difference.value(sight, batch.rules, batch.situations[lane]);
                let passing = asked.iter().filter(|&lane| comparison.holds(value(lane), 0));
                passing.fold(Lanes::NONE, |lanes, lane| lanes | Lanes::only(lane))
            }
            Self::Same(pair) => {
                asked ^ pair[0].lanes(sight, asked, batch) ^ pair[1].lanes(sight, asked, batch)
            }
            Self::Not(inner) => asked ^ inner.lanes(sight, asked, batch),
            Self::And(parts) => {
                parts.iter().fold(asked, |left, part| part.lanes(sight, left, batch))
            }
            Self::Or(parts) => parts.iter().fold(Lanes::NONE, |passed, part| {
                passed | part.lanes(sight, asked ^ passed, batch)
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
    fn difference(left: &Number, right: &Number, params: &[Param], rules: &Rules) -> Self {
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

    fn value(&self, sight: &Sight, rules: &Rules, situation: Situation) -> i64 {
        let value = |part: &Self| part.value(sight, rules, situation);
        match self {
            Self::Linear(sum) => sum.dice_part(sight) + sum.offset(rules, situation),
            Self::Sum(parts) => parts.iter().map(value).sum(),
            Self::Product(parts) => parts.iter().map(value).product(),
        }
    }

    fn into_sums(self, sums: &mut Vec<Linear>) {
        match self {
            Self::Linear(sum) => sums.push(sum),
            Self::Sum(parts) | Self::Product(parts) => {
                parts.into_iter().for_each(|part| part.into_sums(sums));
            }
        }
    }
}

/// One thing that a condition notices about a situation.
enum Mark {
    HasTarget,
    Target,
    Holds(Linear, Comparison),
    /// Past the dice's reach, a larger offset changes nothing.
    Offset(Linear, i64, i64),
}

/// A function that gives two situations equal marks only if no condition can tell them apart.
pub(super) fn marks<'a>(
    conditions: impl Iterator<Item = &'a Condition>,
    params: &[Param],
    rules: &'a Rules,
) -> impl Fn(Situation) -> Vec<i64> + 'a {
    let mut marks = Vec::new();
    let mut unread: Vec<&Condition> = conditions.collect();
    while let Some(condition) = unread.pop() {
        match condition {
            Condition::Flag(Flag::Qualified) => {}
            Condition::Flag(Flag::HasTarget) => marks.push(Mark::HasTarget),
            Condition::Flag(Flag::BankWins) => marks.push(Mark::Target),
            Condition::Same(pair) => unread.extend(pair.iter()),
            Condition::Not(inner) => unread.push(inner),
            Condition::And(parts) | Condition::Or(parts) => unread.extend(parts),
            Condition::Compare(left, comparison, right) => {
                match Formula::difference(left, right, params, rules) {
                    Formula::Linear(sum) if sum.ignores_situation() => {}
                    Formula::Linear(sum) if sum.slots.is_empty() => {
                        marks.push(Mark::Holds(sum, *comparison));
                    }
                    Formula::Linear(sum) => {
                        let (least, most) = sum.dice_range().into_inner();
                        marks.push(Mark::Offset(sum, -most - 1, -least + 1));
                    }
                    formula => {
                        let mut sums = Vec::new();
                        formula.into_sums(&mut sums);
                        sums.retain(|sum| !sum.ignores_situation());
                        marks.extend(
                            sums.into_iter().map(|sum| Mark::Offset(sum, i64::MIN, i64::MAX)),
                        );
                    }
                }
            }
        }
    }
    move |situation| {
        let mark = |mark: &Mark| match mark {
            Mark::HasTarget => situation.target.is_some().into(),
            Mark::Target => situation.target.map_or(-1, |rank| rank.0.into()),
            Mark::Holds(sum, comparison) => {
                comparison.holds(sum.offset(rules, situation), 0).into()
            }
            Mark::Offset(sum, least, most) => sum.offset(rules, situation).clamp(*least, *most),
        };
        marks.iter().map(mark).collect()
    }
}
