//! One turn of a log.

use crate::game::{
    Dice, Holding, MOST_DICE, MOST_RANKS, MOST_ROLLS, MOST_SEATS, Rank, Rules, Situation,
};

/// Kept to 16 bytes, since a log may have millions. The [`Log`](super::Log) has its rolls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoggedTurn {
    pub player: u32,
    /// Where it begins. Rows are counted on from one file to the next.
    pub(super) row: u32,
    pub(super) first_step: u32,
    /// The small numbers, each in its [`Bits`].
    rest: u32,
}

/// Where one number is within [`LoggedTurn::rest`].
#[derive(Clone, Copy)]
struct Bits {
    lowest: u32,
    count: u32,
}

impl Bits {
    /// The next ones up, with room for any number to `greatest`.
    const fn then(self, greatest: usize) -> Self {
        Self { lowest: self.lowest + self.count, count: greatest.ilog2() + 1 }
    }

    const fn mask(self) -> u32 {
        ((1 << self.count) - 1) << self.lowest
    }
}

const STATUS: Bits = Bits { lowest: 0, count: 2 };
const ROLL_COUNT: Bits = STATUS.then(MOST_ROLLS as usize);
const RANK: Bits = ROLL_COUNT.then(MOST_RANKS - 1);
/// The rank plus 1, or 0 for none.
const TARGET: Bits = RANK.then(MOST_RANKS);
const AFTER: Bits = TARGET.then(MOST_SEATS - 1);
const CAP: Bits = AFTER.then(MOST_DICE);
const _: () = assert!(CAP.lowest + CAP.count <= u32::BITS);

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
    /// A wanted turn with no rolls, played alone.
    pub(super) fn new(player: u32, row: u32, rank: Rank) -> Self {
        let mut turn = Self { player, row, first_step: 0, rest: 0 };
        turn.set(RANK, rank.0.into());
        turn
    }

    /// It only marks the round that the row is in.
    pub(super) fn for_a_bad_row(row: u32) -> Self {
        let mut turn = Self::new(0, row, Rank::BUST);
        turn.set_status(Status::Skipped);
        turn
    }

    /// How it ended.
    pub fn rank(&self) -> Rank {
        Rank(self.get(RANK) as u8)
    }

    pub fn is_wanted(&self) -> bool {
        self.status() == Status::Wanted
    }

    pub(super) fn status(&self) -> Status {
        [Status::Wanted, Status::Unseated, Status::Unwanted, Status::Skipped]
            [self.get(STATUS) as usize]
    }

    pub(super) fn set_status(&mut self, status: Status) {
        self.set(STATUS, status as u32);
    }

    /// Otherwise the log has only its score.
    pub fn has_dice(&self) -> bool {
        self.roll_count() > 0
    }

    pub fn roll_count(&self) -> u8 {
        self.get(ROLL_COUNT) as u8
    }

    pub(super) fn count_a_roll(&mut self) {
        self.set(ROLL_COUNT, self.get(ROLL_COUNT) + 1);
    }

    pub fn situation(&self) -> Situation {
        let target = self.get(TARGET).checked_sub(1).map(|rank| Rank(rank as u8));
        Situation::in_heat(self.get(CAP) as u8, target, self.get(AFTER) as usize)
    }

    /// Whether its rolls were capped, at a number that is not known. A turn with dice never is, once
    /// its file has been read.
    pub fn lacks_cap(&self, rules: &Rules) -> bool {
        let Situation { target, cap, .. } = self.situation();
        rules.leader_caps() && target.is_some() && cap == 0
    }

    /// It does not hold the totals, which its game can give again.
    pub(super) fn set_situation(&mut self, situation: Situation) {
        self.set(TARGET, situation.target.map_or(0, |target| u32::from(target.0) + 1));
        self.set(AFTER, situation.after as u32);
        self.set(CAP, situation.cap.into());
    }

    fn get(&self, bits: Bits) -> u32 {
        (self.rest & bits.mask()) >> bits.lowest
    }

    fn set(&mut self, bits: Bits, number: u32) {
        self.rest = (self.rest & !bits.mask()) | (number << bits.lowest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greatest_of_each_number_leaves_the_others_as_they_are() {
        let best = Rank(MOST_RANKS as u8 - 1);
        let fullest = Situation::in_heat(MOST_DICE as u8, Some(best), MOST_SEATS - 1);
        for (rank, situation) in [(best, Situation::SOLO), (Rank::BUST, fullest)] {
            let mut turn = LoggedTurn::new(0, 1, rank);
            turn.set_situation(situation);
            for _ in 0..MOST_ROLLS {
                turn.count_a_roll();
            }
            for status in [Status::Skipped, Status::Unwanted, Status::Unseated, Status::Wanted] {
                turn.set_status(status);
                let found = (turn.status(), turn.rank(), turn.situation(), turn.roll_count());
                assert_eq!(found, (status, rank, situation, MOST_ROLLS));
            }
        }
    }
}
