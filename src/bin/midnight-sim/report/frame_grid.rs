//! Some columns of a frame, as a table for people on the page.

use super::frame::Frame;
use super::grid::{Cell, Grid};
use super::unit::{MISSING, Unit};
use crate::words::grouped;

pub(super) struct TitledGrid {
    pub title: String,
    pub grid: Grid,
}

/// A grid being built. Each method shows one `column` of the frame under a `heading`, unless the
/// column is empty.
pub(super) struct FrameGrid<'a> {
    frame: &'a Frame,
    grid: Grid,
}

impl<'a> FrameGrid<'a> {
    pub fn of(frame: &'a Frame) -> Self {
        Self { frame, grid: Grid::with_rows(frame.len()) }
    }

    pub fn text(mut self, heading: &str, column: &str) -> Self {
        let cells: Vec<Cell> =
            self.frame.texts(column).iter().map(|text| Cell::text(text)).collect();
        if !is_empty(&cells) {
            self.grid.add_text_column(heading, cells);
        }
        self
    }

    pub fn count(self, heading: &str, column: &str) -> Self {
        let mut cells = Vec::new();
        for count in self.frame.numbers(column) {
            cells.push(number_cell(count, |count| grouped(count as u64)));
        }
        self.with(heading, cells)
    }

    /// A whole number that may be negative.
    pub fn signed(self, heading: &str, column: &str) -> Self {
        let mut cells = Vec::new();
        for number in self.frame.numbers(column) {
            cells.push(number_cell(number, |number| number.to_string()));
        }
        self.with(heading, cells)
    }

    /// A score, or "bust" where `bust_column` says so.
    pub fn score(self, heading: &str, column: &str, bust_column: &str) -> Self {
        let scores = self.frame.numbers(column);
        let mut cells = Vec::new();
        for (score, is_bust) in scores.into_iter().zip(self.frame.flags(bust_column)) {
            let show = |score: f64| if is_bust { "bust".to_owned() } else { score.to_string() };
            cells.push(number_cell(score, show));
        }
        self.with(heading, cells)
    }

    /// A number, with its interval and its exact figure if the frame has them.
    pub fn figure(self, heading: &str, column: &str, unit: Unit) -> Self {
        let numbers = self.frame.numbers(column);
        let mut cells = Vec::new();
        for (number, measure) in numbers.into_iter().zip(self.frame.measures(column)) {
            let lacks_interval = number.is_some() && measure.simulated.is_none();
            if lacks_interval {
                let exact = measure.exact.map(|exact| unit.show(exact));
                cells.push(Cell { text: unit.show_if_any(number), exact, number });
            } else {
                cells.push(Cell::measure(unit, measure));
            }
        }
        self.with(heading, cells)
    }

    pub fn titled(self, title: &str) -> TitledGrid {
        TitledGrid { title: title.to_owned(), grid: self.grid }
    }

    fn with(mut self, heading: &str, cells: Vec<Cell>) -> Self {
        if !is_empty(&cells) {
            self.grid.add_column(heading, cells);
        }
        self
    }
}

fn number_cell(number: Option<f64>, show: impl Fn(f64) -> String) -> Cell {
    Cell { text: number.map_or(MISSING.to_owned(), show), exact: None, number }
}

fn is_empty(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.text == MISSING)
}
