//! Dice for games whose number of turns is not known ahead.

use super::block::BLOCK;
use super::deal::{Deal, Throws};
use super::dealer::Dealer;
use super::generators::{Generators, Stream};

/// An endless supply of dealt turns for one block of games.
pub(crate) struct Shoe {
    dealer: Dealer,
    generators: Generators,
    deal: Box<Deal>,
    used: usize,
}

impl Shoe {
    pub fn new(dealer: Dealer) -> Self {
        let generators = dealer.generators(Stream::PLAYERS, 0);
        Self { dealer, generators, deal: Deal::new(), used: BLOCK }
    }

    pub fn start(&mut self, stream: Stream, block: u64) {
        self.generators = self.dealer.generators(stream, block);
        self.used = BLOCK;
    }

    /// Fresh dice for up to a block of turns.
    #[inline(always)]
    pub fn take(&mut self, turns: usize) -> Throws<'_> {
        if self.used + turns > BLOCK {
            self.deal.deal_from(&mut self.generators, self.dealer.kernel);
            self.used = 0;
        }
        self.used += turns;
        self.deal.turns(self.used - turns..self.used)
    }
}
