//! Rounds for a pot, a block of them side by side.

mod heats;
pub(super) mod stepped;
mod tally;

use std::ops::Range;
use std::sync::Arc;

pub(super) use heats::RoundBlock;
pub(crate) use tally::RoundTally;

use super::dealing::{BLOCK, Dealer, Shoe, Stream, turns_in_block};
use super::raw::{DealtTurn, WholeGame};
use super::{Check, SimPlayer, Simulation};
use crate::exact::round::SolvedRound;
use crate::game::{Rules, Ties};
use crate::message::Result;

pub(crate) struct RoundGame {
    pub rules: Rules,
    pub ties: Ties,
    /// In the order of the first round.
    pub players: Vec<SimPlayer<SolvedRound>>,
    /// Set if any seat plays best, so that each round follows its standing.
    pub solved: Option<Arc<SolvedRound>>,
    pub rotate: bool,
    pub rounds: u64,
    /// How many of the first rounds have their nets kept.
    pub followed_rounds: u64,
}

/// The rounds of one block, which all have the same seating order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sitting {
    /// How many seats everybody has moved on.
    pub moved: usize,
    pub rounds: usize,
    /// The number of the first of them, from 0, and the step to each next one.
    first: u64,
    step: u64,
}

impl RoundGame {
    /// Nets are kept only for the first 12 players and the last 4, so that memory stays flat.
    pub fn follows(&self, player: usize) -> bool {
        player < 12 || player + 4 >= self.players.len()
    }

    pub fn orders(&self) -> u64 {
        if self.rotate { self.players.len() as u64 } else { 1 }
    }

    /// Round r has moved r seats, so a block takes every n-th round.
    pub(super) fn sitting(&self, block: u64) -> Sitting {
        let step = self.orders();
        let (cycle, moved) = (block / step, block % step);
        let rounds = turns_in_block(self.rounds.saturating_sub(moved).div_ceil(step), cycle);
        Sitting { moved: moved as usize, rounds, first: cycle * BLOCK as u64 * step + moved, step }
    }

    pub(super) fn player_in(&self, seat: usize, sitting: Sitting) -> usize {
        (seat + self.players.len() - sitting.moved) % self.players.len()
    }
}

impl Simulation for RoundGame {
    type Tally = RoundTally;

    fn total(&self) -> u64 {
        self.rounds
    }

    fn blocks(&self) -> u64 {
        self.rounds.div_ceil(BLOCK as u64 * self.orders()) * self.orders()
    }

    fn cost(&self) -> u64 {
        self.players.len() as u64
    }

    fn play(&self, dealer: Dealer, blocks: Range<u64>, check: Check<'_>) -> Result<RoundTally> {
        let mut rounds = RoundBlock::new(dealer, self.players.len());
        let mut tally = RoundTally::new(self.players.len());
        for block in blocks {
            let sitting = self.sitting(block);
            rounds.play(self, Stream::PLAYERS, block, sitting, check)?;
            tally.add(self, &rounds, sitting, dealer.kernel);
        }
        Ok(tally)
    }
}

impl WholeGame for RoundGame {
    const NOUN: &str = "round";

    fn number(&self, block: u64, place: usize) -> u64 {
        let sitting = self.sitting(block);
        sitting.first + place as u64 * sitting.step
    }

    fn replay(
        &self,
        dealer: Dealer,
        block: u64,
        visit: &mut dyn FnMut(usize, usize, DealtTurn<'_>),
    ) -> Result<()> {
        let mut shoe = Shoe::new(dealer);
        shoe.start(Stream::PLAYERS, block);
        stepped::play(self, &mut shoe, self.sitting(block), visit).map(drop)
    }
}
