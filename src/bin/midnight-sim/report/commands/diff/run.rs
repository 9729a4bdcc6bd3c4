//! A stored run with its results, from its report's folder or from its output as JSON.

use std::path::{Path, PathBuf};

use midnight_sim::{Estimate, Form, Measure, Source};

use super::measures::{Layout, Measured, Rows, layouts};
use super::table::{Row, Table, file_beside};
use crate::report::kind::ReportKind;
use crate::report::run_record::{RunFileError, RunRecord, read_text};
use crate::report::unit::Unit;
use crate::words::quoted;

pub(crate) struct Run {
    /// As it was typed.
    pub path: PathBuf,
    pub record: RunRecord,
    /// In the order of the command line.
    pub(super) subjects: Vec<Subject>,
    pub(super) is_of_people: bool,
    /// The files that a search found.
    pub(super) found: Vec<Source>,
}

/// A strategy or a person, with each measure that the run has of it.
pub(super) struct Subject {
    pub name: String,
    /// In a round, its seat and the size of the table.
    seat: Option<(String, String)>,
    pub results: Vec<(Measured, Measure)>,
}

impl Run {
    pub fn read(path: &Path) -> Result<Self, RunFileError> {
        let (record, json) = RunRecord::read_with_tables(path)?;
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
            let Some(table) = Table::read(&run_file, &json, layout.table)? else { continue };
            let mut subjects = subjects(&table.rows, layout, &record)
                .map_err(|why| RunFileError::ChangedResults { path: table.file, why })?;
            // A ranking is sorted by result, but the pairs are in the order of the command line.
            if layout.table == "ranking"
                && let Some(pairs) = Table::read(&run_file, &json, "pairs")?
            {
                subjects.sort_by_cached_key(|subject| {
                    pairs.rows.iter().position(|pair| pair.cell("first") == Some(&subject.name))
                });
            }
            let is_search = matches!(layout.rows, Rows::Search(_));
            let found = if is_search { found_files(&run_file, &record)? } else { Vec::new() };
            let is_of_people = layout.rows == Rows::People;
            return Ok(Self { path: path.to_owned(), record, subjects, is_of_people, found });
        }
        Err(RunFileError::NoResults { path: path.to_owned(), table: usual.table })
    }

    fn has_several_sizes(&self) -> bool {
        let sizes = || {
            self.subjects.iter().filter_map(|subject| subject.seat.as_ref()).map(|(_, size)| size)
        };
        sizes().min() != sizes().max()
    }
}

/// Where any run has tables of several sizes, a label alone does not tell its seats apart.
pub(super) fn name_seats(runs: &mut [Run]) {
    if !runs.iter().any(Run::has_several_sizes) {
        return;
    }
    for subject in runs.iter_mut().flat_map(|run| &mut run.subjects) {
        if let Some((seat, size)) = &subject.seat {
            subject.name += &format!(" in seat {seat} of {size}");
        }
    }
}

fn found_files(run_file: &Path, record: &RunRecord) -> Result<Vec<Source>, RunFileError> {
    let mut found = Vec::new();
    for name in
        ReportKind::of_command(&record.command).into_iter().flat_map(ReportKind::found_names)
    {
        if let Some(file) = file_beside(run_file, &name) {
            found.push(Source::new(
                &format!("the report's {name}"),
                Form::Keep,
                &read_text(&file)?,
            ));
        }
    }
    Ok(found)
}

fn subjects(rows: &[Row], layout: &Layout, record: &RunRecord) -> Result<Vec<Subject>, String> {
    let mut subjects = Vec::new();
    for row in rows {
        let name = match layout.rows {
            Rows::Strategies => row.name("strategy")?,
            Rows::People => row.name("player")?,
            Rows::Search(_) => format!("the strategy from {}", record.command),
        };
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
        // The first release played one size, and did not write it.
        let size = row.cell("players").map_or(rows.len().to_string(), String::from);
        let seat = row.cell("seat").map(|seat| (seat.to_owned(), size));
        subjects.push(Subject { name, seat, results });
    }
    if subjects.is_empty() { Err("it has no rows".to_owned()) } else { Ok(subjects) }
}

fn measure(row: &Row, name: &str) -> Result<Measure, String> {
    let part = |ending: &str| row.number(&format!("{name}{ending}"));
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
    let result = row.number(column)?;
    Ok(match result.zip(row.number("margin")?) {
        Some((value, margin)) => {
            Measure::new(Estimate::new(value, value - margin, value + margin).ok(), None)
        }
        None => Measure::new(None, result),
    })
}
