//! What `tune` was asked to do.

use midnight_sim::{Player, Tuned};

use crate::report::commands::common::game_words::GoalWords;
use crate::report::commands::common::tables::Tables;

pub(crate) struct Tuner<'a> {
    /// As it was before.
    pub player: &'a Player,
    pub table: &'a Tables,
    /// The result to come near to, if not the best.
    pub aim: Option<f64>,
}

/// What tuning did to one parameter.
pub(super) struct Change<'a> {
    pub name: &'a str,
    pub before: i64,
    pub after: i64,
}

impl Tuner<'_> {
    pub(super) fn goal_words(&self) -> GoalWords {
        self.table.goal_words()
    }

    /// `for the best win share, in the last seat…`, to the end of the sentence.
    pub(super) fn purpose(&self) -> String {
        let goal = self.goal_words();
        let wanted = match self.aim {
            Some(aim) => format!("a {} of {}", goal.result, goal.unit.show(aim)),
            None => format!("the best {}", goal.result),
        };
        format!("for {wanted}, {}", self.table.setting())
    }

    /// What a saved file records of its tuning.
    pub fn note(&self, tuned: &Tuned) -> String {
        let result = self.goal_words().unit.show_measure(tuned.measure_after);
        format!("{} Result: {result}.", self.purpose())
    }

    pub(super) fn changes(&self, tuned: &Tuned) -> Vec<Change<'_>> {
        let mut changes = Vec::new();
        for (before, after) in self.player.params().iter().zip(tuned.player.params()) {
            changes.push(Change { name: &before.name, before: before.value, after: after.value });
        }
        changes
    }
}
