//! Exact results and best play for races and matches.
//!
//! Players who read no total but their own can be followed one at a time: `pace` does that for a
//! plain race, and `apart` for the games that end with a whole round. Any other two players make a
//! `duel`, a table over both totals. More than two have no such table, so the `planner` values their
//! turns by supposing that they play apart.

mod apart;
mod duel;
mod finishes;
mod last_round;
mod length;
mod odds;
mod pace;
mod planner;
mod playoff;
mod spread;

pub(crate) use duel::{Duel, LONGEST_SOLVED_RACE, Spot};
pub(crate) use length::usual_rounds;
pub(crate) use odds::ContestOdds;
pub(crate) use pace::check_progress;
pub(crate) use planner::Planner;

use super::{ExactPlayer, Solver};
use crate::game::Contest;
use crate::message::Result;
use crate::work::watch::Watch;

/// A race or a match worked out exactly.
pub(crate) enum SolvedContest {
    /// Nobody looks at another's total.
    Apart(ContestOdds),
    /// One for each player who may start.
    Duels(Vec<Duel>),
}

impl SolvedContest {
    pub fn new(
        solver: &Solver,
        contest: Contest,
        rotate: bool,
        players: &[ExactPlayer],
    ) -> Result<Self> {
        check_progress(solver.rules(), contest, players)?;
        let playing_apart: Option<Vec<_>> = players.iter().map(ExactPlayer::apart).collect();
        let Some(apart) = playing_apart else {
            return Duel::seatings(solver, contest, rotate, players).map(Self::Duels);
        };
        let odds = match contest {
            Contest::Race { goal } => pace::race_odds(solver.rules(), goal, &apart, &solver.watch),
            Contest::EqualTurns { goal, .. } => apart::race_odds(solver, contest, goal, &apart),
            Contest::Match { .. } => apart::match_odds(solver, contest, rotate, &apart),
        };
        odds.map(Self::Apart)
    }

    /// A player's share of the wins, before it is known who starts.
    pub fn win_rate(&self, player: usize) -> f64 {
        match self {
            Self::Apart(odds) => odds.by_player[player],
            Self::Duels(duels) => {
                let mut sum = 0.0;
                for (starter, duel) in duels.iter().enumerate() {
                    sum += duel.win_rate(usize::from(player != starter));
                }
                sum / duels.len() as f64
            }
        }
    }

    /// All its figures, for which duels must be followed from the start.
    pub fn odds(&self, watch: &Watch) -> Result<ContestOdds> {
        let duels = match self {
            Self::Apart(odds) => return Ok(odds.clone()),
            Self::Duels(duels) => duels,
        };
        let mut odds = ContestOdds::empty(2);
        for (starter, duel) in duels.iter().enumerate() {
            duel.add_to(&mut odds, starter, 1.0 / duels.len() as f64, watch)?;
        }
        Ok(odds)
    }

    /// A rough count of microseconds, the same on every machine, for budgeting searches.
    pub fn effort(&self) -> usize {
        match self {
            Self::Apart(odds) => odds.effort,
            Self::Duels(duels) => duels.iter().map(Duel::effort).sum(),
        }
    }
}
