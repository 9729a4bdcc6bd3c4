//! Turning random words into throws.
//!
//! A turn has three 32-bit words, each for seven dice: the throws of six and one, five and two,
//! and four and three. Taken as a fraction and multiplied by the number of throws, a word's whole
//! part is the first throw, and its new fraction gives the second. This is Lemire's method.
//!
//! # Example: four dice and three
//!
//! ```text
//! the word as a fraction    0.7
//! times 6^4 = 1,296         907.2    four dice fall as throw number 907
//! 0.2 times 6^3 = 216       43.2     three dice fall as throw number 43
//! ```
//!
//! 2^32 words do not share out evenly among 6^7 throws. The few that are over are those whose last
//! fraction, here 0.2, is very near 0. They are drawn again.

use super::generators::Generators;
use super::numbering;

/// Random words are drawn for this many turns at a time. Like the block, it fixes the dice.
pub(super) const BATCH: usize = 256;

/// How many different throws seven dice have.
const THROWS: u32 = 6u32.pow(7);
/// A word whose fraction ends below this is rejected, which leaves every throw equally many.
const BIASED: u32 = THROWS.wrapping_neg() % THROWS;

/// A word for each turn of a batch, in little-endian halves. Working in 16 bits lets a vector hold
/// twice as many turns.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Words {
    highs: [u16; BATCH],
    lows: [u16; BATCH],
}

impl Words {
    /// Finds each turn's slots for its throws of `MANY` and `FEW` dice, and says whether any word
    /// may be biased.
    #[inline(always)]
    pub fn find_slots<const MANY: usize, const FEW: usize>(
        &self,
        many: &mut [u16; BATCH],
        few: &mut [u16; BATCH],
    ) -> bool {
        let mut least = i16::MAX;
        for turn in 0..BATCH {
            let mut fraction = Fraction {
                high: u16::from_le(self.highs[turn]),
                low: u16::from_le(self.lows[turn]),
            };
            let first = fraction.take_below(6u16.pow(MANY as u32));
            let second = fraction.take_below(6u16.pow(FEW as u32));
            many[turn] = numbering::slot::<MANY>(first);
            few[turn] = numbering::slot::<FEW>(second);
            // Signed, because every x86 has that minimum. Flipping the top bit keeps the order.
            least = least.min((fraction.high ^ 0x8000).cast_signed());
        }
        u32::from(least.cast_unsigned() ^ 0x8000) <= BIASED >> 16
    }

    /// Says whether there were any.
    #[cold]
    pub fn redraw_biased(&mut self, generators: &mut Generators) -> bool {
        let mut any_was_biased = false;
        for turn in 0..BATCH {
            while self.is_biased(turn) {
                let fresh = generators.redraw();
                self.highs[turn] = ((fresh >> 16) as u16).to_le();
                self.lows[turn] = (fresh as u16).to_le();
                any_was_biased = true;
            }
        }
        any_was_biased
    }

    pub fn is_biased(&self, turn: usize) -> bool {
        self.word(turn).wrapping_mul(THROWS) < BIASED
    }

    /// The number of a turn's throw of `dice` dice, worked out plainly from its word.
    #[inline]
    pub fn throw_number(&self, turn: usize, dice: usize) -> u16 {
        let few = fewer_of_pair(dice);
        let both = ((u64::from(self.word(turn)) * u64::from(THROWS)) >> 32) as u32;
        let throws_of_few = 6u32.pow(few as u32);
        let number = if dice == few { both % throws_of_few } else { both / throws_of_few };
        number as u16
    }

    fn word(&self, turn: usize) -> u32 {
        u32::from(u16::from_le(self.highs[turn])) << 16 | u32::from(u16::from_le(self.lows[turn]))
    }
}

/// A throw of `dice` dice shares its word with another. This is how many dice the smaller has.
pub(super) fn fewer_of_pair(dice: usize) -> usize {
    dice.min(7 - dice)
}

/// A 32-bit fraction of 1, in halves.
struct Fraction {
    high: u16,
    low: u16,
}

impl Fraction {
    /// Multiplies by `count` and takes away the whole part, which is a number below `count`.
    #[inline(always)]
    fn take_below(&mut self, count: u16) -> u16 {
        let from_low = top_of_product(self.low, count);
        let high = self.high.wrapping_mul(count).wrapping_add(from_low);
        let carry = u16::from(high < from_low);
        let whole = top_of_product(self.high, count) + carry;
        self.high = high;
        self.low = self.low.wrapping_mul(count);
        whole
    }
}

#[inline(always)]
fn top_of_product(half: u16, count: u16) -> u16 {
    ((u32::from(half) * u32::from(count)) >> 16) as u16
}
