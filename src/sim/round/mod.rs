//! Rounds, a block of them side by side.

mod heats;
pub(super) mod stepped;
mod table;
mod tally;

use std::ops::Range;

pub(super) use heats::RoundBlock;
pub(crate) use table::RoundSimulation;
pub(crate) use tally::RoundTally;

use super::dealing::{BLOCK, Dealer, Shoe, Stream};
use super::dealt::PlayTurn;
use super::raw::WholeGame;
use super::{Check, Simulation};
use crate::message::Result;

impl Simulation for RoundSimulation {
    type Tally = RoundTally;

    fn total(&self) -> u64 {
        self.rounds
    }

    fn blocks(&self) -> u64 {
        self.rounds.div_ceil(BLOCK as u64 * self.orders) * self.orders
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

impl WholeGame for RoundSimulation {
    fn columns(&self) -> &'static [&'static str] {
        &["round", "seat"]
    }

    fn number(&self, block: u64, place: usize) -> u64 {
        let sitting = self.sitting(block);
        sitting.first + place as u64 * sitting.step
    }

    fn replay(&self, dealer: Dealer, block: u64, play_turn: PlayTurn<'_>) -> Result<()> {
        let mut shoe = Shoe::new(dealer);
        shoe.start(Stream::PLAYERS, block);
        stepped::play(self, &mut shoe, self.sitting(block), play_turn)?;
        Ok(())
    }
}
