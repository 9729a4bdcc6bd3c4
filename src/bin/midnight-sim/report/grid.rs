//! Tables for people, which the terminal and the page each lay out in their own way.

use midnight_sim::Measure;
use serde::Serialize;

use super::unit::{MISSING, Unit};
use crate::words::printable;

/// More rows than this are drawn as dots, and cut short in a terminal.
pub(crate) const MOST_ROWS: usize = 24;
/// How many stay at each end of a grid that is cut short.
const ROWS_AT_AN_END: usize = 6;

#[derive(Clone, Serialize)]
pub(super) struct Grid {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many of the first columns are text. They are aligned left, and are shortened if the
    /// grid is too wide for a terminal.
    pub texts: usize,
    /// The column that matters most, if that is not simply the first figure.
    #[serde(skip)]
    headline: Option<usize>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Cell {
    pub text: String,
    /// The exact figure that goes with a simulated one.
    pub exact: Option<String>,
    /// What to sort by.
    pub number: Option<f64>,
}

/// A grid being built, a column at a time, with a row for each item of `rows`.
pub(super) struct GridColumns<'a, Row> {
    rows: &'a [Row],
    grid: Grid,
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self { text: printable(text), ..Self::default() }
    }

    pub fn measure(unit: Unit, measure: Measure) -> Self {
        let exact = measure.simulated.and(measure.exact).map(|exact| unit.show(exact));
        Self { text: unit.show_measure(measure), exact, number: measure.value() }
    }
}

impl Grid {
    /// So many rows, and no columns yet.
    pub fn with_rows(rows: usize) -> Self {
        Self { header: Vec::new(), rows: vec![Vec::new(); rows], texts: 0, headline: None }
    }

    pub fn add_column(&mut self, heading: &str, cells: impl IntoIterator<Item = Cell>) {
        self.header.push(printable(heading));
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }

    /// The same for a column of text. These come before any figures.
    pub fn add_text_column(&mut self, heading: &str, cells: impl IntoIterator<Item = Cell>) {
        self.add_column(heading, cells);
        self.texts += 1;
    }

    /// The first and last few of many rows, with a gap between them.
    pub fn abridged(mut self) -> Self {
        if self.rows.len() > MOST_ROWS {
            let left_out = ROWS_AT_AN_END..self.rows.len() - ROWS_AT_AN_END;
            let mut gap = vec![Cell::text(MISSING); self.header.len()];
            gap[0] = Cell::text(&format!("… {} more", left_out.len()));
            self.rows.splice(left_out, [gap]);
        }
        self
    }

    /// Moves the column that matters most to stand first among the figures, where a phone shows it.
    pub fn with_headline_first(mut self) -> Self {
        if let Some(headline) = self.headline.take() {
            self.header[self.texts..=headline].rotate_right(1);
            for row in &mut self.rows {
                row[self.texts..=headline].rotate_right(1);
            }
        }
        self
    }
}

impl<'a, Row> GridColumns<'a, Row> {
    pub fn of(rows: &'a [Row]) -> Self {
        Self { rows, grid: Grid::with_rows(rows.len()) }
    }

    pub fn text(mut self, heading: &str, cell: impl Fn(&Row) -> String) -> Self {
        self.grid.add_text_column(heading, self.rows.iter().map(|row| Cell::text(&cell(row))));
        self
    }

    /// Figures that are already written out.
    pub fn figure(mut self, heading: &str, cell: impl Fn(&Row) -> String) -> Self {
        self.grid.add_column(heading, self.rows.iter().map(|row| Cell::text(&cell(row))));
        self
    }

    pub fn measure(mut self, heading: &str, unit: Unit, cell: impl Fn(&Row) -> Measure) -> Self {
        self.grid.add_column(heading, self.rows.iter().map(|row| Cell::measure(unit, cell(row))));
        self
    }

    /// A figure from the dice, with the exact one under it if there is one.
    pub fn beside_exact(
        mut self,
        heading: &str,
        simulated: impl Fn(&Row) -> String,
        exact: impl Fn(&Row) -> Option<String>,
    ) -> Self {
        let cell = |row| Cell { exact: exact(row), ..Cell::text(&simulated(row)) };
        self.grid.add_column(heading, self.rows.iter().map(cell));
        self
    }

    /// Says that the column just added matters most.
    pub fn headline(mut self) -> Self {
        self.grid.headline = Some(self.grid.header.len() - 1);
        self
    }

    pub fn finish(self) -> Grid {
        self.grid
    }
}
