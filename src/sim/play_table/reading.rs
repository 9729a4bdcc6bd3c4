//! What a lookup table gives for a finished turn.

use crate::game::{Clock, Holding, Rules};
use crate::strategy::Play;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Rank,
    /// The rolls that it used, in the place of a rank.
    Rolls,
}

impl Reading {
    /// Whether it is ever asked for. For any other play a table may give anything.
    pub fn is_wanted_of(self, play: &Play) -> bool {
        self == Self::Rank || play.clock() == Clock::SetsCap
    }

    pub fn of(self, rules: &Rules, finished: Holding) -> u8 {
        match self {
            Self::Rank => rules.rank_of(finished.kept).0,
            Self::Rolls => finished.rolls,
        }
    }
}
