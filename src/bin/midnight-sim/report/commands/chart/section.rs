//! One part of a chart, worked out for one strategy or for two.

use std::ops::Range;

use midnight_sim::{ChartedTurn, Rules};

use super::call::Call;
use super::part::{Part, Row};
use super::runs;
use super::scene::Faces;
use super::tally::{Cells, Tally, tally};

pub struct Section {
    pub part: Part,
    pub rows: Vec<Row>,
    /// For each strategy, by turn and row.
    pub cells: Vec<Cells>,
    calls: Vec<Call>,
    tallies: Vec<Tally>,
}

/// The same with its turns and rows in runs.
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
        Self { part, rows, cells, calls, tallies }
    }

    /// Whether two strategies have different calls. Nothing unless both meet such rolls.
    pub fn differs(&self, turn: usize, row: usize) -> Option<bool> {
        let [own, other] = &self.cells[..] else { return None };
        Some(own.get(&(turn, row))?.call != other.get(&(turn, row))?.call)
    }

    /// There is a weight for each turn.
    pub fn joined(&self, most_columns: usize, weights: &[f64]) -> Joined {
        let columns = runs::of_turns(&self.cells, weights, self.rows.len(), most_columns);
        let in_runs = |row_places: &[usize]| -> Vec<Cells> {
            let turn_places = runs::places(&columns);
            let of = |tally: &Tally| tally.likeliest_in_runs(&self.calls, &turn_places, row_places);
            self.tallies.iter().map(of).collect()
        };
        let row_by_row: Vec<usize> = (0..self.rows.len()).collect();
        let rows = runs::of_rows(&in_runs(&row_by_row), &self.rows, columns.len());
        Joined { cells: in_runs(&runs::places(&rows)), columns, rows }
    }
}
