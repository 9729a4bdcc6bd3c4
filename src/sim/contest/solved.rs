//! The turns of those who play best or plan, which depend on the whole scoreboard.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::planned::PlannedTurns;
use crate::exact::contest::{Duel, Planner, Spot};
use crate::exact::round::SolvedRound;
use crate::game::{Rules, Scoreboard};
use crate::sim::{PlayTable, Plays};
use crate::strategy::Play;

/// Solving a turn takes about as long as playing so many. The kernel solves few of `planner`'s
/// turns, but a sample of stepped games solves them all, and one budget serves both.
const TURNS_A_SOLUTION: u64 = 5000;

pub(crate) enum SolvedTurns {
    /// All solved ahead, for two players.
    Ahead(Box<DuelPlays>),
    /// Each worked out as it comes up.
    Planned(Box<PlannedTurns>),
}

pub(crate) struct DuelPlays {
    /// One for each player who may start.
    duels: Vec<Duel>,
    /// For each of those, the place in the table of each solution's play.
    numbers: Vec<Vec<usize>>,
    pub(super) table: PlayTable,
}

impl SolvedTurns {
    /// `duels` has one for each player who may start.
    pub fn ahead(rules: &Rules, duels: &[Duel]) -> Self {
        let mut plays = Vec::new();
        let mut numbers = Vec::new();
        // Nine in ten solutions make the same keeps as some other, and can share its play.
        let mut known: FxHashMap<_, usize> = FxHashMap::default();
        for duel in duels {
            let mut own = Vec::new();
            for solution in duel.solutions() {
                let number = *known.entry(&solution.fingerprint).or_insert(plays.len());
                if number == plays.len() {
                    plays.push(Arc::clone(&solution.play));
                }
                own.push(number);
            }
            numbers.push(own);
        }
        // Each play is seldom met, so expanding would not pay.
        let table = PlayTable::new(&Plays::new(rules, plays), []);
        Self::Ahead(Box::new(DuelPlays { duels: duels.to_vec(), numbers, table }))
    }

    pub fn planned(planner: Arc<Planner>) -> Self {
        Self::Planned(Box::new(PlannedTurns::new(planner)))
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
            Self::Planned(turns) => turns.planner.play(board),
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
    pub(super) fn number(&self, starter: usize, spot: Spot) -> usize {
        self.numbers[starter][self.duels[starter].play_number(spot)]
    }
}
