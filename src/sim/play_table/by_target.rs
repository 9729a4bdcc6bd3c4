//! Finding where each turn starts, when its target decides its play.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::places::State;
use crate::game::{MOST_RANKS, Rank};
use crate::sim::dealing::BLOCK;

/// A play for each target, ready to use on many turns.
pub(crate) struct PlaysByTarget {
    pub(super) plays: [u16; MOST_RANKS],
    /// Absent unless all were expanded.
    pub(super) starts: Option<Starts>,
}

impl PlaysByTarget {
    pub fn play_for(&self, target: Rank) -> usize {
        self.plays[target.index() % MOST_RANKS].into()
    }

    /// The play, if it is the same for every target.
    pub fn only_play(&self) -> Option<usize> {
        (self.plays == [self.plays[0]; MOST_RANKS]).then_some(self.plays[0].into())
    }
}

/// The first state for each target. Its two bytes are kept apart, in the order that they have in
/// memory, so that a shuffle looks up each for 64 turns.
pub(super) struct Starts {
    first_bytes: [u8; MOST_RANKS],
    second_bytes: [u8; MOST_RANKS],
}

impl Starts {
    pub fn new(states: &[State]) -> Self {
        Self {
            first_bytes: std::array::from_fn(|target| states[target].to_ne_bytes()[0]),
            second_bytes: std::array::from_fn(|target| states[target].to_ne_bytes()[1]),
        }
    }

    /// Gives each turn the first state for its target.
    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, targets: &[Rank; BLOCK], states: &mut [State; BLOCK]) {
        let first_bytes = u8x64::load_array_ref(simd, &self.first_bytes);
        let second_bytes = u8x64::load_array_ref(simd, &self.second_bytes);
        let targets: &[[u8; 64]] = bytemuck::cast_slice(targets);
        let states: &mut [[[u8; 64]; 2]] = bytemuck::cast_slice_mut(states);
        for (states, targets) in states.iter_mut().zip(targets) {
            let targets = u8x64::load_array_ref(simd, targets);
            let first = first_bytes.swizzle_dyn(targets);
            let second = second_bytes.swizzle_dyn(targets);
            *states = [first.zip_low(second).to_array(), first.zip_high(second).to_array()];
        }
    }
}
