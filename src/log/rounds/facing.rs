//! Working out the target, the seats to come and the cap of each turn of a round.
//!
//! A player's second turn begins another heat. Say that a round has Ann 20, Bo 18, Cy 20, Ann 15 and
//! Cy 22. Ann has two seats to come, Bo faces 20 with one, and Cy faces 20 with none. Then Ann opens
//! a heat with one seat to come, and Cy faces 15. What a row says for itself always stands.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::game::{MOST_SEATS, Situation};
use crate::log::turn::{LoggedTurn, Status};
use crate::log::turns::Log;
use crate::message::words::counted;
use crate::message::{Error, Result};

impl Log {
    /// Gives how many of its turns have had to be left out, because another is bad.
    pub(super) fn work_out_round(&mut self, round: Range<usize>, has_targets: bool) -> Result<u64> {
        if self.turns[round.clone()].iter().any(|turn| turn.status() == Status::Skipped) {
            // A row that says all that its turn faced needs no other.
            let rules = self.rules.clone();
            return Ok(
                self.skip(round, |turn| !says_all(turn, has_targets) || turn.lacks_cap(&rules))
            );
        }
        let mut start = round.start;
        while start < round.end {
            let end = start + heat_length(&self.turns[start..round.end]);
            match self.work_out_heat(start..end, has_targets) {
                Ok(()) => start = end,
                Err(_) if self.skips_bad => return Ok(self.skip(round, |_| true)),
                Err(error) => return Err(error),
            }
        }
        Ok(0)
    }

    fn skip(&mut self, round: Range<usize>, is_lost: impl Fn(&LoggedTurn) -> bool) -> u64 {
        let mut skipped = 0;
        for turn in &mut self.turns[round] {
            if turn.status() != Status::Skipped && is_lost(turn) {
                turn.set_status(Status::Skipped);
                skipped += 1;
            }
        }
        skipped
    }

    fn work_out_heat(&mut self, heat: Range<usize>, has_targets: bool) -> Result<()> {
        if heat.len() > MOST_SEATS {
            let problem = "this round is past the limit of 1,000 players";
            let fix = "give each round a label of its own";
            return Err(Error::input(self.at(&self.turns[heat.start], problem), fix));
        }
        // What the next turn faces, as far as those before it show.
        let mut due = Situation::SOLO;
        for place in heat.clone() {
            let turn = self.turns[place];
            let mut faced = turn.situation();
            if !says_all(&turn, has_targets) {
                faced.target = faced.target.or(due.target);
            }
            if turn.status() == Status::Unseated {
                faced.after = due.after.max(heat.end - 1 - place);
            }
            if faced.target.is_none() {
                faced.cap = 0;
            } else if faced.cap == 0 {
                faced.cap = due.cap;
            }
            self.check_cap(&turn, faced)?;
            self.turns[place].set_situation(faced);
            self.turns[place].set_status(Status::Wanted);

            let sets_cap = self.rules.leader_caps() && faced.target.is_none();
            due = Situation::in_heat(
                if sets_cap { turn.roll_count() } else { faced.cap },
                Some(self.rules.lead_after(faced.target, turn.rank())),
                faced.after.saturating_sub(1),
            );
        }
        Ok(())
    }

    fn check_cap(&self, turn: &LoggedTurn, faced: Situation) -> Result<()> {
        if !self.rules.leader_caps() || faced.target.is_none() || turn.roll_count() <= faced.cap {
            return Ok(());
        }
        let problem = match faced.cap {
            0 => "this turn has a target but no cap".to_owned(),
            cap => format!(
                "this turn has {}, but the first seat used {cap}",
                counted(turn.roll_count().into(), "roll")
            ),
        };
        let fix = "check the order of the round's turns, or give the first seat's rolls as `cap`";
        Err(Error::input(self.at(turn, &problem), fix))
    }
}

/// A row with its seats to come, in a file that has targets, means a first seat by having none. So
/// such a file may be sorted in any order.
fn says_all(turn: &LoggedTurn, has_targets: bool) -> bool {
    has_targets && turn.status() != Status::Unseated
}

/// How many of these turns are of the first heat.
fn heat_length(turns: &[LoggedTurn]) -> usize {
    let mut players = FxHashSet::default();
    for turn in turns {
        let is_said_to_be_last = turn.status() != Status::Unseated && turn.situation().after == 0;
        if !players.insert(turn.player) || is_said_to_be_last {
            break;
        }
    }
    players.len()
}
