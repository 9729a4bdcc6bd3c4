//! Races, a block of them side by side.
//!
//! The block goes round the players, a *step* for each. A race joins in at the step of its starter
//! and leaves when it is won, so at each step one player takes a turn in every race that is going.

mod block;
mod field;
mod start;
mod stepped;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use field::RaceSimulation;
pub(crate) use tally::RaceTally;

use super::dealing::{BLOCK, Dealer, Shoe};
use super::dealt::PlayTurn;
use super::raw::WholeGame;
use super::{Check, Simulation};
use crate::message::Result;
use block::RaceBlock;

impl Simulation for RaceSimulation {
    type Tally = RaceTally;

    fn total(&self) -> u64 {
        self.games
    }

    fn blocks(&self) -> u64 {
        self.games.div_ceil(BLOCK as u64)
    }

    fn cost(&self) -> u64 {
        let turns = 2 + u64::from(self.rules.race_to()) * 2 / u64::from(self.rules.most_points());
        2 * turns * self.players.len() as u64
    }

    fn play(&self, dealer: Dealer, blocks: Range<u64>, check: Check<'_>) -> Result<RaceTally> {
        let mut tally = RaceTally::new(self.players.len());
        let mut races = RaceBlock::new(self, dealer);
        for block in blocks {
            races.play(block, &mut tally, check)?;
        }
        Ok(tally)
    }
}

impl WholeGame for RaceSimulation {
    const NOUN: &str = "game";

    fn number(&self, block: u64, place: usize) -> u64 {
        block * BLOCK as u64 + place as u64
    }

    fn replay(&self, dealer: Dealer, block: u64, play_turn: PlayTurn<'_>) -> Result<()> {
        stepped::play(self, &mut Shoe::new(dealer), block, play_turn)?;
        Ok(())
    }
}
