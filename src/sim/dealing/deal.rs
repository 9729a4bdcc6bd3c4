//! The dice of one block of turns, and reading them.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};

use super::block::BLOCK;
use super::chance::{Chance, DRAWS_A_TURN};
use super::dealer::Dealer;
use super::generators::{Generators, LANES, Stream, splitmix};
use super::numbering;
use super::words::{BATCH, Words, fewer_of_pair};
use crate::game::random;
use crate::game::{Holding, MOST_DICE, Rules, Throw};
use crate::sim::kernel::Kernel;

/// Slots are read this many at a time.
pub(crate) const VECTOR: usize = 32;

/// Where a roll may keep nothing, the sequence of draws goes on with room for this many rolls a turn, of
/// this many words each.
const ROLLS_A_TURN: usize = 16;
const WORDS_A_ROLL: usize = 8;

/// How many different throws each number of dice has.
const THROWS: [u64; MOST_DICE + 1] = [1, 6, 36, 216, 1296, 7776, 46656];

/// A slot for each turn, with room for the last vector to run over.
type Slots = [u16; BLOCK + VECTOR];
/// A batch's [`Words`], in the shape in which the generators write them.
type RawWords = [[u64; LANES]; BATCH / 2 / LANES];

/// For the throws of six and one, five and two, and four and three: each batch's words.
type AllWords = [[RawWords; BLOCK / BATCH]; 3];

/// The dice of one block of turns.
#[repr(C, align(64))]
pub(crate) struct Deal {
    /// For each number of dice less one.
    pub(super) slots: [Slots; MOST_DICE],
    /// Where the block's draws begin.
    draws: u64,
    /// As they were before the block was dealt.
    generators: Generators,
    /// Only those who play die by die need these, so they are drawn again for them. Kept from the
    /// first time, they would push the plays' rows out of the nearest cache.
    words: OnceLock<Box<AllWords>>,
}

impl Deal {
    pub fn new() -> Box<Self> {
        let generators = Generators::new(0, Stream::PLAYERS, 0);
        Box::new(Self { slots: [[0; _]; _], draws: 0, generators, words: OnceLock::new() })
    }

    /// Deals the first turns of a block.
    pub fn deal(&mut self, dealer: Dealer, stream: Stream, block: u64) {
        self.deal_from(&mut dealer.generators(stream, block), dealer.kernel);
    }

    pub(super) fn deal_from(&mut self, generators: &mut Generators, kernel: Kernel) {
        self.draws = generators.fingerprint();
        self.generators = generators.clone();
        self.words = OnceLock::new();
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
        let mut raw: RawWords = bytemuck::Zeroable::zeroed();
        for (many, few) in batches_of_many.iter_mut().zip(batches_of_few) {
            generators.fill(simd, &mut raw);
            let words: &mut Words = bytemuck::cast_mut(&mut raw);
            let may_be_biased = words.find_slots::<MANY, FEW>(many, few);
            if may_be_biased && words.redraw_biased(generators) {
                words.find_slots::<MANY, FEW>(many, few);
            }
        }
    }

    pub(super) fn words(&self) -> &AllWords {
        self.words.get_or_init(|| {
            let mut generators = self.generators.clone();
            let mut words: Box<AllWords> = bytemuck::zeroed_box();
            for raw in words.as_flattened_mut() {
                dispatch!(Level::baseline(), simd => generators.fill(simd, raw));
                bytemuck::cast_mut::<_, Words>(raw).redraw_biased(&mut generators);
            }
            words
        })
    }

    pub fn turns(&self, range: Range<usize>) -> Throws<'_> {
        Throws { deal: self, start: range.start, end: range.end }
    }

    fn throw_number(&self, turn: usize, dice: usize) -> u16 {
        let words: &Words =
            bytemuck::cast_ref(&self.words()[fewer_of_pair(dice) - 1][turn / BATCH]);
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
            return (self.throw(turn, dice), self.chance(turn).draw(dice));
        }
        let (number, draw) = self.numbered_roll(turn, holding.rolls, dice);
        (numbering::throw(dice, number as u16), draw)
    }

    /// The [place](crate::Dice::place) of that roll, which is quicker to find.
    pub fn next_place(self, turn: usize, rules: &Rules, holding: Holding) -> usize {
        let dice = rules.dice() - holding.kept.len();
        if rules.must_keep() {
            return numbering::places_by_slot(dice)[self.slot(turn, dice)].into();
        }
        let (number, _) = self.numbered_roll(turn, holding.rolls, dice);
        numbering::places_by_number()[dice][number].into()
    }

    /// Where a roll may keep nothing: the number of a turn's throw after so many `rolls`, and its
    /// draw.
    #[inline(always)]
    pub fn numbered_roll(self, turn: usize, rolls: u8, dice: usize) -> (usize, u32) {
        let roll = ROLLS_A_TURN * (self.start + turn) + usize::from(rolls);
        let mut place = (DRAWS_A_TURN * BLOCK + WORDS_A_ROLL * roll) as u64;
        let mut word = || {
            let word = splitmix(self.deal.draws, place);
            place += 1;
            word
        };
        let number = random::scaled(THROWS[dice], u64::BITS, &mut word);
        (number as usize, (word() >> 32) as u32)
    }

    #[inline(always)]
    pub fn chance(self, turn: usize) -> Chance {
        Chance::of_turn(self.deal.draws, self.start + turn)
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
