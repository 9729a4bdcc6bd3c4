//! What a file's conditions can notice about a situation.

use rustc_hash::FxHashSet;

use super::Param;
use super::condition::Formula;
use super::names::Linear;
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
    Holds(Linear, Relation),
    /// Past the dice's reach, a larger offset changes nothing.
    Offset(Linear, i64, i64),
}

impl Mark {
    fn of(&self, rules: &Rules, situation: Situation) -> i64 {
        match self {
            Self::HasTarget => situation.target.is_some().into(),
            Self::Target => situation.target.map_or(-1, |rank| rank.0.into()),
            Self::Holds(sum, relation) => relation.holds(sum.offset(rules, situation), 0).into(),
            Self::Offset(sum, least, most) => sum.offset(rules, situation).clamp(*least, *most),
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
            Condition::Same(pair) => unread.extend(pair.iter()),
            Condition::Not(inner) => unread.push(inner),
            Condition::And(parts) | Condition::Or(parts) => unread.extend(parts),
            Condition::Compare(left, relation, right) => {
                marks.extend(marks_of(Formula::difference(left, right, params, rules), *relation));
            }
        }
    }
    if marks.len() * partition.size() > MOST_STEPS {
        return partition.split_by(|situation| situation);
    }
    marks.iter().for_each(|mark| partition.split_by(|situation| mark.of(rules, situation)));
}

fn marks_of(difference: Formula, relation: Relation) -> Vec<Mark> {
    match difference {
        Formula::Linear(sum) if sum.ignores_situation() => Vec::new(),
        Formula::Linear(sum) if sum.slots.is_empty() => vec![Mark::Holds(sum, relation)],
        Formula::Linear(sum) => {
            let (least, most) = sum.dice_range().into_inner();
            vec![Mark::Offset(sum, -most - 1, -least + 1)]
        }
        formula => {
            let sums = formula.sums().into_iter().filter(|sum| !sum.ignores_situation());
            // With no bounds, neither the dice nor a constant changes which offsets are equal.
            let bare = |sum: &Linear| Linear { slots: Vec::new(), constant: 0, ..*sum };
            sums.map(|sum| Mark::Offset(bare(sum), i64::MIN, i64::MAX)).collect()
        }
    }
}
