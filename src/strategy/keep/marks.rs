//! What a file's conditions can notice about a situation.
//!
//! A race to 100 has 10,000 pairs of totals, but `to_go > rival_to_go + 10` notices only whether it
//! holds, which makes two classes. `bank >= to_go` notices each `to_go` that a turn can reach, and
//! takes all the others alike.

use rustc_hash::FxHashSet;

use super::facts::Facts;
use super::formula::Formula;
use super::linear::Linear;
use super::param::Param;
use super::syntax::{Condition, Flag, Relation};
use crate::game::{Rules, Situation};
use crate::strategy::classes::Partition;

/// Past so many marks, and so many marks times situations, it is quicker to assume that every mark
/// tells.
const MOST_MARKS: usize = 1000;
const MOST_STEPS: usize = 30_000_000;

/// One thing that a condition notices. Two situations with equal marks are played alike.
#[derive(PartialEq, Eq, Hash)]
enum Mark {
    HasTarget,
    Target,
    /// Whether a number that the dice have no part in stands in this relation to 0.
    Holds(Formula, Relation),
    /// The part of a sum that is fixed for a turn. Past the dice's reach, from `least` to `most`,
    /// a larger offset changes nothing.
    Offset {
        sum: Linear,
        least: i64,
        most: i64,
    },
}

impl Mark {
    /// How many values it can have.
    fn value_count(&self) -> u128 {
        match self {
            Self::HasTarget | Self::Holds(..) => 2,
            Self::Target => 257,
            Self::Offset { least, most, .. } => u128::from(most.abs_diff(*least)) + 1,
        }
    }

    /// From 0. The `facts` are those of the situation.
    #[inline(always)]
    fn value(&self, situation: Situation, facts: &Facts) -> u64 {
        match self {
            Self::HasTarget => situation.target.is_some().into(),
            Self::Target => situation.target.map_or(0, |rank| u64::from(rank.0) + 1),
            Self::Holds(number, relation) => relation.holds(number.without_dice(facts), 0).into(),
            Self::Offset { sum, least, most } => {
                sum.offset(facts).clamp(*least, *most).abs_diff(*least)
            }
        }
    }
}

pub(super) fn tell_apart<'a>(
    conditions: impl Iterator<Item = &'a Condition>,
    params: &[Param],
    rules: &Rules,
    partition: &mut Partition<'_>,
) {
    let marks = marks_of(conditions, params, rules);
    if marks.len() > MOST_MARKS && marks.len().saturating_mul(partition.size()) > MOST_STEPS {
        partition.split_by(|situation| situation);
        return;
    }
    // A split costs far more than a mark does, so each goes by many marks, as a number's digits.
    for group in in_groups(marks) {
        partition.split_by(|situation| {
            let facts = Facts::of(rules, situation);
            let mut number = 0;
            for mark in &group {
                number = number * mark.value_count() + u128::from(mark.value(situation, &facts));
            }
            number
        });
    }
}

fn marks_of<'a>(
    conditions: impl Iterator<Item = &'a Condition>,
    params: &[Param],
    rules: &Rules,
) -> FxHashSet<Mark> {
    let mut marks = FxHashSet::default();
    let mut unread: Vec<&Condition> = conditions.collect();
    while let Some(condition) = unread.pop() {
        match condition {
            Condition::Flag(Flag::Qualified) | Condition::Chance(_) => {}
            Condition::Flag(Flag::HasTarget) => marks.extend([Mark::HasTarget]),
            Condition::Flag(Flag::BankWins) => marks.extend([Mark::Target]),
            Condition::Compare(left, relation, right) => {
                let difference = Formula::difference(left, right, params, rules);
                marks.extend(comparison_marks(difference, *relation, rules));
            }
            Condition::Same(_) | Condition::Not(_) | Condition::And(_) | Condition::Or(_) => {
                unread.extend(condition.parts());
            }
        }
    }
    marks
}

/// Groups whose values together can be counted in a `u128`.
fn in_groups(marks: FxHashSet<Mark>) -> Vec<Vec<Mark>> {
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut room = u128::MAX;
    for mark in marks {
        if room < mark.value_count() {
            groups.push(std::mem::take(&mut group));
            room = u128::MAX;
        }
        room /= mark.value_count();
        group.push(mark);
    }
    if !group.is_empty() {
        groups.push(group);
    }
    groups
}

/// What is noticed by comparing `difference` with 0.
fn comparison_marks(difference: Formula, relation: Relation, rules: &Rules) -> Vec<Mark> {
    let sums = difference.sums();
    if sums.iter().all(|sum| sum.ignores_situation()) {
        return Vec::new();
    }
    if sums.iter().all(|sum| sum.ignores_dice()) {
        return vec![Mark::Holds(difference, relation)];
    }
    if let Formula::Linear(sum) = &difference {
        let dice = sum.dice_range(|slot| slot.range_under(rules));
        let sum = Linear { terms: Vec::new(), ..*sum };
        return vec![Mark::Offset { sum, least: -dice.end() - 1, most: -dice.start() + 1 }];
    }
    let mut marks = Vec::new();
    for sum in sums {
        if sum.ignores_situation() {
            continue;
        }
        // With no bounds, neither the dice nor a constant changes which offsets are equal.
        let sum = Linear { terms: Vec::new(), constant: 0, ..*sum };
        marks.push(Mark::Offset { sum, least: i64::MIN, most: i64::MAX });
    }
    marks
}
