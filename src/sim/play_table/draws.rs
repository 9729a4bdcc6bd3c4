//! Rows for a play that leaves keeps to chance.
//!
//! An entry has the first 16 bits of each keep's greatest draw, and the row that each keep leads
//! to, all in half a cache line. With limits of 44,000 and 63,000, a draw that begins 50,000 is
//! past one of them and makes the second keep. A draw that begins just as a limit does, or that
//! falls past the tenth keep, cannot be settled here, and its turn is played again die by die.

use rustc_hash::FxHashMap;

use super::{Reading, levels};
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
    next: [u8; KEEPS + 1],
}

/// A state is a reading, or the number of a row.
pub(super) struct DrawRows {
    entries: Vec<Entry>,
    /// For each state, where its row begins, times 8, plus its dice left.
    rows: [u32; 256],
    start: u8,
}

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
            let mut entry = Entry { limits: [u16::MAX; _], next: [UNSETTLED; _] };
            for (keep, (held, limit)) in self.mix.limits(from, roll).take(KEEPS).enumerate() {
                (entry.limits[keep], entry.next[keep]) =
                    ((limit >> 16) as u16, self.state(self.mix.clock.next(from, held))?);
            }
            row.push(entry);
        }
        let fresh = self.rules.ranks().len().max(self.rules.dice() + 1) + self.of_row.len();
        let fresh = u8::try_from(fresh).ok().filter(|&state| state != UNSETTLED)?;
        let state = *self.of_row.entry(row).or_insert_with_key(|row| {
            self.built.rows[usize::from(fresh)] = (8 * self.built.entries.len() + left) as u32;
            self.built.entries.extend(row);
            fresh
        });
        Some(*self.of_holding[from.index()].insert(state))
    }
}

impl DrawRows {
    /// Nothing, for a play with too many rows.
    pub fn new(mix: &Mix, rules: &Rules, reading: Reading) -> Option<Self> {
        let built = Self { entries: Vec::new(), rows: [0; _], start: 0 };
        let mut builder = Builder {
            mix,
            rules,
            reading,
            built,
            of_holding: vec![None; mix.clock.room(rules)],
            of_row: FxHashMap::default(),
        };
        let start = builder.state(Holding::START)?;
        Some(Self { start, ..builder.built })
    }
}

/// Plays each of `turns` with its own rows, and gives the states that they end in.
pub(super) fn play(all: usize, dice: Throws<'_>, turns: &[u16], tables: &[&DrawRows]) -> Vec<u8> {
    let mut states = Vec::from_iter(tables.iter().map(|table| table.start));
    let mut entries = Vec::<&Entry>::with_capacity(turns.len());
    levels::play(all, dice, turns, |level| {
        entries.clear();
        entries.extend(level.waiting.iter().zip(level.rolls).map(|(&index, &roll)| {
            let table = tables[usize::from(index)];
            &table.entries[table.rows[usize::from(states[usize::from(index)])] as usize / 8
                + usize::from(roll)]
        }));
        // Safe Rust has no prefetch, but a loop of bare loads does as well.
        std::hint::black_box(entries.iter().fold(0, |any, entry| any | entry.next[0]));
        for ((&index, entry), left) in level.waiting.iter().zip(&entries).zip(level.lefts) {
            let index = usize::from(index);
            let draw = (dice.draw(turns[index].into(), level.left) >> 16) as u16;
            let passed = entry.limits.iter().map(|&limit| u16::from(draw > limit)).sum::<u16>();
            let is_doubtful = entry.limits[usize::from(passed).min(KEEPS - 1)] == draw;
            states[index] = std::hint::select_unpredictable(
                is_doubtful,
                UNSETTLED,
                entry.next[usize::from(passed).min(KEEPS)],
            );
            *left = tables[index].rows[usize::from(states[index])] as u8 % 8;
        }
    });
    states
}
