//! A strategy's own chance: a SplitMix64 sequence in which each turn has a fixed stretch.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};

use super::generators::{mixed, skip_words, splitmix};

/// A turn's stretch has this many places: one for each number of dice.
pub(super) const DRAWS_A_TURN: usize = 8;

/// Where one turn's stretch begins.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Chance(u64);

impl Chance {
    /// That of a turn in the block whose sequence has this `seed`.
    #[inline(always)]
    pub(super) fn of_turn(seed: u64, turn: usize) -> Self {
        Self(skip_words(seed, (DRAWS_A_TURN * turn) as u64))
    }

    /// What it gives the turn for choosing from a throw of `dice` dice. With 0, before it begins.
    #[inline(always)]
    pub fn draw(self, dice: usize) -> u32 {
        (splitmix(self.0, dice as u64) >> 32) as u32
    }

    /// The same for each of `chances`, which must be a multiple of 16.
    #[inline(always)]
    pub fn draw_each<S: Simd>(simd: S, chances: &[Self], dice: usize, draws: &mut [u32]) {
        let onward = skip_words(0, dice as u64 + 1);
        let chances: &[[[u64; 8]; 2]] = bytemuck::cast_slice(chances);
        let (draws, _) = draws.as_chunks_mut::<16>();
        for (draws, [front, back]) in draws.iter_mut().zip(chances) {
            let front: u32x16<S> = mixed(u64x8::load_array_ref(simd, front) + onward).bitcast();
            let back: u32x16<S> = mixed(u64x8::load_array_ref(simd, back) + onward).bitcast();
            let is_little_endian = cfg!(target_endian = "little");
            let tops =
                if is_little_endian { front.unzip_high(back) } else { front.unzip_low(back) };
            *draws = tops.to_array();
        }
    }
}
