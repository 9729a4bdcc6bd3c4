//! A frame, and how its columns are read.

use midnight_sim::{Estimate, Measure};
use polars::prelude::*;

#[derive(Clone)]
pub struct Frame {
    /// Its key in JSON, and the name of its CSV file.
    pub name: &'static str,
    pub(super) data: DataFrame,
}

/// Reports name only the columns that they made, with the types that they gave them.
#[track_caller]
pub(super) fn sure<T>(result: PolarsResult<T>) -> T {
    result.expect("a report's own frames fit together")
}

impl Frame {
    pub fn len(&self) -> usize {
        self.data.height()
    }

    pub fn has(&self, name: &str) -> bool {
        self.data.get_column_index(name).is_some()
    }

    pub fn headers(&self) -> Vec<&str> {
        self.data.columns().iter().map(|column| column.name().as_str()).collect()
    }

    pub fn column(&self, name: &str) -> &Column {
        sure(self.data.column(name))
    }

    pub fn floats(&self, name: &str) -> Float64Chunked {
        let floats = sure(self.column(name).cast(&DataType::Float64));
        sure(floats.f64()).clone()
    }

    pub fn numbers(&self, name: &str) -> Vec<Option<f64>> {
        self.floats(name).iter().collect()
    }

    /// A column of places in some list, which has no empty cells.
    pub fn places(&self, name: &str) -> Vec<usize> {
        self.numbers(name).into_iter().flatten().map(|place| place as usize).collect()
    }

    pub fn least(&self, name: &str) -> Option<f64> {
        self.floats(name).min()
    }

    pub fn greatest(&self, name: &str) -> Option<f64> {
        self.floats(name).max()
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        let texts = sure(self.column(name).cast(&DataType::String));
        sure(texts.str()).iter().map(|cell| cell.unwrap_or_default().to_owned()).collect()
    }

    /// The text in the first row.
    pub fn first_text(&self, name: &str) -> String {
        self.texts(name).swap_remove(0)
    }

    pub fn flags(&self, name: &str) -> Vec<bool> {
        sure(self.column(name).bool()).iter().map(|cell| cell == Some(true)).collect()
    }

    /// A measure, read back from whichever of its four columns there are.
    pub fn measures(&self, name: &str) -> Vec<Measure> {
        let values = self.numbers_if_any(name);
        let lows = self.numbers_if_any(&format!("{name}_low"));
        let highs = self.numbers_if_any(&format!("{name}_high"));
        let exacts = self.numbers_if_any(&format!("{name}_exact"));
        let mut measures = Vec::new();
        for row in 0..self.len() {
            let simulated = estimate(values[row], lows[row], highs[row]);
            measures.push(Measure::new(simulated, exacts[row]));
        }
        measures
    }

    fn numbers_if_any(&self, name: &str) -> Vec<Option<f64>> {
        if self.has(name) { self.numbers(name) } else { vec![None; self.len()] }
    }
}

/// Not by `Estimate::new`, whose checks could drop a figure that rounding has put just outside.
fn estimate(value: Option<f64>, low: Option<f64>, high: Option<f64>) -> Option<Estimate> {
    let mut estimate = Estimate::default();
    estimate.value = value?;
    estimate.low = low?;
    estimate.high = high?;
    Some(estimate)
}
