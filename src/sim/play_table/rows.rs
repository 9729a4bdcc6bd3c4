//! Plays as rows, with equal rows stored once.
//!
//! A row stands for a holding and holds, for each slot of the next throw, the row that
//! follows. Plays that differ only now and then share most of their rows.

use rustc_hash::FxHashMap;

use super::Reading;
use crate::game::{Dice, Holding, MOST_DICE, Rules};
use crate::sim::dealing::rolls_by_slot;
use crate::strategy::Play;

/// A row, by the dice left and its number among such rows. With none left, the number is what is
/// read of the turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Row {
    pub left: u8,
    pub number: u16,
}

/// For each number of dice left, the rows so far. Each has an entry for each different roll.
#[derive(Default)]
pub(super) struct Rows {
    levels: [Vec<Box<[Row]>>; MOST_DICE + 1],
    numbers: FxHashMap<Box<[Row]>, u16>,
}

impl Rows {
    /// Adds a play's rows, and returns the one that it starts in.
    pub fn add(&mut self, play: &Play, rules: &Rules, reading: Reading) -> Row {
        self.row_of(
            Holding::START,
            play,
            (rules, reading),
            &mut vec![None; play.clock().room(rules)],
        )
    }

    fn row_of(
        &mut self,
        from: Holding,
        play: &Play,
        (rules, reading): (&Rules, Reading),
        known: &mut [Option<Row>],
    ) -> Row {
        if let Some(row) = known[from.index()] {
            return row;
        }
        let left = rules.dice() - from.kept.len();
        let number = if left == 0 {
            reading.of(rules, from).into()
        } else {
            let next = |&(roll, _): &(Dice, usize)| {
                self.row_of(
                    play.clock().next(from, play.hold(from, roll)),
                    play,
                    (rules, reading),
                    known,
                )
            };
            let entries = rolls_by_slot(left).iter().map(next).collect();
            *self.numbers.entry(entries).or_insert_with_key(|entries| {
                self.levels[left].push(entries.clone());
                self.levels[left].len() as u16 - 1
            })
        };
        *known[from.index()].insert(Row { left: left as u8, number })
    }

    pub fn counts(&self) -> [usize; MOST_DICE + 1] {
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

/// Every row of a table with these counts.
pub(super) fn all_rows(counts: [usize; MOST_DICE + 1]) -> impl Iterator<Item = Row> {
    (1..=MOST_DICE).flat_map(move |left| {
        (0..counts[left]).map(move |number| Row { left: left as u8, number: number as u16 })
    })
}
