//! Dealing dice.
//!
//! A turn throws n dice at most once, so all its dice can be dealt before it is played: one
//! number below 6^n for each n. Turns are dealt a block at a time, from generators that depend
//! only on the seed and the block, so no result depends on threads or the CPU.

mod generators;
mod numbering;
mod shoe;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use numbering::{SLOTS, rolls_by_slot};
use rand::RngExt;
pub(crate) use shoe::Shoe;

use super::Kernel;
use crate::game::{MOST_DICE, Throw};
use generators::Generators;

/// Turns are dealt and played this many at a time.
pub(crate) const BLOCK: usize = 1024;

/// How many turns of a run of `total` fall in `block`.
pub(crate) fn turns_in_block(total: u64, block: u64) -> usize {
    total.saturating_sub(block * BLOCK as u64).min(BLOCK as u64) as usize
}

/// Where a run's dice come from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dealer {
    pub seed: u64,
    pub kernel: Kernel,
}

/// Separate sequences of dice under one seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream(pub u64);

impl Stream {
    pub const PLAYERS: Self = Self(0);
    /// The opponent who sets the target in a comparison.
    pub const OPPONENT: Self = Self(1);
}

type Lane = [u16; BLOCK];

/// The dice of one block of turns.
#[repr(align(64))]
pub(crate) struct Deal {
    /// For each number of dice less one, the number of each turn's throw.
    throws: [Lane; MOST_DICE],
    /// Where each throw falls in a row of a play table: for the last two dice together, and
    /// then for three to six dice.
    slots: [Lane; MOST_DICE - 1],
    /// The high halves of one 32-bit word a turn, and then the low halves.
    words: [u64; BLOCK / 2],
}

impl Deal {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            throws: [[0; BLOCK]; MOST_DICE],
            slots: [[0; BLOCK]; MOST_DICE - 1],
            words: [0; BLOCK / 2],
        })
    }

    /// Deals the first turns of a block.
    pub fn deal(&mut self, dealer: Dealer, stream: Stream, block: u64) {
        self.deal_from(&mut Generators::new(dealer.seed, stream, block), dealer.kernel);
    }

    fn deal_from(&mut self, generators: &mut Generators, kernel: Kernel) {
        kernel.run(
            #[inline(always)]
            || {
                self.deal_seven::<6, 1>(generators);
                self.deal_seven::<5, 2>(generators);
                self.deal_seven::<4, 3>(generators);
                self.find_slots();
            },
        );
    }

    /// Deals a throw of `MANY` dice and one of `FEW` from a 32-bit word, by Lemire's method:
    /// multiply, take the whole part, and reject the few words whose fraction would bias it.
    /// Working in 16-bit halves lets a vector hold twice as many turns.
    #[inline(always)]
    fn deal_seven<const MANY: usize, const FEW: usize>(&mut self, generators: &mut Generators) {
        const THROWS: u32 = 6u32.pow(7);
        const BIASED: u32 = THROWS.wrapping_neg() % THROWS;
        let (many_throws, few_throws) = (6u16.pow(MANY as u32), 6u16.pow(FEW as u32));
        generators.fill(&mut self.words);
        let (highs, lows) = bytemuck::cast_slice::<u64, u16>(&self.words).split_at(BLOCK);
        let (smaller, larger) = self.throws.split_at_mut(MANY - 1);
        let (many, few) = (&mut larger[0], &mut smaller[FEW - 1]);
        let word = |turn: usize| [u16::from_le(highs[turn]), u16::from_le(lows[turn])];
        let mut least = i16::MAX;
        for turn in 0..BLOCK {
            let fraction;
            (many[turn], fraction) = multiply(word(turn), many_throws);
            let (whole, [high, _]) = multiply(fraction, few_throws);
            few[turn] = whole;
            // Signed, because every x86 has that minimum.
            least = least.min((high ^ 0x8000).cast_signed());
        }
        if u32::from(least.cast_unsigned() ^ 0x8000) <= BIASED >> 16 {
            for turn in 0..BLOCK {
                let [high, low] = word(turn).map(u32::from);
                if (high << 16 | low).wrapping_mul(THROWS) < BIASED {
                    many[turn] = generators.spare.random_range(0..many_throws);
                    few[turn] = generators.spare.random_range(0..few_throws);
                }
            }
        }
    }

    #[inline(always)]
    fn find_slots(&mut self) {
        use numbering::slot;
        let [one, two, three, four, five, six] = &self.throws;
        for turn in 0..BLOCK {
            self.slots[0][turn] = slot::<2>(two[turn]) * 6 + one[turn];
            self.slots[1][turn] = slot::<3>(three[turn]);
            self.slots[2][turn] = slot::<4>(four[turn]);
            self.slots[3][turn] = slot::<5>(five[turn]);
            self.slots[4][turn] = slot::<6>(six[turn]);
        }
    }

    pub fn turns(&self, range: Range<usize>) -> Turns<'_> {
        Turns { deal: self, start: range.start, end: range.end }
    }
}

/// A 32-bit fraction, high half first, times `factor`: the whole part and the new fraction.
#[inline(always)]
fn multiply([high, low]: [u16; 2], factor: u16) -> (u16, [u16; 2]) {
    let top = |half: u16| ((u32::from(half) * u32::from(factor)) >> 16) as u16;
    let middle = high.wrapping_mul(factor).wrapping_add(top(low));
    (top(high) + u16::from(middle < top(low)), [middle, low.wrapping_mul(factor)])
}

/// The dice of some neighbouring turns.
#[derive(Clone, Copy)]
pub(crate) struct Turns<'a> {
    deal: &'a Deal,
    start: usize,
    end: usize,
}

impl<'a> Turns<'a> {
    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// What a turn throws if it comes to throw `dice` dice.
    pub fn throw(self, turn: usize, dice: usize) -> Throw {
        numbering::throw(dice, self.deal.throws[dice - 1][self.start + turn])
    }

    /// Each turn's slot for a throw of `dice` dice. That of two dice covers the last die too.
    #[inline(always)]
    pub fn slots(self, dice: usize) -> &'a [u16] {
        &self.deal.slots[dice - 2][self.start..self.end]
    }
}
