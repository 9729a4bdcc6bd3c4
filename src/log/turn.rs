//! One turn of a log.

use crate::game::{Dice, Holding, Rank, Situation};

/// Kept to 20 bytes, since a log may have millions. The [`Log`](super::Log) has its rolls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoggedTurn {
    pub player: u32,
    /// Where it begins. Rows are counted on from one file to the next.
    pub(super) row: u32,
    pub(super) first_step: u32,
    pub(super) roll_count: u8,
    target: Option<Rank>,
    after: u16,
    cap: u8,
    /// How it ended.
    pub rank: Rank,
    pub(super) status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Wanted,
    /// Its seats to come are still to be worked out from its round. No turn is left so.
    Unseated,
    /// Its player was not asked for. It still counts for the others in its game.
    Unwanted,
    /// It has a bad row, or what it faced is unknown because another turn has.
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LoggedRoll {
    pub from: Holding,
    pub roll: Dice,
    pub keep: Dice,
}

/// Where a row is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// An index into the log's files.
    pub file: usize,
    /// From 1.
    pub line: usize,
}

impl LoggedTurn {
    /// A turn with no rolls, played alone.
    pub(super) fn new(player: u32, row: u32, rank: Rank) -> Self {
        Self {
            player,
            row,
            first_step: 0,
            roll_count: 0,
            target: None,
            after: 0,
            cap: 0,
            rank,
            status: Status::Wanted,
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.status == Status::Wanted
    }

    /// Otherwise the log has only its score.
    pub fn has_dice(&self) -> bool {
        self.roll_count > 0
    }

    pub fn rolls_used(&self) -> u8 {
        self.roll_count
    }

    pub fn situation(&self) -> Situation {
        Situation::in_heat(self.cap, self.target, self.after.into())
    }

    /// It does not hold the totals, which its game can give again.
    pub(super) fn set_situation(&mut self, situation: Situation) {
        self.target = situation.target;
        self.after = situation.after as u16;
        self.cap = situation.cap;
    }
}

const _: () = assert!(size_of::<LoggedTurn>() == 20);
