//! A log that has been graded.

use midnight_sim::{Fitted, Goal, GradedRoll, LogFile, PlayerReview, Reviewed, Rules};

use crate::report::commands::common::game_words::{GoalWords, house_rules};
use crate::report::unit::Unit;
use crate::words::counted;

#[derive(Clone, Copy)]
pub(crate) struct Graded<'a> {
    pub rules: &'a Rules,
    pub files: &'a [LogFile],
    pub reviewed: &'a Reviewed,
    /// Every roll, where the log is one disputed turn.
    pub rolls: Option<&'a [GradedRoll]>,
    pub fitted: Option<&'a Fitted>,
}

/// A roll, and whose it was.
pub(super) struct Hand<'a> {
    pub player: &'a str,
    pub roll: &'a GradedRoll,
}

impl<'a> Graded<'a> {
    pub(super) fn players(self) -> &'a [PlayerReview] {
        &self.reviewed.players
    }

    pub(super) fn goal_words(self) -> GoalWords {
        GoalWords::in_a_round(self.reviewed.goal, self.rules)
    }

    pub(super) fn unit(self) -> Unit {
        self.goal_words().unit
    }

    pub(super) fn turns(self) -> u64 {
        self.players().iter().map(|review| review.turns).sum()
    }

    /// The worst mistakes of each player in turn, and at most `most_each` of any one's.
    pub(super) fn mistakes(self, most_each: usize) -> Vec<Hand<'a>> {
        let mut hands = Vec::new();
        for review in self.players() {
            for roll in review.mistakes.iter().take(most_each) {
                hands.push(Hand { player: &review.player, roll });
            }
        }
        hands
    }

    pub(super) fn heading(self) -> String {
        let mut heading = format!(
            "{}, valued by {} under best play.",
            counted(self.turns(), "turn"),
            self.goal_words().keep_value
        );
        if self.reviewed.left_out > 0 {
            heading += &format!(" Left out: {}.", counted(self.reviewed.left_out, "turn"));
        }
        heading += &house_rules(self.rules);
        if self.reviewed.goal == Goal::Score && self.rules.low_wins() {
            heading += " Scores count as their negatives, so that more is better.";
        }
        heading
    }

    pub(super) fn note_on_units(self) -> String {
        format!("Luck and loss are in {}.", self.unit().gap_noun())
    }
}
