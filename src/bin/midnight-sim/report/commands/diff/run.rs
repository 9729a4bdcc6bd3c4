//! A stored run with its results, from its report's folder or from its output as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use midnight_sim::{Estimate, Measure};
use serde_json::Value;

use super::measures::{Layout, Measured, Rows, layouts};
use crate::csv_writer::original_text;
use crate::report::run_record::{RunFileError, RunRecord, read_text};
use crate::report::unit::Unit;
use crate::words::quoted;

/// Each cell as text, under its heading.
type Row = BTreeMap<String, String>;

pub(crate) struct Run {
    /// As it was typed.
    pub path: PathBuf,
    pub record: RunRecord,
    pub(super) subjects: Vec<Subject>,
    pub(super) is_of_people: bool,
}

/// A strategy or a person, with each measure that the run has of it.
pub(super) struct Subject {
    pub name: String,
    pub results: Vec<(Measured, Measure)>,
}

impl Run {
    pub fn read(path: &Path) -> Result<Self, RunFileError> {
        let (record, tables) = RunRecord::read_with_tables(path)?;
        let goal = record.settings.get("for").and_then(|goal| goal.as_str()?.parse().ok());
        let layouts = layouts(&record.command, goal.map_or(Unit::Percent, Unit::of_goal));
        let Some(usual) = layouts.first() else {
            return Err(RunFileError::NoMeasures {
                path: path.to_owned(),
                command: record.command,
            });
        };

        let run_file = RunRecord::file_at(path);
        for layout in &layouts {
            // The tables beside a file of another name may be those of another run.
            let beside = run_file.with_file_name(format!("{}.csv", layout.table));
            let (rows, source) = match &tables[layout.table] {
                Value::Array(rows) => (Ok(rows.iter().map(json_row).collect()), run_file),
                _ if run_file.ends_with("run.json") && beside.is_file() => {
                    (csv_rows(&read_text(&beside)?), beside)
                }
                _ => continue,
            };
            let subjects = rows
                .and_then(|rows| subjects(&rows, layout, &record))
                .map_err(|why| RunFileError::ChangedResults { path: source, why })?;
            let is_of_people = layout.rows == Rows::People;
            return Ok(Self { path: path.to_owned(), record, subjects, is_of_people });
        }
        Err(RunFileError::NoResults { path: path.to_owned(), table: usual.table })
    }
}

fn json_row(row: &Value) -> Row {
    let mut cells = Row::new();
    for (heading, value) in row.as_object().into_iter().flatten() {
        let text = match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        cells.insert(heading.clone(), text);
    }
    cells
}

fn csv_rows(text: &str) -> Result<Vec<Row>, String> {
    let mut reader =
        csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.trim().as_bytes());
    let mut rows = Vec::new();
    for row in reader.deserialize::<Row>() {
        let mut row = row.map_err(|_| format!("row {} does not fit the header", rows.len() + 1))?;
        for cell in row.values_mut() {
            *cell = original_text(cell).to_owned();
        }
        rows.push(row);
    }
    Ok(rows)
}

fn subjects(rows: &[Row], layout: &Layout, record: &RunRecord) -> Result<Vec<Subject>, String> {
    let sizes: BTreeSet<_> = rows.iter().filter_map(|row| row.get("players")).collect();
    let mut subjects = Vec::new();
    for row in rows {
        let mut name = match layout.rows {
            Rows::Strategies => text(row, "strategy")?,
            Rows::People => text(row, "player")?,
            Rows::Search(_) => format!("the strategy from {}", record.command),
        };
        if sizes.len() > 1 {
            name += &format!(" in seat {} of {}", text(row, "seat")?, text(row, "players")?);
        }
        let mut results = Vec::new();
        for &measured in &layout.measures {
            let measure = match layout.rows {
                Rows::Search(column) => found_by_search(row, column)?,
                Rows::Strategies | Rows::People => measure(row, measured.name)?,
            };
            if measure.value().is_some() {
                results.push((measured, measure));
            }
        }
        if results.is_empty() {
            return Err(format!("it has no figure for {}", quoted(&name)));
        }
        subjects.push(Subject { name, results });
    }
    if subjects.is_empty() { Err("it has no rows".to_owned()) } else { Ok(subjects) }
}

fn text(row: &Row, column: &str) -> Result<String, String> {
    row.get(column).cloned().ok_or_else(|| format!("it has no column `{column}` between commas"))
}

/// Nothing for an empty cell or an absent column.
fn number(row: &Row, column: &str) -> Result<Option<f64>, String> {
    let Some(cell) = row.get(column).filter(|cell| !cell.is_empty()) else { return Ok(None) };
    match cell.parse::<f64>() {
        Ok(number) if number.abs() < 1e15 => Ok(Some(number)),
        _ => Err(format!("{} under `{column}` is no plain number", quoted(cell))),
    }
}

fn measure(row: &Row, name: &str) -> Result<Measure, String> {
    let part = |ending: &str| number(row, &format!("{name}{ending}"));
    let simulated = match (part("")?, part("_low")?, part("_high")?) {
        (None, ..) => None,
        // Rounding may have left a figure a hair outside its interval.
        (Some(value), Some(low), Some(high)) => {
            Estimate::new(value, low.min(value), high.max(value)).ok()
        }
        _ => return Err(format!("`{name}` has no interval")),
    };
    Ok(Measure::new(simulated, part("_exact")?))
}

fn found_by_search(row: &Row, column: &str) -> Result<Measure, String> {
    let result = number(row, column)?;
    Ok(match result.zip(number(row, "margin")?) {
        Some((value, margin)) => {
            Measure::new(Estimate::new(value, value - margin, value + margin).ok(), None)
        }
        None => Measure::new(None, result),
    })
}
