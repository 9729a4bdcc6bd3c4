//! Rows laid out for plain loads: any number of plays, on any CPU.
//!
//! Vectors work out where each turn looks next, and a bare loop does the looking. The rows for
//! two dice also cover the last die, which saves a sixth of the loads.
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
use fearless_simd::{dispatch, u16x16, u16x32};

use super::rows::{Counts, Floors, Row, Rows, all_rows};
use crate::game::{MOST_RANKS, Rank};
use crate::sim::dealing::{BLOCK, SLOTS, Throws, VECTOR};
use crate::sim::kernel::Kernel;

/// Where a turn stands: a rank, or else where its row begins, in grains.
pub(super) type State = u16;
const GRAIN: usize = 8;
/// The most entries in a small level.
const SMALL: usize = 1 << u16::BITS;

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
        dispatch!(kernel.level, simd => self.play_with(simd, dice, states, ranks));
    }

    #[inline(always)]
    fn play_with<S: Simd>(
        &self,
        simd: S,
        dice: Throws<'_>,
        states: &mut [State; BLOCK],
        ranks: &mut [Rank],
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
                    self.look_up(simd, left, &narrow_places, states);
                } else {
                    self.find_places(simd, throws, states, &mut wide_places);
                    self.look_up(simd, left, &wide_places, states);
                }
            }
        }
        read_ranks(states, ranks);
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
        left: usize,
        places: &[[P; VECTOR]],
        states: &mut [[State; VECTOR]],
    ) {
        let entries = &self.entries[self.floor(left) * GRAIN..];
        let entries = P::within_reach(entries);
        let floor = u16x16::splat(simd, self.floor(left) as State);
        // Or the compiler would take the places out of the vectors that it made them in.
        let places = std::hint::black_box(places);
        let (places, _) = places.as_flattened().as_chunks();
        let (states, _) = states.as_flattened_mut().as_chunks_mut();
        for (states, places) in states.iter_mut().zip(places) {
            // Each load goes straight into its lane, because a store for each would be slower.
            let found = u16x16::from_fn(simd, |lane| entries[P::read(places, lane)]);
            let before = u16x16::load_array_ref(simd, states);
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

/// An index into a level's entries. A small level's are narrow, which halves the work of finding them.
trait Place: bytemuck::Pod {
    /// Those that such a place can stand for.
    fn within_reach(entries: &[State]) -> &[State];

    fn work_out<S: Simd>(simd: S, states: u16x32<S>, slots: u16x32<S>, places: &mut [Self; VECTOR]);

    fn read(places: &[Self; 16], lane: usize) -> usize;
}

impl Place for u16 {
    /// Cut to this length, they need no bounds check.
    #[inline(always)]
    fn within_reach(entries: &[State]) -> &[State] {
        &entries[..SMALL]
    }

    #[inline(always)]
    fn work_out<S: Simd>(_: S, states: u16x32<S>, slots: u16x32<S>, places: &mut [Self; VECTOR]) {
        *places = ((states << GRAIN.ilog2()) + slots).to_array();
    }

    /// Two are read at once, because loads are what limit the looking up.
    #[inline(always)]
    fn read(places: &[Self; 16], lane: usize) -> usize {
        let (pairs, _) = bytemuck::bytes_of(places).as_chunks();
        let pair = u32::from_ne_bytes(pairs[lane / 2]);
        let is_high = (lane % 2 == 1) == cfg!(target_endian = "little");
        (if is_high { pair >> 16 } else { pair & 0xFFFF }) as usize
    }
}

impl Place for u32 {
    #[inline(always)]
    fn within_reach(entries: &[State]) -> &[State] {
        entries
    }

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

    #[inline(always)]
    fn read(places: &[Self; 16], lane: usize) -> usize {
        places[lane] as usize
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
