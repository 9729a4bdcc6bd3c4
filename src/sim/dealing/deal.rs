//! The dice of one block of turns, and reading them.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use rand_xoshiro::SplitMix64;

use super::block::BLOCK;
use super::dealer::Dealer;
use super::generators::{Generators, LANES, Stream, skip_words, splitmix};
use super::numbering;
use super::words::{BATCH, Words, fewer_of_pair};
use crate::game::random::Random;
use crate::game::{Holding, MOST_DICE, Rules, Throw};
use crate::sim::kernel::Kernel;

/// Slots are read this many at a time.
pub(crate) const VECTOR: usize = 32;

/// In the sequence of draws, each turn has this many places: one for each number of dice.
const DRAWS_A_TURN: usize = 8;
/// Where a roll may keep nothing, the sequence goes on with room for this many rolls a turn, of
/// this many words each.
const ROLLS_A_TURN: usize = 16;
const WORDS_A_ROLL: usize = 8;

/// A slot for each turn, with room for the last vector to run over.
type Slots = [u16; BLOCK + VECTOR];
/// A batch's [`Words`], in the shape in which the generators write them.
type RawWords = [[u64; LANES]; BATCH / 2 / LANES];

/// The dice of one block of turns.
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct Deal {
    /// For each number of dice less one.
    pub(super) slots: [Slots; MOST_DICE],
    /// For the throws of six and one, five and two, and four and three: each batch's words.
    pub(super) words: [[RawWords; BLOCK / BATCH]; 3],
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

    pub(super) fn deal_from(&mut self, generators: &mut Generators, kernel: Kernel) {
        self.draws = generators.fingerprint();
        dispatch!(kernel.level, simd => self.deal_seven::<_, 6, 1>(simd, generators));
        dispatch!(kernel.level, simd => self.deal_seven::<_, 5, 2>(simd, generators));
        dispatch!(kernel.level, simd => self.deal_seven::<_, 4, 3>(simd, generators));
    }

    /// Deals every turn's throws of `MANY` and of `FEW` dice.
    #[inline(always)]
    fn deal_seven<S: Simd, const MANY: usize, const FEW: usize>(
        &mut self,
        simd: S,
        generators: &mut Generators,
    ) {
        let (smaller, larger) = self.slots.split_at_mut(MANY - 1);
        let (batches_of_many, _) = larger[0].as_chunks_mut::<BATCH>();
        let (batches_of_few, _) = smaller[FEW - 1].as_chunks_mut::<BATCH>();
        let slots = batches_of_many.iter_mut().zip(batches_of_few);
        for (raw, (many, few)) in self.words[FEW - 1].iter_mut().zip(slots) {
            generators.fill(simd, raw);
            let words: &mut Words = bytemuck::cast_mut(raw);
            let may_be_biased = words.find_slots::<MANY, FEW>(many, few);
            if may_be_biased {
                words.redraw_biased(generators);
                words.find_slots::<MANY, FEW>(many, few);
            }
        }
    }

    pub fn turns(&self, range: Range<usize>) -> Throws<'_> {
        Throws { deal: self, start: range.start, end: range.end }
    }

    fn throw_number(&self, turn: usize, dice: usize) -> u16 {
        let words: &Words = bytemuck::cast_ref(&self.words[fewer_of_pair(dice) - 1][turn / BATCH]);
        words.throw_number(turn % BATCH, dice)
    }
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
        let roll = ROLLS_A_TURN * (self.start + turn) + usize::from(holding.rolls);
        let place = DRAWS_A_TURN * BLOCK + WORDS_A_ROLL * roll;
        let mut random = Random::<SplitMix64>::new(skip_words(self.deal.draws, place as u64));
        let number = random.within(&(0..=6i64.pow(dice as u32) - 1));
        let draw = (random.word() >> 32) as u32;
        (numbering::throw(dice, number as u16), draw)
    }

    /// What chance gives a turn when it chooses from a throw of `dice` dice. With 0, before it
    /// begins.
    #[inline(always)]
    pub fn draw(self, turn: usize, dice: usize) -> u32 {
        let place = DRAWS_A_TURN * (self.start + turn) + dice;
        (splitmix(self.deal.draws, place as u64) >> 32) as u32
    }

    #[inline(always)]
    pub fn slot(self, turn: usize, dice: usize) -> usize {
        self.deal.slots[dice - 1][self.start + turn].into()
    }

    /// Each turn's slot for a throw of `dice` dice. The last vector is filled up with others'.
    #[inline(always)]
    pub fn slots(self, dice: usize) -> &'a [[u16; VECTOR]] {
        let (vectors, _) = self.deal.slots[dice - 1][self.start..].as_chunks();
        &vectors[..self.len().div_ceil(VECTOR)]
    }
}
