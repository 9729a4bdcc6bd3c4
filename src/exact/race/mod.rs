//! Exact results and best play for a race.

mod duel;
mod odds;
mod pace;

use std::sync::Arc;

pub(crate) use duel::Duel;
pub(crate) use odds::RaceOdds;

use super::{ExactPlayer, Solver};
use crate::message::Result;

/// A race worked out exactly.
pub(crate) enum SolvedRace {
    /// Nobody looks at another's total.
    Paced(RaceOdds),
    Duel(Duel),
}

impl SolvedRace {
    pub fn new(solver: &Solver, goal: u32, players: &[ExactPlayer]) -> Result<Self> {
        let mut fixed = Vec::new();
        for player in players {
            match player {
                ExactPlayer::Fixed(policy_odds) => fixed.push(Arc::clone(policy_odds)),
                ExactPlayer::Best(_) => return Duel::new(solver, goal, players).map(Self::Duel),
            }
        }
        pace::race_odds(solver.rules(), goal, &fixed, &solver.watch).map(Self::Paced)
    }

    pub fn win_rate(&self, player: usize) -> f64 {
        match self {
            Self::Paced(odds) => odds.by_player[player],
            Self::Duel(duel) => duel.win_rate(player),
        }
    }

    /// A rough count of microseconds, the same on every machine, for budgeting searches.
    pub fn effort(&self, goal: u32) -> usize {
        let pairs_of_totals = (goal * goal) as usize;
        match self {
            Self::Paced(odds) => pairs_of_totals / 50 + odds.by_player.len().pow(2),
            Self::Duel(_) => 150 * pairs_of_totals,
        }
    }
}
