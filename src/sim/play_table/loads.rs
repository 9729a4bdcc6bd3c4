//! Rows laid out for plain loads: any number of plays, on any CPU.
//!
//! Vectors work out where each turn looks next, and a bare loop does the looking. The rows for
//! two dice also cover the last die, which saves a sixth of the loads.
//!
//! # Example
//!
//! A state below 64 is a final rank. Any other, times 8, is where a row begins, and rows with more
//! dice left have higher states. Say that rows for three dice begin at state 900 and rows for four
//! at 1,500, and that the level of four dice comes up for three turns:
//!
//! ```text
//! state               1526         910          21
//! has four dice?      yes          no           no
//! slot                37           0 (masked)   0 (masked)
//! place               8×1526+37    8×910        8×21
//! found there         930          anything     anything
//! next state          930          910          21
//! ```
//!
//! The second turn kept its way past this level and the third is over. Both still load, since a
//! branch would cost more, and then keep their old states. Counting in grains of 8 entries lets a
//! 16-bit state address 524,288 of them.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};

use super::rows::{Counts, Floors, Row, Rows, all_rows};
use crate::game::{MOST_RANKS, Rank};
use crate::sim::dealing::{BLOCK, SLOTS, Throws, VECTOR};
use crate::sim::kernel::Kernel;

/// Where a turn stands: a rank, or else where its row begins, in grains.
pub(super) type State = u16;
const GRAIN: usize = 8;
/// The sizes of a small and a large table. Powers of two, so that a mask does for a bounds check.
const SMALL: usize = 1 << u16::BITS;
const LARGE: usize = GRAIN << State::BITS;

/// Vectors of turns that go through the levels together, few enough to stay in the nearest cache.
const BATCH: usize = 8;

pub(super) struct LoadTable {
    dice: usize,
    entries: Vec<State>,
    floors: Floors,
}

impl LoadTable {
    /// Whether this many rows have room.
    pub fn holds(counts: Counts) -> bool {
        floors(counts).unused() <= State::MAX.into()
    }

    /// Lays out the first `counts` of `rows`.
    pub fn new(rows: &Rows, counts: Counts, dice: usize) -> Self {
        let floors = floors(counts);
        let size = if floors.unused() * GRAIN <= SMALL { SMALL } else { LARGE };
        let mut table = Self { dice, entries: vec![0; size], floors };
        for row in all_rows(counts) {
            table.write_row(rows, row);
        }
        table
    }

    fn write_row(&mut self, rows: &Rows, row: Row) {
        let mut at = usize::from(self.state(row)) * GRAIN;
        let mut push = |next: Row| {
            self.entries[at] = self.state(next);
            at += 1;
        };
        // A row for two dice has an entry for each face of the last die too, thrown or not.
        for next in rows.by_slot(row) {
            if row.left != 2 {
                push(next);
            } else if next.left == 1 {
                for finished in rows.by_slot(next) {
                    push(finished);
                }
            } else {
                for _ in 0..SLOTS[1] {
                    push(next);
                }
            }
        }
    }

    pub fn is_small(&self) -> bool {
        self.entries.len() == SMALL
    }

    pub fn state(&self, row: Row) -> State {
        let left = usize::from(row.left);
        (self.floors.of(left) + usize::from(row.number) * grains(left)) as State
    }

    /// Plays each turn from its first state.
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        states: &mut [State; BLOCK],
        ranks: &mut [Rank],
    ) {
        if self.is_small() {
            dispatch!(kernel.level, simd => self.play_with::<_, u16>(simd, dice, states, ranks));
        } else {
            dispatch!(kernel.level, simd => self.play_with::<_, u32>(simd, dice, states, ranks));
        }
    }

    #[inline(always)]
    fn play_with<S: Simd, P: Place>(
        &self,
        simd: S,
        dice: Throws<'_>,
        states: &mut [State; BLOCK],
        ranks: &mut [Rank],
    ) {
        let load = |words: &[u16; VECTOR]| u16x32::load_array_ref(simd, words);
        let floor = |left: usize| u16x32::splat(simd, self.floors.of(left) as State);
        let zero = u16x32::splat(simd, 0);
        let mut places = [[P::default(); VECTOR]; BATCH];
        let mut found = [[0; VECTOR]; BATCH];
        let (vectors, _) = states.as_chunks_mut::<VECTOR>();
        let vectors = &mut vectors[..dice.len().div_ceil(VECTOR)];
        for (states, first) in vectors.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
            let count = states.len();
            let places = &mut places[..count];
            let found = &mut found[..count];
            // Turns from this state up threw at the level before, and move to what they found
            // there. The others have kept their way past that level, and wait. At first none has
            // thrown.
            let mut threw = u16x32::splat(simd, State::MAX);
            for left in (2..=self.dice).rev() {
                let slots = &dice.slots(left)[first..][..count];
                let last_dice = &dice.slots(1)[first..][..count];
                for index in 0..count {
                    let before = load(&states[index]);
                    let state = before.simd_ge(threw).select(load(&found[index]), before);
                    states[index] = state.to_array();
                    let mut slot = state.simd_ge(floor(left)).select(load(&slots[index]), zero);
                    if left == 2 {
                        slot = slot * SLOTS[1] as u16 + load(&last_dice[index]);
                    }
                    P::work_out(simd, state, slot, &mut places[index]);
                }
                look_up(&self.entries, places, found);
                // The level of two dice also plays the turns that have only one.
                threw = floor(if left == 2 { 1 } else { left });
            }
            for (state, found) in states.iter_mut().zip(found) {
                *state = load(state).simd_ge(threw).select(load(found), load(state)).to_array();
            }
        }
        read_ranks(states, ranks);
    }
}

/// A finished turn's state is its rank.
#[inline(always)]
pub(super) fn read_ranks(states: &[State; BLOCK], ranks: &mut [Rank]) {
    for (rank, &state) in ranks.iter_mut().zip(states) {
        *rank = Rank(state as u8);
    }
}

/// An index into the entries. A small table's are narrow, which halves the work of finding them.
trait Place: bytemuck::Pod + Default {
    const ENTRIES: usize;

    fn work_out<S: Simd>(simd: S, states: u16x32<S>, slots: u16x32<S>, places: &mut [Self; VECTOR]);
}

impl Place for u16 {
    const ENTRIES: usize = SMALL;

    #[inline(always)]
    fn work_out<S: Simd>(_: S, states: u16x32<S>, slots: u16x32<S>, places: &mut [Self; VECTOR]) {
        *places = ((states << GRAIN.ilog2()) + slots).to_array();
    }
}

impl Place for u32 {
    const ENTRIES: usize = LARGE;

    #[inline(always)]
    fn work_out<S: Simd>(
        simd: S,
        states: u16x32<S>,
        slots: u16x32<S>,
        places: &mut [Self; VECTOR],
    ) {
        let (front_states, back_states) = simd.widen_u16x32(states);
        let (front_slots, back_slots) = simd.widen_u16x32(slots);
        let (front, back) = places.split_at_mut(VECTOR / 2);
        ((front_states << GRAIN.ilog2()) + front_slots).store_slice(front);
        ((back_states << GRAIN.ilog2()) + back_slots).store_slice(back);
    }
}

/// Kept out of line, where the compiler knows that the three do not overlap.
#[inline(never)]
fn look_up<P: Place>(entries: &[State], places: &[[P; VECTOR]], found: &mut [[State; VECTOR]]) {
    let entries = &entries[..P::ENTRIES];
    for (found, places) in found.iter_mut().zip(places) {
        // Places are read several to a word, because loads and stores are what limit this loop.
        let (words, _) = bytemuck::cast_slice::<P, u8>(places).as_chunks::<8>();
        for (found, &word) in found.chunks_exact_mut(8 / size_of::<P>()).zip(words) {
            let word = u64::from_ne_bytes(word);
            for (index, found) in found.iter_mut().enumerate() {
                *found = entries[place_in::<P>(word, index) % P::ENTRIES];
            }
        }
    }
}

/// One of the places that were read together as `word`.
#[inline(always)]
fn place_in<P: Place>(word: u64, index: usize) -> usize {
    let bits = 8 * size_of::<P>();
    let shift = if cfg!(target_endian = "little") { index * bits } else { 64 - (index + 1) * bits };
    let mask = u64::MAX >> (64 - bits);
    ((word >> shift) & mask) as usize
}

/// How long a row is, with so many dice left.
fn grains(left: usize) -> usize {
    let entries = if left == 2 { SLOTS[2] * SLOTS[1] } else { SLOTS[left] };
    entries.div_ceil(GRAIN)
}

fn floors(counts: Counts) -> Floors {
    Floors::new(MOST_RANKS, |left| counts[left] * grains(left))
}
