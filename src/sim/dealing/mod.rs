//! Dealing dice.
//!
//! A turn throws n dice at most once, so all its dice can be dealt before it is played: one
//! number below 6^n for each n. Turns are dealt a block at a time, from generators that depend
//! only on the seed and the block, so no result depends on threads or the CPU.
//!
//! A strategy's own chance comes from a SplitMix64 sequence beside the dice, in which each roll of
//! each turn has a fixed place. Drawing from it, or not, changes nobody's dice.
//!
//! Where a roll may keep nothing, a turn can throw n dice again and again. All its throws then come
//! from another such sequence, by the number of the roll.

mod generators;
mod numbering;
mod shoe;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
pub(crate) use numbering::{SLOTS, rolls_by_slot};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::Rng;
pub(crate) use shoe::Shoe;

use super::Kernel;
use crate::game::random::Random;
use crate::game::{Holding, MOST_DICE, Rules, Throw};
use generators::{Generators, LANES, SPLITMIX_STEP, splitmix};

/// Turns are dealt and played this many at a time.
pub(crate) const BLOCK: usize = 1024;

/// Random words are drawn for this many turns at a time. Like the block, it fixes the dice.
const BATCH: usize = 256;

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

impl Dealer {
    fn generators(self, stream: Stream, block: u64) -> Generators {
        self.kernel.run(
            #[inline(always)]
            || Generators::new(self.seed, stream, block),
        )
    }
}

/// Separate sequences of dice under one seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream(pub u64);

impl Stream {
    pub const PLAYERS: Self = Self(0);
    /// The opponent who sets the target in a comparison.
    pub const OPPONENT: Self = Self(1);
}

/// Slots are read this many at a time.
pub(crate) const VECTOR: usize = 32;
/// With room for the last vector to run over.
type Lane = [u16; BLOCK + VECTOR];

/// How many different throws seven dice have.
const THROWS: u32 = 6u32.pow(7);
/// A word whose fraction ends below this is rejected, which leaves every throw equally many.
const BIASED: u32 = THROWS.wrapping_neg() % THROWS;

/// The dice of one block of turns.
///
/// A turn has three 32-bit words, each for seven dice: the throws of six and one, five and two,
/// and four and three. Taken as a fraction and multiplied by the number of throws, a word's whole
/// part is the first throw, and its new fraction gives the second. This is Lemire's method.
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct Deal {
    /// For each number of dice less one, each turn's slot.
    slots: [Lane; MOST_DICE],
    /// For each batch of turns, their words' high halves and then their low halves.
    words: [[[[u64; LANES]; BATCH / 2 / LANES]; BLOCK / BATCH]; 3],
    /// Where the block's draws begin.
    draws: u64,
}

impl Deal {
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Deals the first turns of a block.
    pub fn deal(&mut self, dealer: Dealer, stream: Stream, block: u64) {
        self.deal_from(&mut dealer.generators(stream, block), dealer.kernel);
    }

    fn deal_from(&mut self, generators: &mut Generators, kernel: Kernel) {
        self.draws = generators.fingerprint();
        dispatch!(kernel.level, simd => self.deal_seven::<_, 6, 1>(simd, generators));
        dispatch!(kernel.level, simd => self.deal_seven::<_, 5, 2>(simd, generators));
        dispatch!(kernel.level, simd => self.deal_seven::<_, 4, 3>(simd, generators));
    }

    /// Working in 16-bit halves lets a vector hold twice as many turns.
    #[inline(always)]
    fn deal_seven<S: Simd, const MANY: usize, const FEW: usize>(
        &mut self,
        simd: S,
        generators: &mut Generators,
    ) {
        let (smaller, larger) = self.slots.split_at_mut(MANY - 1);
        let slots = larger[0]
            .as_chunks_mut::<BATCH>()
            .0
            .iter_mut()
            .zip(smaller[FEW - 1].as_chunks_mut::<BATCH>().0);
        for (words, (many, few)) in self.words[FEW - 1].iter_mut().zip(slots) {
            generators.fill(simd, words);
            let halves: &mut [[u16; BATCH]; 2] = bytemuck::cast_mut(words);
            if find_slots::<MANY, FEW>(halves, many, few) {
                redraw_biased(halves, generators);
                find_slots::<MANY, FEW>(halves, many, few);
            }
        }
    }

    pub fn turns(&self, range: Range<usize>) -> Throws<'_> {
        Throws { deal: self, start: range.start, end: range.end }
    }

    /// A throw's number, worked out plainly from its word.
    fn throw_number(&self, turn: usize, dice: usize) -> u16 {
        let few = dice.min(7 - dice);
        let word = word(bytemuck::cast_ref(&self.words[few - 1][turn / BATCH]), turn % BATCH);
        let (both, few_throws) =
            (((u64::from(word) * u64::from(THROWS)) >> 32) as u32, 6u32.pow(few as u32));
        (if dice == few { both % few_throws } else { both / few_throws }) as u16
    }
}

/// Also says whether any word may be biased.
#[inline(always)]
fn find_slots<const MANY: usize, const FEW: usize>(
    [highs, lows]: &[[u16; BATCH]; 2],
    many: &mut [u16; BATCH],
    few: &mut [u16; BATCH],
) -> bool {
    let mut least = i16::MAX;
    for turn in 0..BATCH {
        let (first, fraction) =
            multiply([highs[turn], lows[turn]].map(u16::from_le), 6u16.pow(MANY as u32));
        let (second, [high, _]) = multiply(fraction, 6u16.pow(FEW as u32));
        (many[turn], few[turn]) = (numbering::slot::<MANY>(first), numbering::slot::<FEW>(second));
        // Signed, because every x86 has that minimum.
        least = least.min((high ^ 0x8000).cast_signed());
    }
    u32::from(least.cast_unsigned() ^ 0x8000) <= BIASED >> 16
}

#[cold]
fn redraw_biased(halves: &mut [[u16; BATCH]; 2], generators: &mut Generators) {
    for turn in 0..BATCH {
        while word(halves, turn).wrapping_mul(THROWS) < BIASED {
            let fresh = generators.spare.next_u32();
            (halves[0][turn], halves[1][turn]) =
                (((fresh >> 16) as u16).to_le(), (fresh as u16).to_le());
        }
    }
}

fn word([highs, lows]: &[[u16; BATCH]; 2], turn: usize) -> u32 {
    u32::from(u16::from_le(highs[turn])) << 16 | u32::from(u16::from_le(lows[turn]))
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
pub(crate) struct Throws<'a> {
    deal: &'a Deal,
    start: usize,
    end: usize,
}

impl<'a> Throws<'a> {
    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// What a turn throws if it comes to throw `dice` dice.
    pub fn throw(self, turn: usize, dice: usize) -> Throw {
        numbering::throw(dice, self.deal.throw_number(self.start + turn, dice))
    }

    /// What a turn throws next under these rules, and what chance gives it for choosing a keep.
    pub fn next_roll(self, turn: usize, rules: &Rules, holding: Holding) -> (Throw, u32) {
        let dice = rules.dice() - holding.kept.len();
        if rules.must_keep() {
            return (self.throw(turn, dice), self.draw(turn, dice));
        }
        // Past the places of the draws, with room for each roll's words.
        let place = 8 * (BLOCK + 16 * (self.start + turn) + usize::from(holding.rolls)) as u64;
        let seed = self.deal.draws.wrapping_add(place.wrapping_mul(SPLITMIX_STEP));
        let mut random = Random::<SplitMix64>::new(seed);
        let number = random.within(&(0..=6i64.pow(dice as u32) - 1));
        let draw = (random.word() >> 32) as u32;
        (numbering::throw(dice, number as u16), draw)
    }

    /// What chance gives a turn when it chooses from a throw of `dice` dice. With 0, before it
    /// begins.
    #[inline(always)]
    pub fn draw(self, turn: usize, dice: usize) -> u32 {
        let place = (8 * (self.start + turn) + dice) as u64;
        (splitmix(self.deal.draws, place) >> 32) as u32
    }

    #[inline(always)]
    pub fn slot(self, turn: usize, dice: usize) -> usize {
        self.deal.slots[dice - 1][self.start + turn].into()
    }

    /// Each turn's slot for a throw of `dice` dice. The last vector is filled up with others'.
    #[inline(always)]
    pub fn slots(self, dice: usize) -> &'a [[u16; VECTOR]] {
        &self.deal.slots[dice - 1][self.start..].as_chunks().0[..self.len().div_ceil(VECTOR)]
    }
}
