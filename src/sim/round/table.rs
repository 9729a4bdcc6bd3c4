//! A table that is ready to play rounds, and how its rounds are cut into blocks.

use std::sync::Arc;

use crate::exact::round::SolvedRound;
use crate::game::{Rules, Settlement};
use crate::sim::SimPlayer;
use crate::sim::dealing::{BLOCK, turns_in_block};

/// Nets are kept only for so many of the first players and of the last, so that memory stays flat.
const FIRST_FOLLOWED: usize = 12;
const LAST_FOLLOWED: usize = 4;

pub(crate) struct RoundSimulation {
    pub rules: Rules,
    pub settlement: Settlement,
    /// In the order of the first round.
    pub players: Vec<SimPlayer>,
    /// Set if any seat plays best, so that each round follows its standing.
    pub solved: Option<Arc<SolvedRound>>,
    /// How many seating orders are played in turn: one, or one for each seat.
    pub orders: u64,
    pub rounds: u64,
    /// How many of the first rounds have their nets kept.
    pub followed_rounds: u64,
}

/// The rounds of one block, which all have the same seating order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sim) struct Sitting {
    /// How many seats everybody has moved on.
    pub moved: usize,
    pub rounds: usize,
    /// The number of the first of them, from 0.
    pub first: u64,
    /// From the number of each to that of the next.
    pub step: u64,
}

impl RoundSimulation {
    /// Whether this player's nets are kept.
    pub fn follows(&self, player: usize) -> bool {
        player < FIRST_FOLLOWED || player + LAST_FOLLOWED >= self.players.len()
    }

    /// Round r has moved r seats, so with n seating orders a block takes every n-th round.
    pub(in crate::sim) fn sitting(&self, block: u64) -> Sitting {
        let step = self.orders;
        let cycle = block / step;
        let moved = block % step;
        let rounds = turns_in_block(self.rounds.saturating_sub(moved).div_ceil(step), cycle);
        Sitting { moved: moved as usize, rounds, first: cycle * BLOCK as u64 * step + moved, step }
    }

    pub(in crate::sim) fn player_in(&self, seat: usize, sitting: Sitting) -> usize {
        (seat + self.players.len() - sitting.moved) % self.players.len()
    }
}
