//! Rows for a play that leaves keeps to chance.
//!
//! An entry has the first 16 bits of each keep's greatest draw, and the row that each keep leads
//! to, all in half a cache line. With limits of 44,000 and 63,000, a draw that begins 50,000 is
//! past one of them and makes the second keep. A draw that begins just as a limit does, or that
//! falls past the tenth keep, cannot be settled here, and its turn is played again die by die.

use rustc_hash::FxHashMap;

use super::levels;
use super::reading::Reading;
use crate::game::{Dice, Holding, Rules};
use crate::sim::dealing::Throws;
use crate::strategy::Mix;

const KEEPS: usize = 10;
/// The state of a turn that could not be settled.
pub(super) const UNSETTLED: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, align(32))]
struct Entry {
    limits: [u16; KEEPS],
    /// The state after each keep, and then `UNSETTLED` for a draw past them all.
    next: [u8; KEEPS + 1],
}

impl Entry {
    /// The state that follows a draw that begins with these 16 bits.
    #[inline(always)]
    fn state_after(&self, draw: u16) -> u8 {
        let passed = self.limits.iter().map(|&limit| u16::from(draw > limit)).sum::<u16>();
        let passed = usize::from(passed);
        let is_doubtful = self.limits[passed.min(KEEPS - 1)] == draw;
        std::hint::select_unpredictable(is_doubtful, UNSETTLED, self.next[passed.min(KEEPS)])
    }
}

/// Where a row begins among the entries, times 8, plus its dice left. They are packed because each
/// turn of a block may have rows of its own, and all compete for the cache.
#[derive(Clone, Copy)]
struct RowStart(u32);

impl RowStart {
    /// For a finished or unsettled turn, which has no row.
    const OVER: Self = Self(0);

    fn new(first_entry: usize, left: usize) -> Self {
        Self((8 * first_entry + left) as u32)
    }

    #[inline(always)]
    fn first_entry(self) -> usize {
        self.0 as usize / 8
    }

    #[inline(always)]
    fn left(self) -> u8 {
        self.0 as u8 % 8
    }
}

/// A state is a reading, or the number of a row.
pub(super) struct DrawRows {
    entries: Vec<Entry>,
    /// For each state.
    rows: [RowStart; 256],
    start: u8,
}

impl DrawRows {
    /// Nothing, for a play with too many rows.
    pub fn new(mix: &Mix, rules: &Rules, reading: Reading) -> Option<Self> {
        let mut builder = Builder {
            mix,
            rules,
            reading,
            built: Self { entries: Vec::new(), rows: [RowStart::OVER; _], start: 0 },
            of_holding: vec![None; mix.clock.room(rules)],
            of_row: FxHashMap::default(),
        };
        let start = builder.state(Holding::START)?;
        Some(Self { start, ..builder.built })
    }

    #[inline(always)]
    fn entry(&self, state: u8, roll: u16) -> &Entry {
        &self.entries[self.rows[usize::from(state)].first_entry() + usize::from(roll)]
    }
}

/// Each method gives nothing once the states have run out.
struct Builder<'a> {
    mix: &'a Mix,
    rules: &'a Rules,
    reading: Reading,
    built: DrawRows,
    of_holding: Vec<Option<u8>>,
    of_row: FxHashMap<Vec<Entry>, u8>,
}

impl Builder<'_> {
    fn state(&mut self, from: Holding) -> Option<u8> {
        let left = self.rules.dice() - from.kept.len();
        if left == 0 {
            return Some(self.reading.of(self.rules, from));
        }
        if let Some(state) = self.of_holding[from.index()] {
            return Some(state);
        }
        let mut row = Vec::new();
        for roll in 0..Dice::of_size(left).len() {
            row.push(self.entry(from, roll)?);
        }
        let state = self.state_of_row(row, left)?;
        self.of_holding[from.index()] = Some(state);
        Some(state)
    }

    fn entry(&mut self, from: Holding, roll: usize) -> Option<Entry> {
        let mut entry = Entry { limits: [u16::MAX; _], next: [UNSETTLED; _] };
        for (keep, (held, limit)) in self.mix.limits(from, roll).take(KEEPS).enumerate() {
            entry.limits[keep] = (limit >> 16) as u16;
            entry.next[keep] = self.state(self.mix.clock.next(from, held))?;
        }
        Some(entry)
    }

    /// Equal rows are stored once.
    fn state_of_row(&mut self, row: Vec<Entry>, left: usize) -> Option<u8> {
        let readings = self.rules.ranks().len().max(self.rules.dice() + 1);
        let fresh = readings + self.of_row.len();
        if fresh >= usize::from(UNSETTLED) {
            return None;
        }
        let state = self.of_row.entry(row).or_insert_with_key(|row| {
            self.built.rows[fresh] = RowStart::new(self.built.entries.len(), left);
            self.built.entries.extend(row);
            fresh as u8
        });
        Some(*state)
    }
}

/// Plays each of `turns` with its own rows, and gives the states that they end in.
pub(super) fn play(all: usize, dice: Throws<'_>, turns: &[u16], rows: &[&DrawRows]) -> Vec<u8> {
    let mut states: Vec<u8> = rows.iter().map(|own| own.start).collect();
    let mut entries: Vec<&Entry> = Vec::with_capacity(turns.len());
    levels::play(all, dice, turns, |level| {
        entries.clear();
        entries.extend(level.waiting.iter().zip(level.rolls).map(|(&index, &roll)| {
            let index = usize::from(index);
            rows[index].entry(states[index], roll)
        }));
        prefetch(&entries);
        for ((&index, entry), left) in level.waiting.iter().zip(&entries).zip(level.left_after) {
            let index = usize::from(index);
            let draw = dice.draw(turns[index].into(), level.left);
            let state = entry.state_after((draw >> 16) as u16);
            states[index] = state;
            *left = rows[index].rows[usize::from(state)].left();
        }
    });
    states
}

/// Safe Rust has no prefetch, but a loop of bare loads does as well.
#[inline(always)]
fn prefetch(entries: &[&Entry]) {
    let mut loaded = 0;
    for entry in entries {
        loaded |= entry.next[0];
    }
    std::hint::black_box(loaded);
}
