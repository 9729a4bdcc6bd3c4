//! Decisions, the pieces from which a play is built.
//!
//! A list of them always comes holding by holding, and for each holding roll by roll.

use crate::game::{Dice, Holding};

/// One decision of a play, or one of its alternatives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub from: Holding,
    pub roll: Dice,
    /// All the dice held afterwards.
    pub held: Dice,
    /// The chance of this keep from this roll.
    pub weight: f64,
}

impl Decision {
    pub fn keep(self) -> Dice {
        self.held.minus(self.from.kept)
    }
}

/// The alternatives of each position in turn.
pub(crate) fn by_position(decisions: &[Decision]) -> impl Iterator<Item = &[Decision]> {
    decisions.chunk_by(|a, b| a.from == b.from && a.roll == b.roll)
}

/// An index from each holding of these decisions to its first position, with none filled in yet.
pub(super) fn empty_rows(decisions: &[Decision]) -> Vec<u32> {
    let holdings = decisions.last().map_or(0, |last| last.from.index() + 1);
    vec![u32::MAX; holdings]
}
