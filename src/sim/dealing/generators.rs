//! Eight xoshiro256++ generators side by side, whatever the CPU's vector width.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub(super) const LANES: usize = 8;
/// What SplitMix64 adds to its state for each word.
const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
const SPLITMIX_FACTORS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
/// Four for each lane, and four for the spare generator.
const SEED_WORDS: u64 = 4 * (LANES as u64 + 1);

/// Separate sequences of dice under one seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream(pub u64);

impl Stream {
    pub const PLAYERS: Self = Self(0);
    /// The opponent who sets the target in a comparison.
    pub const OPPONENT: Self = Self(1);
}

#[derive(Clone)]
pub(super) struct Generators {
    /// Each of xoshiro's four words of state, for every lane.
    state: [[u64; LANES]; 4],
    spare: Xoshiro256PlusPlus,
}

impl Generators {
    /// Each block is seeded from its own stretch of its stream's SplitMix64 sequence.
    #[inline(always)]
    pub fn new(seed: u64, stream: Stream, block: u64) -> Self {
        let sequence = |from: u64, place: u64| SplitMix64::seed_from_u64(skip_words(from, place));
        let of_run = sequence(seed, 0).next_u64();
        let of_stream = sequence(of_run, stream.0).next_u64();
        let mut seeds = sequence(of_stream, block.wrapping_mul(SEED_WORDS));
        let mut state = [[0; LANES]; 4];
        state.as_flattened_mut().fill_with(|| seeds.next_u64());
        let mut spare = [0; 4];
        spare.fill_with(|| seeds.next_u64().to_le());
        Self { state, spare: Xoshiro256PlusPlus::from_seed(bytemuck::cast(spare)) }
    }

    /// A word in the place of a rare rejected one. It moves none of the lanes on.
    pub fn redraw(&mut self) -> u32 {
        self.spare.next_u32()
    }

    /// A number that depends on how far these generators have come, and uses none of them up.
    pub fn fingerprint(&self) -> u64 {
        self.state[1][0] ^ self.state[2][1]
    }

    /// Fills `words` with little-endian output, a word from each lane in turn.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, words: &mut [[u64; LANES]]) {
        let load = |index: usize| u64x8::load_array(simd, self.state[index]);
        let mut a = load(0);
        let mut b = load(1);
        let mut c = load(2);
        let mut d = load(3);
        for out in words {
            *out = (rotated(a + d, 23) + a).to_array().map(u64::to_le);
            let shifted = b << 17;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = rotated(d, 45);
        }
        self.state = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
    }
}

/// The state of SplitMix64, so many `words` after `seed`.
#[inline(always)]
pub(super) fn skip_words(seed: u64, words: u64) -> u64 {
    seed.wrapping_add(words.wrapping_mul(SPLITMIX_STEP))
}

/// Word number `place` of SplitMix64 from `seed`. The library's own is not inlined, so it cannot be
/// vectorised.
#[inline(always)]
pub(super) fn splitmix(seed: u64, place: u64) -> u64 {
    let state = skip_words(seed, place + 1);
    let once = (state ^ (state >> 30)).wrapping_mul(SPLITMIX_FACTORS[0]);
    let twice = (once ^ (once >> 27)).wrapping_mul(SPLITMIX_FACTORS[1]);
    twice ^ (twice >> 31)
}

/// SplitMix64's words for eight states at once.
#[inline(always)]
pub(super) fn mixed<S: Simd>(states: u64x8<S>) -> u64x8<S> {
    let once = (states ^ (states >> 30)) * SPLITMIX_FACTORS[0];
    let twice = (once ^ (once >> 27)) * SPLITMIX_FACTORS[1];
    twice ^ (twice >> 31)
}

#[inline(always)]
fn rotated<S: Simd>(words: u64x8<S>, bits: u32) -> u64x8<S> {
    (words << bits) | (words >> (64 - bits))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Kernel;

    #[test]
    fn splitmix_matches_rand_xoshiro() {
        let mut words = SplitMix64::seed_from_u64(7);
        for place in 0..100 {
            assert_eq!(splitmix(7, place), words.next_u64());
        }
    }

    #[test]
    fn every_lane_matches_rand_xoshiro_word_for_word() {
        for kernel in Kernel::available() {
            let mut generators = Generators::new(7, Stream(3), 11);
            let mut singles: [_; LANES] = std::array::from_fn(|lane| {
                let seed = generators.state.map(|words| words[lane].to_le_bytes());
                Xoshiro256PlusPlus::from_seed(bytemuck::cast(seed))
            });
            let mut words = [[0; LANES]; 100];
            for half in words.chunks_mut(50) {
                fearless_simd::dispatch!(kernel.level, simd => generators.fill(simd, half));
            }
            for (index, &word) in words.as_flattened().iter().enumerate() {
                assert_eq!(u64::from_le(word), singles[index % LANES].next_u64());
            }
        }
    }
}
