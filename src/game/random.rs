//! Turning a generator's words into numbers in a range, fractions and chances.
//!
//! A seed must give the same dice in every release and in every program that embeds the engine.
//! The rand crate samples a range as its version and its features decide, so that is done here.
//!
//! A word is read as a fraction of 1 and multiplied by the count (Canon's method). With words of
//! two decimal digits and a count of 6, the word 41 gives 2.46, and so 2. The word 66 gives 3.96,
//! which is so near to 4 that further digits could carry, so a second word supplies them.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded supply of random numbers.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to, but never, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with this chance, which is below 1.
    pub fn chance(&mut self, chance: f64) -> bool {
        self.word() < (chance * (1u128 << 64) as f64) as u64
    }

    /// A number below `count`, which is at least 1 and fits in 32 bits. It uses half a word's bits.
    pub fn below(&mut self, count: usize) -> usize {
        scaled(count as u64, 32, || self.0.next_u32().into()) as usize
    }

    /// A number in a range that is neither empty nor all of `i64`. It uses whole words.
    pub fn within(&mut self, range: &RangeInclusive<i64>) -> i64 {
        let count = range.end().abs_diff(*range.start()) + 1;
        range.start().wrapping_add_unsigned(scaled(count, 64, || self.word()))
    }

    /// Moves so far ahead that what follows never meets what came before.
    pub fn jump(&mut self) {
        self.0.jump();
    }
}

/// A number below `count`, from one or two words of so many `bits`.
#[inline(always)]
pub(crate) fn scaled(count: u64, bits: u32, mut word: impl FnMut() -> u64) -> u64 {
    let count = u128::from(count);
    let one = 1u128 << bits;
    let mut product = u128::from(word()) * count;
    let could_carry = product % one + count > one;
    if could_carry {
        product += (u128::from(word()) * count) >> bits;
    }
    (product >> bits) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What these words of 8 bits give below 6, and how many of them that takes.
    fn die_from(words: [u64; 2]) -> (u64, usize) {
        let mut used = 0;
        let number = scaled(6, 8, || {
            used += 1;
            words[used - 1]
        });
        (number, used)
    }

    #[test]
    fn a_second_word_is_drawn_only_where_it_could_carry() {
        assert_eq!(die_from([100, 255]), (2, 1));
        assert_eq!(die_from([170, 170]), (3, 2));
        assert_eq!(die_from([170, 171]), (4, 2));
        assert_eq!(die_from([255, 255]), (5, 1));
    }

    #[test]
    fn every_pair_of_words_falls_evenly() {
        let mut counts = [0; 6];
        for first in 0..256 {
            for second in 0..256 {
                counts[die_from([first, second]).0 as usize] += 1;
            }
        }
        assert!(counts.iter().all(|count| (10_922..=10_923).contains(count)), "{counts:?}");
    }
}
