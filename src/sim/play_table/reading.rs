//! What a lookup table gives for a finished turn.

use crate::game::{Holding, Rules};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Rank,
    /// The rolls that it used, in the place of a rank.
    Rolls,
}

impl Reading {
    pub fn of(self, rules: &Rules, finished: Holding) -> u8 {
        match self {
            Self::Rank => rules.rank_of(finished.kept).0,
            Self::Rolls => finished.rolls,
        }
    }
}
