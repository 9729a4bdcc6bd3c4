//! One part of a chart, worked out for one strategy or for two.

use std::collections::BTreeMap;
use std::ops::Range;

use midnight_sim::{ChartedTurn, Rules};
use rayon::prelude::*;

use super::apart;
use super::call::Call;
use super::part::{Part, Row};
use super::scene::Faces;
use super::spans;
use super::tally::{Cells, Tally, tally};
use crate::report::chart::Difference;

pub struct Section {
    pub part: Part,
    pub rows: Vec<Row>,
    /// For each strategy, by turn and row.
    pub cells: Vec<Cells>,
    /// With two strategies: for each turn, how often the first keeps otherwise than the second.
    apart: Vec<BTreeMap<Row, f64>>,
    calls: Vec<Call>,
    tallies: Vec<Tally>,
}

/// The same with its turns and rows in spans.
pub struct Joined {
    pub columns: Vec<Range<usize>>,
    pub rows: Vec<Range<usize>>,
    /// For each strategy, by those.
    pub cells: Vec<Cells>,
}

impl Section {
    pub fn new(rules: &Rules, part: Part, strategies: &[&[ChartedTurn]]) -> Self {
        let calls = part.calls(rules, &Faces::of(rules));
        let (rows, tallies) = tally(rules, part, &calls, strategies);
        let cells = tallies.iter().map(|tally| tally.likeliest(&calls)).collect();
        let mut apart = Vec::new();
        if let [own, other] = strategies {
            let pairs = own.par_iter().zip(*other);
            apart = pairs.map(|(own, other)| apart::by_row(rules, part, own, other)).collect();
        }
        Self { part, rows, cells, apart, calls, tallies }
    }

    /// How two strategies differ. Nothing unless both meet such rolls.
    pub(in crate::report) fn difference(&self, turn: usize, row: usize) -> Option<Difference> {
        let [own, other] = &self.cells[..] else { return None };
        Some(if own.get(&(turn, row))?.call != other.get(&(turn, row))?.call {
            Difference::InTheChoice
        } else if self.frequency_apart(turn, row) > 0.0 {
            Difference::InSomeRolls
        } else {
            Difference::None
        })
    }

    pub fn frequency_apart(&self, turn: usize, row: usize) -> f64 {
        let frequency = self.apart.get(turn).and_then(|by_row| by_row.get(&self.rows[row]));
        frequency.copied().unwrap_or(0.0)
    }

    /// There is a weight for each turn.
    pub fn joined(&self, most_columns: usize, weights: &[f64]) -> Joined {
        let columns = spans::of_turns(&self.cells, weights, self.rows.len(), most_columns);
        let in_spans = |row_places: &[usize]| -> Vec<Cells> {
            let turn_places = spans::places(&columns);
            let of =
                |tally: &Tally| tally.likeliest_in_spans(&self.calls, &turn_places, row_places);
            self.tallies.iter().map(of).collect()
        };
        let row_by_row: Vec<usize> = (0..self.rows.len()).collect();
        let rows = spans::of_rows(&in_spans(&row_by_row), &self.rows, columns.len());
        Joined { cells: in_spans(&spans::places(&rows)), columns, rows }
    }
}
