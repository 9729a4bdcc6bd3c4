//! A table of a stored report, read back from its CSV file or from the output of `--format json`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::csv_writer::original_text;
use crate::report::run_record::{RunFileError, read_text};
use crate::words::quoted;

pub struct Table {
    pub file: PathBuf,
    pub rows: Vec<Row>,
}

/// Each cell as text, under its heading.
pub struct Row(BTreeMap<String, String>);

/// The file of this `name` in the report that `run_file` is of, if there is one. The files beside a
/// record that has been renamed may be those of another run.
pub fn file_beside(run_file: &Path, name: &str) -> Option<PathBuf> {
    let file = run_file.with_file_name(name);
    (run_file.ends_with("run.json") && file.is_file()).then_some(file)
}

impl Table {
    /// `json` is what `run_file` holds besides the record.
    pub fn read(run_file: &Path, json: &Value, name: &str) -> Result<Option<Self>, RunFileError> {
        if let Value::Array(rows) = &json[name] {
            return Ok(Some(Self {
                file: run_file.to_owned(),
                rows: rows.iter().map(json_row).collect(),
            }));
        }
        let Some(file) = file_beside(run_file, &format!("{name}.csv")) else { return Ok(None) };
        match csv_rows(&read_text(&file)?) {
            Ok(rows) => Ok(Some(Self { file, rows })),
            Err(why) => Err(RunFileError::ChangedResults { path: file, why }),
        }
    }
}

fn json_row(row: &Value) -> Row {
    let mut cells = BTreeMap::new();
    for (heading, value) in row.as_object().into_iter().flatten() {
        let text = match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        cells.insert(heading.clone(), text);
    }
    Row(cells)
}

fn csv_rows(text: &str) -> Result<Vec<Row>, String> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut records: Vec<_> =
        reader.from_reader(text.as_bytes()).into_records().flatten().collect();
    records.retain(|record| record.iter().any(|cell| !cell.is_empty()));
    let Some((header, body)) = records.split_first() else { return Ok(Vec::new()) };

    let mut rows = Vec::new();
    for (record, number) in body.iter().zip(1..) {
        if record.len() != header.len() {
            return Err(format!("row {number} does not fit the header"));
        }
        let mut cells = BTreeMap::new();
        for (heading, cell) in header.iter().zip(record) {
            cells.insert(heading.to_lowercase(), original_text(cell).to_owned());
        }
        rows.push(Row(cells));
    }
    Ok(rows)
}

impl Row {
    /// Nothing for an empty cell or an absent column.
    pub fn cell(&self, column: &str) -> Option<&str> {
        self.0.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn name(&self, column: &str) -> Result<String, String> {
        if !self.0.contains_key(column) {
            return Err(format!("it has no column `{column}` between commas"));
        }
        self.cell(column).map(String::from).ok_or_else(|| format!("a row has no `{column}`"))
    }

    pub fn number(&self, column: &str) -> Result<Option<f64>, String> {
        let Some(cell) = self.cell(column) else { return Ok(None) };
        match cell.parse::<f64>() {
            Ok(number) if number.abs() < 1e15 => Ok(Some(number)),
            _ => Err(format!("{} under `{column}` is no plain number", quoted(cell))),
        }
    }
}
