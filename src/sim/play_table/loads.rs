//! Rows laid out for plain loads: any number of plays, on any CPU.
//!
//! Vectors work out where each turn looks next, and a bare loop does the looking. The rows for
//! two dice also cover the last die, which saves a sixth of the loads. Gather instructions are
//! no faster than plain loads.
//!
//! # Example
//!
//! A state below 64 is a final rank. Any other, times 8, is where a row begins, and rows with more
//! dice left have higher states. Say that rows for four dice begin at state 1,500, the *floor* of
//! their level, and that it comes up for three turns:
//!
//! ```text
//! state               1526         910          21
//! above the floor     26           0            0
//! slot                37           5            112
//! place in the level  8×26+37      5            112
//! found there         930          anything     anything
//! next state          930          910          21
//! ```
//!
//! The second turn kept its way past this level and the third is over. Both still load, since a
//! branch would cost more, and then keep their old states. Counting in grains of 8 entries lets a
//! 16-bit state address 524,288 of them.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x32};

use super::places::{GRAIN, Place, SMALL, State, load_and_store, load_into_lanes};
use super::rows::{Counts, Floors, Row, Rows, all_rows};
use crate::game::{MOST_RANKS, Rank};
use crate::sim::dealing::{BLOCK, SLOTS, Throws, VECTOR};
use crate::sim::kernel::Kernel;

/// Vectors whose places are worked out together, few enough to leave the nearest cache to the rows.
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
        // With room after the last level to read it as a whole small one.
        let entries = vec![0; floors.unused() * GRAIN + SMALL];
        let mut table = Self { dice, entries, floors };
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

    /// The lowest state that throws at a level. That of two dice also plays the turns with only one.
    #[inline(always)]
    fn floor(&self, left: usize) -> usize {
        self.floors.of(if left == 2 { 1 } else { left })
    }

    pub fn is_small(&self, left: usize) -> bool {
        (self.floors.of(left + 1) - self.floor(left)) * GRAIN <= SMALL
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
        dispatch!(kernel.level, simd => self.play_with(simd, kernel, dice, states));
        read_ranks(states, ranks);
    }

    #[inline(always)]
    fn play_with<S: Simd>(
        &self,
        simd: S,
        kernel: Kernel,
        dice: Throws<'_>,
        states: &mut [State; BLOCK],
    ) {
        let mut narrow_places = [[0u16; VECTOR]; BATCH];
        let mut wide_places = [[0u32; VECTOR]; BATCH];
        let (vectors, _) = states.as_chunks_mut::<VECTOR>();
        let vectors = &mut vectors[..dice.len().div_ceil(VECTOR)];
        for left in (2..=self.dice).rev() {
            let is_small = self.is_small(left);
            for (states, first) in vectors.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
                let throws = LevelThrows {
                    left,
                    slots: &dice.slots(left)[first..],
                    last_dice: &dice.slots(1)[first..],
                };
                if is_small {
                    self.find_places(simd, throws, states, &mut narrow_places);
                    self.look_up(simd, kernel, left, &narrow_places, states);
                } else {
                    self.find_places(simd, throws, states, &mut wide_places);
                    self.look_up(simd, kernel, left, &wide_places, states);
                }
            }
        }
    }

    #[inline(always)]
    fn find_places<S: Simd, P: Place>(
        &self,
        simd: S,
        LevelThrows { left, slots, last_dice }: LevelThrows<'_>,
        states: &[[State; VECTOR]],
        places: &mut [[P; VECTOR]],
    ) {
        let load = |words: &[u16; VECTOR]| u16x32::load_array_ref(simd, words);
        let floor = u16x32::splat(simd, self.floor(left) as State);
        let turns = places.iter_mut().zip(states).zip(slots);
        if left > 2 {
            for ((places, states), slots) in turns {
                P::work_out(simd, load(states).saturating_sub(floor), load(slots), places);
            }
            return;
        }
        let floor_of_two = u16x32::splat(simd, self.floors.of(2) as State);
        let zero = u16x32::splat(simd, 0);
        for (((places, states), slots), last_dice) in turns.zip(last_dice) {
            let of_two = load(states).simd_ge(floor_of_two).select(load(slots), zero);
            let slots = of_two * SLOTS[1] as u16 + load(last_dice);
            P::work_out(simd, load(states).saturating_sub(floor), slots, places);
        }
    }

    /// Moves the turns that throw at a level on to what is in their places.
    #[inline(always)]
    fn look_up<S: Simd, P: Place>(
        &self,
        simd: S,
        kernel: Kernel,
        left: usize,
        places: &[[P; VECTOR]],
        states: &mut [[State; VECTOR]],
    ) {
        let entries = &self.entries[self.floor(left) * GRAIN..];
        let floor = self.floor(left) as State;
        if kernel.inserts {
            load_into_lanes(simd, entries, floor, places, states);
            return;
        }
        let mut found = [[0; VECTOR]; BATCH];
        load_and_store(entries, places, &mut found[..states.len()]);
        for (states, found) in states.iter_mut().zip(&found) {
            let before = u16x32::load_array_ref(simd, states);
            let found = u16x32::load_array_ref(simd, found);
            *states = before.simd_ge(floor).select(found, before).to_array();
        }
    }
}

/// Some turns' throws of `left` dice.
#[derive(Clone, Copy)]
struct LevelThrows<'a> {
    left: usize,
    slots: &'a [[u16; VECTOR]],
    last_dice: &'a [[u16; VECTOR]],
}

/// A finished turn's state is its rank.
#[inline(always)]
fn read_ranks(states: &[State; BLOCK], ranks: &mut [Rank]) {
    for (rank, &state) in ranks.iter_mut().zip(states) {
        *rank = Rank(state as u8);
    }
}

/// How long a row is, with so many dice left.
fn grains(left: usize) -> usize {
    let entries = if left == 2 { SLOTS[2] * SLOTS[1] } else { SLOTS[left] };
    entries.div_ceil(GRAIN)
}

fn floors(counts: Counts) -> Floors {
    Floors::new(MOST_RANKS, |left| counts[left] * grains(left))
}
