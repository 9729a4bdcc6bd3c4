//! Eight xoshiro256++ generators side by side, whatever the CPU's vector width.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::Stream;

const LANES: usize = 8;
/// What SplitMix64 adds to its state for each word.
const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
const SEED_WORDS: u64 = 4 * LANES as u64 + 1;

pub(super) struct Generators {
    state: [[u64; LANES]; 4],
    /// Redraws the rare rejected throw.
    pub spare: Xoshiro256PlusPlus,
}

impl Generators {
    /// Each block is seeded from its own stretch of its stream's SplitMix64 sequence.
    pub fn new(seed: u64, stream: Stream, block: u64) -> Self {
        let jump = |from: u64, words: u64| {
            SplitMix64::seed_from_u64(from.wrapping_add(words.wrapping_mul(SPLITMIX_STEP)))
        };
        let origin = jump(jump(seed, 0).next_u64(), stream.0).next_u64();
        let mut seeds = jump(origin, block.wrapping_mul(SEED_WORDS));
        let state = std::array::from_fn(|_| std::array::from_fn(|_| seeds.next_u64()));
        Self { state, spare: Xoshiro256PlusPlus::seed_from_u64(seeds.next_u64()) }
    }

    /// Fills `words` with little-endian output, a word from each lane in turn.
    #[inline(always)]
    pub fn fill(&mut self, words: &mut [u64]) {
        let [mut a, mut b, mut c, mut d] = self.state;
        for out in words.as_chunks_mut::<LANES>().0 {
            for lane in 0..LANES {
                out[lane] =
                    a[lane].wrapping_add(d[lane]).rotate_left(23).wrapping_add(a[lane]).to_le();
                let shifted = b[lane] << 17;
                c[lane] ^= a[lane];
                d[lane] ^= b[lane];
                b[lane] ^= c[lane];
                a[lane] ^= d[lane];
                c[lane] ^= shifted;
                d[lane] = d[lane].rotate_left(45);
            }
        }
        self.state = [a, b, c, d];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Kernel;

    #[test]
    fn every_lane_matches_rand_xoshiro_word_for_word() {
        for kernel in Kernel::available() {
            let mut generators = Generators::new(7, Stream(3), 11);
            let mut singles: [_; LANES] = std::array::from_fn(|lane| {
                let seed = generators.state.map(|words| words[lane].to_le_bytes());
                Xoshiro256PlusPlus::from_seed(bytemuck::cast(seed))
            });
            let mut words = [0; 800];
            kernel.run(
                #[inline(always)]
                || words.chunks_mut(400).for_each(|half| generators.fill(half)),
            );
            for (index, word) in words.into_iter().enumerate() {
                assert_eq!(u64::from_le(word), singles[index % LANES].next_u64());
            }
        }
    }
}
