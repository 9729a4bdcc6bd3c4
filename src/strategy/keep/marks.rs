//! What a file's conditions can notice about a situation.

use rustc_hash::FxHashSet;

use super::formula::Formula;
use super::linear::Linear;
use super::param::Param;
use super::syntax::{Condition, Flag, Relation};
use crate::game::{Rules, Situation};
use crate::strategy::classes::Partition;

/// Past this many marks times situations, it is quicker to assume that every mark tells.
const MOST_STEPS: usize = 30_000_000;

/// One thing that a condition notices. Two situations with equal marks are played alike.
#[derive(PartialEq, Eq, Hash)]
enum Mark {
    HasTarget,
    Target,
    /// Whether a sum that the dice have no part in stands in this relation to 0.
    Holds(Linear, Relation),
    /// The part of a sum that is fixed for a turn. Past the dice's reach, from `least` to `most`,
    /// a larger offset changes nothing.
    Offset {
        sum: Linear,
        least: i64,
        most: i64,
    },
}

impl Mark {
    fn value(&self, rules: &Rules, situation: Situation) -> i64 {
        match self {
            Self::HasTarget => situation.target.is_some().into(),
            Self::Target => situation.target.map_or(-1, |rank| rank.0.into()),
            Self::Holds(sum, relation) => relation.holds(sum.offset(rules, situation), 0).into(),
            Self::Offset { sum, least, most } => sum.offset(rules, situation).clamp(*least, *most),
        }
    }
}

pub(super) fn tell_apart<'a>(
    conditions: impl Iterator<Item = &'a Condition>,
    params: &[Param],
    rules: &Rules,
    partition: &mut Partition<'_>,
) {
    let mut marks = FxHashSet::default();
    let mut unread: Vec<&Condition> = conditions.collect();
    while let Some(condition) = unread.pop() {
        match condition {
            Condition::Flag(Flag::Qualified) | Condition::Chance(_) => {}
            Condition::Flag(Flag::HasTarget) => marks.extend([Mark::HasTarget]),
            Condition::Flag(Flag::BankWins) => marks.extend([Mark::Target]),
            Condition::Compare(left, relation, right) => {
                let difference = Formula::difference(left, right, params, rules);
                marks.extend(comparison_marks(difference, *relation));
            }
            Condition::Same(_) | Condition::Not(_) | Condition::And(_) | Condition::Or(_) => {
                unread.extend(condition.parts());
            }
        }
    }
    if marks.len() * partition.size() > MOST_STEPS {
        partition.split_by(|situation| situation);
        return;
    }
    for mark in &marks {
        partition.split_by(|situation| mark.value(rules, situation));
    }
}

/// What is noticed by comparing `difference` with 0.
fn comparison_marks(difference: Formula, relation: Relation) -> Vec<Mark> {
    match difference {
        Formula::Linear(sum) if sum.ignores_situation() => Vec::new(),
        Formula::Linear(sum) if sum.ignores_dice() => vec![Mark::Holds(sum, relation)],
        Formula::Linear(sum) => {
            let dice = sum.dice_range();
            vec![Mark::Offset { sum, least: -dice.end() - 1, most: -dice.start() + 1 }]
        }
        formula => {
            let mut marks = Vec::new();
            for sum in formula.sums() {
                if sum.ignores_situation() {
                    continue;
                }
                // With no bounds, neither the dice nor a constant changes which offsets are equal.
                let sum = Linear { terms: Vec::new(), constant: 0, ..*sum };
                marks.push(Mark::Offset { sum, least: i64::MIN, most: i64::MAX });
            }
            marks
        }
    }
}
