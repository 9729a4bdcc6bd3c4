//! Remembering which play a player makes for each way that a game can stand.
//!
//! Working that out takes several times as long as playing the turn. So each outlook gets a small
//! number, its *key*, by sums that vectors can do, and the play is worked out once for each key.
//!
//! # Example
//!
//! In a race to 100, a player who reads the others' totals has a key for each pair: 40 against 55 is
//! 55 x 100 + 40. One who does not has only the first 100 keys, and there it is 40.

use std::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};

use crate::game::{Contest, Rank, Rules, Sight};
use crate::sim::dealing::BLOCK;

/// At 4 bytes each, for all the players together. Plays with higher keys are worked out each time.
const MOST_KEYS: usize = 4_000_000;
const UNKNOWN: u32 = u32::MAX;

pub(super) struct KnownPlays {
    pub keys: Keys,
    /// The first key that there is no room for. It stands for all such keys, and stays unknown.
    no_room: u32,
    /// For each member of a crowd, by key. Threads share them, and can only ever agree.
    plays: Box<[AtomicU32]>,
}

/// Outlooks with one key look the same to a player.
#[derive(Clone, Copy)]
pub(super) enum Keys {
    Race(RaceDigits),
    Match(MatchDigits),
}

#[derive(Clone, Copy)]
pub(super) struct RaceDigits {
    own: Digit,
    best_other: Digit,
    after: Digit,
}

#[derive(Clone, Copy)]
pub(super) struct MatchDigits {
    lead: Digit,
    after: Digit,
    /// This counts only in the last round. Earlier ones go on from it, by the turns left.
    to_tie: Digit,
    turns_left: Digit,
}

/// One digit of a key. Values past either end count as that end.
#[derive(Clone, Copy)]
struct Digit {
    least: i32,
    most: i32,
}

impl Digit {
    #[inline(always)]
    fn count(self) -> u32 {
        self.most.abs_diff(self.least) + 1
    }

    /// Writes it after the digits of `key`.
    #[inline(always)]
    fn appended<S: Simd>(self, key: i32x16<S>, value: i32x16<S>) -> i32x16<S> {
        key * self.count() as i32 + self.of(value)
    }

    #[inline(always)]
    fn of<S: Simd>(self, value: i32x16<S>) -> i32x16<S> {
        value.max(self.least).min(self.most) - self.least
    }
}

/// The [`Outlook`](crate::game::Outlook) of a game in each lane.
pub(super) struct Outlooks<S: Simd> {
    pub own: i32x16<S>,
    pub best_other: i32x16<S>,
    /// Anything, for the first seat.
    pub best_before: i32x16<S>,
    pub after: i32x16<S>,
    pub turns_left: i32x16<S>,
}

impl Keys {
    pub fn new(rules: &Rules, contest: Contest, seats: usize, sight: Sight) -> Self {
        let reach = i32::from(rules.greatest_number());
        let mut after = Digit { least: 0, most: seats as i32 - 1 };
        let Some(goal) = contest.goal() else {
            let turns_left = contest.turns_after_the_first() as i32;
            let widest = if sight.lead { reach * (turns_left + 1) } else { 0 };
            return Self::Match(MatchDigits {
                lead: Digit { least: -widest, most: widest },
                after,
                to_tie: Digit {
                    least: rules.merit(Rank::BUST),
                    most: rules.merit(rules.midnight()),
                },
                turns_left: Digit { least: 1, most: turns_left.max(1) },
            });
        };

        let own = Digit { least: 0, most: goal as i32 - 1 };
        let mut best_other = own;
        if !sight.sees_others() {
            best_other.least = best_other.most;
        }
        // Only under equal turns does anybody roll once the goal has been reached.
        if matches!(contest, Contest::EqualTurns { .. }) {
            best_other.most += reach;
        } else {
            after.most = 0;
        }
        Self::Race(RaceDigits { own, best_other, after })
    }

    #[inline(always)]
    pub fn of<S: Simd>(self, outlooks: &Outlooks<S>) -> u32x16<S> {
        let Outlooks { own, best_other, best_before, after, turns_left } = *outlooks;
        let keys = match self {
            Self::Race(digits) => {
                let keys = digits.best_other.appended(digits.after.of(after), best_other);
                digits.own.appended(keys, own)
            }
            Self::Match(digits) => {
                let last_round = digits.to_tie.of(best_before - own);
                let earlier = digits.turns_left.of(turns_left) + digits.to_tie.count() as i32;
                let keys = turns_left.simd_eq(0).select(last_round, earlier);
                digits.lead.appended(digits.after.appended(keys, after), own - best_other)
            }
        };
        keys.bitcast()
    }

    /// The limits on seats, rounds, scores and goals keep this within 31 bits.
    fn count(self) -> usize {
        let digits = match self {
            Self::Race(RaceDigits { own, best_other, after }) => {
                [own.count(), best_other.count(), after.count()]
            }
            Self::Match(MatchDigits { lead, after, to_tie, turns_left }) => {
                [lead.count(), after.count(), to_tie.count() + turns_left.count()]
            }
        };
        digits.iter().product::<u32>() as usize
    }
}

impl KnownPlays {
    /// For one of so many `seats`, which is a crowd of so many `members`.
    pub fn new(keys: Keys, members: usize, seats: usize) -> Self {
        let no_room = keys.count().min(MOST_KEYS / seats / members);
        let plays = (0..members * (no_room + 1)).map(|_| AtomicU32::new(UNKNOWN)).collect();
        Self { keys, no_room: no_room as u32, plays }
    }

    /// The number of each turn's play. `places` has each turn's place among the `keys`, and `members`
    /// who is drawn for it. `work_out` is given each turn whose play is not known.
    pub fn plays(
        &self,
        keys: &[u32; BLOCK],
        places: &[u16],
        members: &[u8; BLOCK],
        work_out: impl Fn(usize) -> usize,
    ) -> [u32; BLOCK] {
        let mut plays = [0; BLOCK];
        self.look_up(keys, places, members, &mut plays);
        if !plays.contains(&UNKNOWN) {
            return plays;
        }
        for (turn, play) in plays.iter_mut().enumerate() {
            if *play == UNKNOWN {
                *play = work_out(turn) as u32;
                let key = keys[usize::from(places[turn])];
                if key < self.no_room {
                    self.known(key, members[turn]).store(*play, Ordering::Relaxed);
                }
            }
        }
        plays
    }

    /// Kept out of line, where the compiler knows that these do not overlap.
    #[inline(never)]
    fn look_up(
        &self,
        keys: &[u32; BLOCK],
        places: &[u16],
        members: &[u8; BLOCK],
        plays: &mut [u32; BLOCK],
    ) {
        for ((play, &place), &member) in plays.iter_mut().zip(places).zip(members) {
            let key = keys[usize::from(place) % BLOCK].min(self.no_room);
            *play = self.known(key, member).load(Ordering::Relaxed);
        }
    }

    #[inline(always)]
    fn known(&self, key: u32, member: u8) -> &AtomicU32 {
        &self.plays[(u32::from(member) * (self.no_room + 1) + key) as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_play_is_worked_out_once_unless_its_key_has_no_room() {
        let keys = Keys::new(&Rules::default(), Contest::Race { goal: 100 }, 1000, Sight::ALL);
        let known = KnownPlays::new(keys, 2, 1000);
        assert_eq!(known.no_room, 2000);

        let keys: [u32; BLOCK] = std::array::from_fn(|place| 1997 + place as u32);
        let places = [0, 1, 1, 2, 3, 4];
        let members: [u8; BLOCK] = std::array::from_fn(|turn| turn as u8 % 2);
        let worked_out = Cell::new(0);
        let work_out = |turn| {
            worked_out.set(worked_out.get() + 1);
            10 + turn
        };
        for expected in [6, 2, 2] {
            let plays = known.plays(&keys, &places, &members, work_out);
            assert_eq!(plays[..6], [10, 11, 12, 13, 14, 15]);
            assert_eq!(worked_out.take(), expected);
        }
    }
}
