//! The turns of those who play best or plan, which depend on the whole scoreboard.

use std::sync::Arc;

use crate::exact::contest::{Duel, Planner, Spot};
use crate::exact::round::SolvedRound;
use crate::game::{Rules, Scoreboard};
use crate::sim::{PlayTable, Plays};
use crate::strategy::Play;

/// Solving a turn takes about as long as playing so many.
const TURNS_A_SOLUTION: u64 = 5000;

pub(crate) enum SolvedTurns {
    /// All solved ahead, for two players.
    Ahead(Box<DuelPlays>),
    /// Each solved as it comes up.
    Planned(Arc<Planner>),
}

pub(crate) struct DuelPlays {
    /// One for each player who may start.
    duels: Vec<Duel>,
    /// Where each one's plays begin in the table.
    first_play: Vec<usize>,
    pub(super) table: PlayTable,
}

impl SolvedTurns {
    /// `duels` has one for each player who may start.
    pub fn ahead(rules: &Rules, duels: &[Duel]) -> Self {
        let mut plays = Vec::new();
        let mut first_play = Vec::new();
        for (starter, duel) in duels.iter().enumerate() {
            if starter > 0 && duel.shares_plays(&duels[0]) {
                first_play.push(0);
            } else {
                first_play.push(plays.len());
                plays.extend(duel.plays());
            }
        }
        // Each pair of totals has its own play and is seldom met, so expanding would not pay.
        let table = PlayTable::new(&Plays::new(rules, plays), []);
        Self::Ahead(Box::new(DuelPlays { duels: duels.to_vec(), first_play, table }))
    }

    /// Of one such turn, in plain turns.
    pub(super) fn cost(&self) -> u64 {
        match self {
            Self::Ahead(_) => 2,
            Self::Planned(_) => TURNS_A_SOLUTION,
        }
    }

    pub(super) fn play(&self, starter: usize, board: &Scoreboard) -> Arc<Play> {
        match self {
            Self::Ahead(plays) => plays.duels[starter].play(board),
            Self::Planned(planner) => planner.play(board),
        }
    }

    /// The playoff of a game with this starter, where it has been solved.
    pub(super) fn playoff(&self, starter: usize) -> Option<&SolvedRound> {
        match self {
            Self::Ahead(plays) => plays.duels[starter].playoff(),
            Self::Planned(_) => None,
        }
    }
}

impl DuelPlays {
    /// A play's place in the table.
    #[inline(always)]
    pub(super) fn number(&self, starter: usize, spot: Spot) -> usize {
        self.first_play[starter] + self.duels[starter].play_number(spot)
    }
}
