//! Copying results into a frame.

use midnight_sim::Measure;
use polars::prelude::*;

use super::reading::{Frame, sure};

/// A frame being built, a column at a time, with a row for each item of `rows`.
pub struct Columns<'a, Row> {
    rows: &'a [Row],
    columns: Vec<Column>,
}

impl<'a, Row> Columns<'a, Row> {
    pub fn of(rows: &'a [Row]) -> Self {
        Self { rows, columns: Vec::new() }
    }

    pub fn of_one(row: &'a Row) -> Self {
        Self::of(std::slice::from_ref(row))
    }

    pub fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name() == name)
    }

    pub fn text<T: Into<Option<String>>>(self, name: &str, cell: impl Fn(&Row) -> T) -> Self {
        let cells: Vec<Option<String>> = self.rows.iter().map(|row| cell(row).into()).collect();
        self.with(Column::new(name.into(), cells))
    }

    pub fn flag(self, name: &str, cell: impl Fn(&Row) -> bool) -> Self {
        let cells: Vec<bool> = self.rows.iter().map(cell).collect();
        self.with(Column::new(name.into(), cells))
    }

    pub fn whole<T: Into<Option<i64>>>(self, name: &str, cell: impl Fn(&Row) -> T) -> Self {
        let cells = self.rows.iter().map(|row| cell(row).into());
        // A vector without gaps is handed over as it is, which matters for long frames.
        let column = match cells.clone().collect::<Option<Vec<i64>>>() {
            Some(without_gaps) => Int64Chunked::from_vec(name.into(), without_gaps).into_column(),
            None => Column::new(name.into(), Vec::from_iter(cells)),
        };
        self.with(column)
    }

    /// A number that is not finite leaves its cell empty.
    pub fn number<T: Into<Option<f64>>>(self, name: &str, cell: impl Fn(&Row) -> T) -> Self {
        let cells = self.rows.iter().map(|row| cell(row).into().and_then(finite));
        let column = match cells.clone().collect::<Option<Vec<f64>>>() {
            Some(without_gaps) => Float64Chunked::from_vec(name.into(), without_gaps).into_column(),
            None => Column::new(name.into(), Vec::from_iter(cells)),
        };
        self.with(column)
    }

    /// The four columns of a measure.
    pub fn measure(self, name: &str, cell: impl Fn(&Row) -> Measure) -> Self {
        self.number(name, |row| Some(cell(row).simulated?.value))
            .number(&format!("{name}_low"), |row| Some(cell(row).simulated?.low))
            .number(&format!("{name}_high"), |row| Some(cell(row).simulated?.high))
            .number(&format!("{name}_exact"), |row| cell(row).exact)
    }

    pub fn named(self, name: &'static str) -> Frame {
        Frame { name, data: sure(DataFrame::new(self.rows.len(), self.columns)) }
    }

    fn with(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }
}

fn finite(number: f64) -> Option<f64> {
    // Adding zero turns -0 into 0.
    number.is_finite().then_some(number + 0.0)
}
