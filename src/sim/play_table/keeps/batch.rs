//! Turns on their way through the levels, and the steps that vectors take for all of them.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use crate::sim::dealing::{Chance, Throws};
use crate::sim::kernel::Kernel;

pub(super) const LANES: usize = 16;
const VECTORS: usize = 16;
/// Turns that go through the levels together, few enough to stay in the nearest cache.
pub(super) const BATCH: usize = VECTORS * LANES;

/// The position of a turn that does not throw at a level.
pub(super) const NO_THROW: u32 = 0;
/// A state that is finished in every table.
pub(super) const IDLE: u32 = 0;

pub(super) type Lanes<T> = [[T; LANES]; VECTORS];

/// A state's dice left, and under them the position of its first roll. A finished state has its
/// reading there. They are packed so that one load finds both.
#[derive(Clone, Copy)]
pub(super) struct Row(u32);

impl Row {
    const POSITION_BITS: u32 = 29;

    pub fn new(left: usize, first_position: usize) -> Self {
        Self((left << Self::POSITION_BITS | first_position) as u32)
    }

    pub fn finished(reading: u8) -> Self {
        Self::new(0, reading.into())
    }

    #[inline(always)]
    pub fn left(self) -> usize {
        (self.0 >> Self::POSITION_BITS) as usize
    }

    pub fn first_position(self) -> usize {
        self.0 as usize % (1 << Self::POSITION_BITS)
    }

    #[inline(always)]
    pub fn reading(self) -> u8 {
        self.0 as u8
    }

    /// The position of the roll in this place, still under the dice left.
    #[inline(always)]
    pub fn thrown(self, place: u16) -> u32 {
        self.0 + u32::from(place)
    }
}

/// Each array has an item for each turn. Idle turns fill up the last vector.
#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Batch {
    /// How many are in use.
    pub vectors: usize,
    /// Whether the turns follow one another in their block, with no gap.
    are_neighbours: bool,
    pub turns: Lanes<u16>,
    pub bases: Lanes<u32>,
    pub states: Lanes<u32>,
    chances: Lanes<Chance>,
    // These are of the latest level.
    pub slots: Lanes<u16>,
    pub positions: Lanes<u32>,
    pub draws: Lanes<u32>,
    /// Each has the state that its keep leads to in its last 16 bits.
    pub found: Lanes<u32>,
}

impl Batch {
    pub fn new() -> Self {
        bytemuck::Zeroable::zeroed()
    }

    /// There must be at least one turn, and they must be in order.
    pub fn begin(&mut self, turns: &[u16]) {
        self.vectors = turns.len().div_ceil(LANES);
        self.turns.as_flattened_mut()[..turns.len()].copy_from_slice(turns);
        self.are_neighbours = usize::from(turns[turns.len() - 1] - turns[0]) == turns.len() - 1;
        self.states[self.vectors - 1] = [IDLE; LANES];
    }

    pub fn find_chances(&mut self, dice: Throws<'_>) {
        for (chances, turns) in self.chances[..self.vectors].iter_mut().zip(&self.turns) {
            *chances = turns.map(|turn| dice.chance(turn.into()));
        }
    }

    /// Finds every turn's slot for a throw of `left` dice.
    pub fn find_slots(&mut self, dice: Throws<'_>, left: usize) {
        let dealt = dice.slots(left).as_flattened();
        let slots = self.slots[..self.vectors].as_flattened_mut();
        let turns = self.turns.as_flattened();
        if self.are_neighbours {
            let dealt = &dealt[turns[0].into()..];
            let count = dealt.len().min(slots.len());
            slots[..count].copy_from_slice(&dealt[..count]);
        } else {
            for (slot, &turn) in slots.iter_mut().zip(turns) {
                *slot = dealt[usize::from(turn)];
            }
        }
    }

    /// Makes every turn's draw for a throw of `left` dice.
    pub fn draw(&mut self, kernel: Kernel, left: usize) {
        let chances = self.chances[..self.vectors].as_flattened();
        let draws = self.draws.as_flattened_mut();
        dispatch!(kernel.level, simd => Chance::draw_each(simd, chances, left, draws));
    }

    /// Takes the dice left off what was [thrown](Row::thrown). Only turns with these dice throw.
    pub fn find_positions(&mut self, kernel: Kernel, throwing: RangeInclusive<usize>) {
        dispatch!(kernel.level, simd => {
            let fewest = u32x16::splat(simd, *throwing.start() as u32);
            let most = u32x16::splat(simd, *throwing.end() as u32);
            let no_throw = u32x16::splat(simd, NO_THROW);
            for positions in &mut self.positions[..self.vectors] {
                let thrown = u32x16::load_array_ref(simd, positions);
                let left = thrown >> Row::POSITION_BITS;
                let throws = left.max(fewest).min(most).simd_eq(left);
                let position = thrown - (left << Row::POSITION_BITS);
                *positions = throws.select(position, no_throw).to_array();
            }
        });
    }

    /// Moves each turn that has thrown on to the state that it found.
    #[inline(always)]
    pub fn move_on<S: Simd>(&mut self, simd: S) {
        let load = |lanes: &[u32; LANES]| u32x16::load_array_ref(simd, lanes);
        let no_throw = u32x16::splat(simd, NO_THROW);
        for vector in 0..self.vectors.min(VECTORS) {
            let waits = load(&self.positions[vector]).simd_eq(no_throw);
            let next = load(&self.bases[vector]) + (load(&self.found[vector]) & 0xFFFF);
            self.states[vector] = waits.select(load(&self.states[vector]), next).to_array();
        }
    }
}
