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

use super::rows::{Row, Rows, all_rows};
use crate::game::{MOST_DICE, MOST_RANKS, Rank};
use crate::sim::Kernel;
use crate::sim::dealing::{BLOCK, SLOTS, Throws, VECTOR};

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
    /// The lowest state with each number of dice left, and then the first unused one.
    floors: [usize; MOST_DICE + 2],
}

impl LoadTable {
    /// Whether this many rows have room.
    pub fn holds(counts: [usize; MOST_DICE + 1]) -> bool {
        floors(counts)[MOST_DICE + 1] <= State::MAX.into()
    }

    /// Lays out the first `counts` of `rows`.
    pub fn new(rows: &Rows, counts: [usize; MOST_DICE + 1], dice: usize) -> Self {
        let floors = floors(counts);
        let size = if floors[MOST_DICE + 1] * GRAIN <= SMALL { SMALL } else { LARGE };
        let mut table = Self { dice, entries: vec![0; size], floors };
        for row in all_rows(counts) {
            let mut at = usize::from(table.state(row)) * GRAIN;
            let mut push = |next: Row| {
                table.entries[at] = table.state(next);
                at += 1;
            };
            for next in rows.by_slot(row) {
                match (row.left, next.left) {
                    (2, 1) => rows.by_slot(next).for_each(&mut push),
                    (2, _) => std::iter::repeat_n(next, SLOTS[1]).for_each(&mut push),
                    _ => push(next),
                }
            }
        }
        table
    }

    pub fn state(&self, row: Row) -> State {
        let left = usize::from(row.left);
        (self.floors[left] + usize::from(row.number) * grains(left)) as State
    }

    /// Plays each turn from its first state.
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        states: &mut [State; BLOCK],
        ranks: &mut [Rank],
    ) {
        if self.entries.len() == SMALL {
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
        let floor = |left: usize| u16x32::splat(simd, self.floors[left] as State);
        let zero = u16x32::splat(simd, 0);
        let (mut places, mut found) = ([[P::default(); VECTOR]; BATCH], [[0; VECTOR]; BATCH]);
        let vectors = &mut states.as_chunks_mut::<VECTOR>().0[..dice.len().div_ceil(VECTOR)];
        for (states, first) in vectors.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
            let count = states.len();
            let (places, found) = (&mut places[..count], &mut found[..count]);
            let mut moved = u16x32::splat(simd, State::MAX);
            for left in (2..=self.dice).rev() {
                let (slots, lasts) =
                    (&dice.slots(left)[first..][..count], &dice.slots(1)[first..][..count]);
                for index in 0..count {
                    let state = load(&states[index]);
                    let state = state.simd_ge(moved).select(load(&found[index]), state);
                    states[index] = state.to_array();
                    // A turn that has kept its way past a level waits: it ignores what it finds.
                    let slot = state.simd_ge(floor(left)).select(load(&slots[index]), zero);
                    let slot =
                        if left == 2 { slot * SLOTS[1] as u16 + load(&lasts[index]) } else { slot };
                    P::work_out(simd, state, slot, &mut places[index]);
                }
                look_up(&self.entries, places, found);
                moved = floor(if left == 2 { 1 } else { left });
            }
            for (state, found) in states.iter_mut().zip(found) {
                *state = load(state).simd_ge(moved).select(load(found), load(state)).to_array();
            }
        }
        ranks.iter_mut().zip(states).for_each(|(rank, state)| *rank = Rank(*state as u8));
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
        let (states, slots) = (simd.widen_u16x32(states), simd.widen_u16x32(slots));
        let (front, back) = places.split_at_mut(VECTOR / 2);
        ((states.0 << GRAIN.ilog2()) + slots.0).store_slice(front);
        ((states.1 << GRAIN.ilog2()) + slots.1).store_slice(back);
    }
}

/// Kept out of line, where the compiler knows that the three do not overlap.
#[inline(never)]
fn look_up<P: Place>(entries: &[State], places: &[[P; VECTOR]], found: &mut [[State; VECTOR]]) {
    let (entries, width) = (&entries[..P::ENTRIES], 8 * size_of::<P>());
    for (found, places) in found.iter_mut().zip(places) {
        // Places are read several at a time, because loads and stores are what limit this loop.
        let words = bytemuck::cast_slice::<P, u8>(places).as_chunks::<8>().0;
        for (found, &word) in found.chunks_exact_mut(64 / width).zip(words) {
            let word = u64::from_ne_bytes(word);
            for (index, found) in found.iter_mut().enumerate() {
                let shift = if cfg!(target_endian = "little") {
                    index * width
                } else {
                    64 - width - index * width
                };
                *found =
                    entries[((word >> shift) & (u64::MAX >> (64 - width))) as usize % P::ENTRIES];
            }
        }
    }
}

fn grains(left: usize) -> usize {
    if left == 2 { SLOTS[2] * SLOTS[1] } else { SLOTS[left] }.div_ceil(GRAIN)
}

fn floors(counts: [usize; MOST_DICE + 1]) -> [usize; MOST_DICE + 2] {
    let mut floors = [0; MOST_DICE + 2];
    floors[1] = MOST_RANKS;
    (1..=MOST_DICE).for_each(|left| floors[left + 1] = floors[left] + counts[left] * grains(left));
    floors
}
