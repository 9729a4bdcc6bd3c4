//! One play's rows laid out for byte shuffles.
//!
//! A single play has so few rows that a state is a byte, and tells so few rolls apart that a
//! level is a few pages of 128 bytes. One shuffle looks up 64 turns in a page, so trying every
//! page is several times quicker than loading only the right entry for each turn.
//!
//! # Example
//!
//! Say that a level has 40 rows from state 60 up, and that its rows tell 7 kinds of roll apart, so
//! each is padded to 8 columns. Its 320 entries are 3 pages. A turn in state 81 throws slot 150:
//!
//! 1. *Column.* Slot 150 is place 22 of page 1 of `columns`. Say that it holds 5.
//! 2. *Entry.* State 81 is row 21, so the entry is 21 × 8 + 5 = 173: place 45 of page 1.
//! 3. *Next state.* The lane holds 45 while the pages of `entries` go by. Every page is shuffled
//!    for every lane, but a lane takes the result only from its own.
//!
//! A turn below state 60 has kept its way past this level. It is given page 255, which never
//! comes, and its own state for a place, so it leaves as it came.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u16x32};
use rustc_hash::FxHashMap;

use super::reading::Reading;
use super::rows::{Floors, Row, Rows};
use crate::game::{MOST_DICE, Rank, Rules};
use crate::sim::dealing::{SLOTS, Throws, VECTOR};
use crate::sim::kernel::Kernel;
use crate::strategy::Play;

const LANES: usize = 64;
const PAGE: usize = 2 * LANES;
/// Vectors in flight together, to hide a shuffle's latency.
const PARTS: usize = 8;
pub(super) const TURNS_AT_ONCE: usize = PARTS * LANES;

pub(super) struct ShuffleTable {
    /// Most dice first.
    levels: Vec<Level>,
    start: u8,
}

struct Level {
    dice: usize,
    /// The lowest state with this many dice left.
    floor: u8,
    /// Each slot's column. Slots that every row treats alike share one.
    columns: Pages,
    /// A row has 2 to this power columns.
    column_bits: u32,
    /// The next state, by row and then by column.
    entries: Pages,
}

struct Pages(Vec<[[u8; LANES]; 2]>);

impl ShuffleTable {
    /// Nothing, for a play with too many rows.
    pub fn new(play: &Play, rules: &Rules, reading: Reading) -> Option<Self> {
        let mut rows = Rows::default();
        let start = rows.add(play, rules, reading);
        let counts = rows.counts();
        let readings = rules.ranks().len().max(MOST_DICE + 1);
        let floors = Floors::new(readings, |left| counts[left]);
        if floors.unused() > u8::MAX.into() {
            return None;
        }
        let state = |row: Row| (floors.of(row.left.into()) + usize::from(row.number)) as u8;
        let mut levels = Vec::new();
        for dice in (1..=rules.dice()).rev() {
            let mut next_states = Vec::new();
            for number in 0..counts[dice] as u16 {
                let row = Row { left: dice as u8, number };
                next_states.push(rows.by_slot(row).map(state).collect());
            }
            levels.push(Level::new(dice, floors.of(dice) as u8, &next_states));
        }
        Some(Self { levels, start: state(start) })
    }

    /// The turns must be a multiple of [`TURNS_AT_ONCE`].
    pub fn play(&self, kernel: Kernel, dice: Throws<'_>, ranks: &mut [Rank]) {
        let states: &mut [u8] = bytemuck::cast_slice_mut(ranks);
        states.fill(self.start);
        for level in &self.levels {
            dispatch!(kernel.level, simd => level.play(simd, dice.slots(level.dice), states));
        }
    }
}

impl Level {
    /// `rows` hold the next state for each slot.
    fn new(dice: usize, floor: u8, rows: &[Vec<u8>]) -> Self {
        // There are at most 252 rolls of five dice, and six dice have one row of byte states.
        let mut distinct: FxHashMap<Vec<u8>, u8> = FxHashMap::default();
        let mut columns = Vec::new();
        for slot in 0..SLOTS[dice] {
            let down_the_rows = rows.iter().map(|row| row[slot]).collect();
            let fresh = distinct.len() as u8;
            columns.push(*distinct.entry(down_the_rows).or_insert(fresh));
        }
        let width = distinct.len().next_power_of_two();
        let mut entries = vec![0; rows.len() * width];
        for (row, entries) in rows.iter().zip(entries.chunks_mut(width)) {
            for (&next, &column) in row.iter().zip(&columns) {
                entries[usize::from(column)] = next;
            }
        }
        Self {
            dice,
            floor,
            columns: Pages::new(&columns),
            column_bits: width.ilog2(),
            entries: Pages::new(&entries),
        }
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, slots: &[[u16; VECTOR]], states: &mut [u8]) {
        let floor = u8x64::splat(simd, self.floor);
        let within_page = u8x64::splat(simd, PAGE as u8 - 1);
        let no_page = u8x64::splat(simd, u8::MAX);
        let (states, _) = states.as_chunks_mut::<TURNS_AT_ONCE>();
        let (slots, _) = slots.as_chunks::<{ TURNS_AT_ONCE / VECTOR }>();
        for (states, slots) in states.iter_mut().zip(slots) {
            let (states, _) = states.as_chunks_mut::<LANES>();
            // Any value will do: each is written before it is read.
            let mut lanes = [floor; PARTS];
            let mut pages = [floor; PARTS];

            // 1. The column. Where all are on one page, a slot is its own place.
            if let [[front, back]] = &self.columns.0[..] {
                let front = u8x64::load_array_ref(simd, front);
                let back = u8x64::load_array_ref(simd, back);
                for (part, lanes) in lanes.iter_mut().enumerate() {
                    let (first, second) = load_slots(simd, slots, part);
                    *lanes = front.concat_swizzle_dyn(back, split_bytes(first, second).low);
                }
            } else {
                for part in 0..PARTS {
                    let (first, second) = load_slots(simd, slots, part);
                    lanes[part] = split_bytes(first, second).low & within_page;
                    // Doubled, a slot has its page in its high byte.
                    pages[part] = split_bytes(first + first, second + second).high;
                }
                self.columns.look_up(simd, &pages, &mut lanes);
            }

            // 2. The entry.
            for part in 0..PARTS {
                let state = u8x64::load_array_ref(simd, &states[part]);
                let row = state - floor;
                let column = lanes[part];
                let (page, place) = match self.column_bits {
                    // A row of 256 columns is two pages.
                    8 => (row + row + (column >> 7), column),
                    bits => (row >> (7 - bits), (row << bits) | column),
                };
                // A turn that has kept its way past this level waits, on a page that never comes.
                lanes[part] = state.simd_ge(floor).select(place & within_page, state);
                pages[part] = state.simd_ge(floor).select(page, no_page);
            }

            // 3. The next state.
            self.entries.look_up(simd, &pages, &mut lanes);
            for part in 0..PARTS {
                states[part] = lanes[part].to_array();
            }
        }
    }
}

/// The slots of one part's 64 turns, which take two vectors.
#[inline(always)]
fn load_slots<S: Simd>(
    simd: S,
    slots: &[[u16; VECTOR]; TURNS_AT_ONCE / VECTOR],
    part: usize,
) -> (u16x32<S>, u16x32<S>) {
    let first = u16x32::load_array_ref(simd, &slots[2 * part]);
    let second = u16x32::load_array_ref(simd, &slots[2 * part + 1]);
    (first, second)
}

/// The bytes of 64 words.
struct WordBytes<S: Simd> {
    low: u8x64<S>,
    high: u8x64<S>,
}

#[inline(always)]
fn split_bytes<S: Simd>(first: u16x32<S>, second: u16x32<S>) -> WordBytes<S> {
    let first = first.bitcast::<u8x64<S>>();
    let second = second.bitcast::<u8x64<S>>();
    let even = first.unzip_low(second);
    let odd = first.unzip_high(second);
    if cfg!(target_endian = "little") {
        WordBytes { low: even, high: odd }
    } else {
        WordBytes { low: odd, high: even }
    }
}

impl Pages {
    fn new(bytes: &[u8]) -> Self {
        let mut pages = vec![[[0; LANES]; 2]; bytes.len().div_ceil(PAGE)];
        pages.as_flattened_mut().as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        Self(pages)
    }

    /// Each lane holds its place within its page, until that page comes by and replaces it.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, pages: &[u8x64<S>; PARTS], lanes: &mut [u8x64<S>; PARTS]) {
        let mut number = u8x64::splat(simd, 0);
        for [first, second] in &self.0 {
            let first = u8x64::load_array_ref(simd, first);
            let second = u8x64::load_array_ref(simd, second);
            for part in 0..PARTS {
                let found = first.concat_swizzle_dyn(second, lanes[part]);
                lanes[part] = pages[part].simd_eq(number).select(found, lanes[part]);
            }
            number += u8x64::splat(simd, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Few real plays tell more than 128 rolls apart, so these rows are made up.
    #[test]
    fn a_level_of_any_width_gives_what_its_rows_hold() {
        let floor = 30;
        let slots: Vec<u16> = (0..TURNS_AT_ONCE).map(|turn| (turn % SLOTS[5]) as u16).collect();
        // Some wait below the floor.
        let before: Vec<u8> = (0..TURNS_AT_ONCE).map(|turn| 28 + (turn % 7) as u8).collect();
        for kinds in [1, 2, 3, 7, 16, 17, 60, 128, 200] {
            let mut rows: Vec<Vec<u8>> = Vec::new();
            for row in 0..5 {
                rows.push((0..SLOTS[5]).map(|slot| (slot % kinds + 9 * row) as u8).collect());
            }
            let level = Level::new(5, floor, &rows);
            let mut expected = before.clone();
            for (state, &slot) in expected.iter_mut().zip(&slots) {
                if *state >= floor {
                    *state = rows[usize::from(*state - floor)][usize::from(slot)];
                }
            }
            let (slots, _) = slots.as_chunks();
            for kernel in Kernel::available() {
                let mut states = before.clone();
                dispatch!(kernel.level, simd => level.play(simd, slots, &mut states));
                assert_eq!(states, expected, "{kinds} kinds of roll, {kernel:?}");
            }
        }
    }
}
