//! A frame row by row, as JSON and as CSV.

use polars::prelude::*;
use serde_json::{Map, Value};

use super::reading::{Frame, sure};
use crate::csv_writer::CsvWriter;

/// Values take many times the room of their text, so a long frame is written in pieces.
const ROWS_AT_A_TIME: usize = 4096;

impl Frame {
    pub fn rows(&self) -> Vec<Vec<Value>> {
        let mut rows = vec![Vec::new(); self.len()];
        for column in self.data.columns() {
            for (row, value) in rows.iter_mut().zip(values(column)) {
                row.push(value);
            }
        }
        rows
    }

    /// An object for each row.
    pub fn to_json(&self) -> Value {
        let headers = self.headers();
        let mut objects = Vec::new();
        for row in self.rows() {
            let keys = headers.iter().map(|&name| name.to_owned());
            objects.push(Value::Object(Map::from_iter(keys.zip(row))));
        }
        Value::Array(objects)
    }

    /// Not by polars' own writer, which cannot work without threads, nor defuse formulas.
    pub fn to_csv(&self) -> Vec<u8> {
        let mut csv = CsvWriter::new();
        csv.row(self.headers());
        for first in (0..self.len()).step_by(ROWS_AT_A_TIME) {
            for row in self.slice(first, ROWS_AT_A_TIME).rows() {
                for value in &row {
                    write_cell(&mut csv, value);
                }
                csv.end_row();
            }
        }
        csv.into_bytes()
    }
}

fn write_cell(csv: &mut CsvWriter, value: &Value) {
    match value {
        Value::Null => csv.plain(""),
        Value::String(text) if text.is_empty() => csv.empty_text(),
        Value::String(text) => csv.text(text),
        other => csv.value(other),
    }
}

fn values(column: &Column) -> Vec<Value> {
    match column.dtype() {
        DataType::Float64 => sure(column.f64()).iter().map(Value::from).collect(),
        DataType::Int64 => sure(column.i64()).iter().map(Value::from).collect(),
        DataType::Boolean => sure(column.bool()).iter().map(Value::from).collect(),
        _ => sure(column.str()).iter().map(Value::from).collect(),
    }
}
