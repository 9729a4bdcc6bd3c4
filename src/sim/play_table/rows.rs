//! Plays as rows, with equal rows stored once.
//!
//! A row stands for a holding and holds, for each slot of the next throw, the row that
//! follows. Plays that differ only now and then share most of their rows.

use rustc_hash::FxHashMap;

use super::reading::Reading;
use crate::game::{Holding, MOST_DICE, Rules};
use crate::sim::dealing::rolls_by_slot;
use crate::strategy::Play;

/// A row, by the dice left and its number among such rows. With none left, the number is what is
/// read of the turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Row {
    pub left: u8,
    pub number: u16,
}

/// How many rows there are for each number of dice left.
pub(super) type Counts = [usize; MOST_DICE + 1];

/// For each number of dice left, the rows so far. Each has an entry for each different roll.
#[derive(Default)]
pub(super) struct Rows {
    levels: [Vec<Box<[Row]>>; MOST_DICE + 1],
    numbers: FxHashMap<Box<[Row]>, u16>,
}

impl Rows {
    /// Adds a play's rows, and returns the one that it starts in.
    pub fn add(&mut self, play: &Play, rules: &Rules, reading: Reading) -> Row {
        let of_holding = vec![None; play.clock().room(rules)];
        Expansion { rows: self, play, rules, reading, of_holding }.row_of(Holding::START)
    }

    /// The number of the row with these entries, which is added if it is new.
    fn number_of(&mut self, left: usize, entries: Box<[Row]>) -> u16 {
        *self.numbers.entry(entries).or_insert_with_key(|entries| {
            self.levels[left].push(entries.clone());
            self.levels[left].len() as u16 - 1
        })
    }

    pub fn counts(&self) -> Counts {
        self.levels.each_ref().map(Vec::len)
    }

    /// The row that follows each slot.
    pub fn by_slot(&self, row: Row) -> impl Iterator<Item = Row> {
        let entries = self.levels[usize::from(row.left)][usize::from(row.number)].iter();
        entries
            .zip(rolls_by_slot(row.left.into()))
            .flat_map(|(&next, &(_, slots))| std::iter::repeat_n(next, slots))
    }
}

/// One play, on its way into the rows.
struct Expansion<'a> {
    rows: &'a mut Rows,
    play: &'a Play,
    rules: &'a Rules,
    reading: Reading,
    of_holding: Vec<Option<Row>>,
}

impl Expansion<'_> {
    fn row_of(&mut self, from: Holding) -> Row {
        if let Some(row) = self.of_holding[from.index()] {
            return row;
        }
        let left = self.rules.dice() - from.kept.len();
        let number = if left == 0 {
            self.reading.of(self.rules, from).into()
        } else {
            let entries = self.entries(from, left);
            self.rows.number_of(left, entries)
        };
        let row = Row { left: left as u8, number };
        self.of_holding[from.index()] = Some(row);
        row
    }

    /// The row that follows each different roll.
    fn entries(&mut self, from: Holding, left: usize) -> Box<[Row]> {
        let rolls = rolls_by_slot(left);
        let mut entries = Vec::with_capacity(rolls.len());
        for &(roll, _) in rolls {
            let next = self.play.clock().next(from, self.play.hold(from, roll));
            entries.push(self.row_of(next));
        }
        entries.into()
    }
}

/// Every row of a table with these counts.
pub(super) fn all_rows(counts: Counts) -> impl Iterator<Item = Row> {
    (1..=MOST_DICE).flat_map(move |left| {
        (0..counts[left]).map(move |number| Row { left: left as u8, number: number as u16 })
    })
}

/// The lowest state with each number of dice left. More dice mean a higher state, so one comparison
/// says whether a turn throws at a level.
pub(super) struct Floors([usize; MOST_DICE + 2]);

impl Floors {
    /// The first states are those of `finished` turns. Each level then takes as many as `states`
    /// gives for its dice.
    pub fn new(finished: usize, states: impl Fn(usize) -> usize) -> Self {
        let mut floors = [0; MOST_DICE + 2];
        floors[1] = finished;
        for left in 1..=MOST_DICE {
            floors[left + 1] = floors[left] + states(left);
        }
        Self(floors)
    }

    #[inline(always)]
    pub fn of(&self, left: usize) -> usize {
        self.0[left]
    }

    /// The first state above them all.
    pub fn unused(&self) -> usize {
        self.0[MOST_DICE + 1]
    }
}
