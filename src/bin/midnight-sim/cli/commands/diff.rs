//! `diff`: say what differs between stored runs, and what that did.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use crate::cli::console::note;
use crate::cli::context::Context;
use crate::cli::delivery::check_thread_for_polars;
use crate::cli::flags::output::Output;
use crate::cli::help;
use crate::failure::{Failure, Result};
use crate::report::commands::Run;
use crate::report::{ReportKind, RunRecord, commands};
use crate::words::printable;

const MOST_RUNS: usize = 64;

/// Say what differs between stored runs, and what that did to their results
///
/// Each run is set against the first. Exact figures are used where they exist, and a difference
/// that may be noise is not called a change.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::DIFF), after_long_help = help::DIFF)]
pub(in crate::cli) struct Diff {
    /// Report folders, or their run.json. One alone is set against the latest earlier run of the
    /// same command beside it
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    /// With any that was found beside the only one given.
    runs: Vec<String>,
}

impl Diff {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        context.shared.check_unused_by_stored_runs()?;
        let paths = match (context.stored("runs"), &self.runs[..]) {
            (Some(stored), _) => stored,
            (None, [only]) => vec![run_before(only)?, only.clone()],
            (None, given) => given.to_vec(),
        };
        if !(2..=MOST_RUNS).contains(&paths.len()) {
            let problem = format!("{} runs is outside the limit of 2 to {MOST_RUNS}", paths.len());
            return Err(Failure::refused(problem, "compare fewer at a time"));
        }

        let mut runs = Vec::new();
        for path in &paths {
            let found = context.inputs.file(path, "a run being compared");
            context.inputs.file(&RunRecord::file_at(&found), "a run being compared");
            runs.push(Run::read(&found)?);
        }
        let delivery = context.open(ReportKind::Diff, &self.output, &[])?;
        check_thread_for_polars()?;
        let settings =
            Settings { runs: paths.iter().map(|path| path.display().to_string()).collect() };
        context.deliver(commands::diff(&mut runs), &settings, delivery)
    }
}

/// When a run began, which is recorded to the second, and then when it was written.
type Age = (String, Option<SystemTime>);

fn age(record: RunRecord, path: &Path) -> Age {
    let written = fs::metadata(RunRecord::file_at(path)).and_then(|file| file.modified());
    (record.started, written.ok())
}

/// The latest earlier report of the same command, among the folders beside this run's.
fn run_before(path: &Path) -> Result<PathBuf> {
    let record = Run::read(path)?.record;
    let command = record.command.clone();
    let own_age = age(record, path);

    let mut dated = Vec::new();
    for entry in fs::read_dir(parent_of_report(path)).into_iter().flatten().flatten() {
        let folder = entry.path();
        if RunRecord::command_in(&folder).as_ref() != Some(&command) {
            continue;
        }
        match RunRecord::read(&folder) {
            Ok(record) => dated.push((age(record, &folder), folder)),
            Err(why) => {
                note(&format!("warning: {}; it is passed over", printable(&why.to_string())));
            }
        }
    }
    let earlier = dated.into_iter().filter(|(age, _)| *age < own_age);
    let Some((_, folder)) = earlier.max() else {
        return Err(Failure::refused(
            format!("there is no earlier report of `{command}` beside {}", path.display()),
            "name both runs, the earlier first",
        ));
    };
    Ok(folder.strip_prefix(".").map_or(folder.clone(), Path::to_owned))
}

/// The folder that holds a report's folder, or else the output of `--format json`.
fn parent_of_report(path: &Path) -> PathBuf {
    let report = if path.ends_with("run.json") { path.parent().unwrap_or(path) } else { path };
    match report.parent() {
        Some(parent) if report.file_name().is_some() => Path::new(".").join(parent),
        _ => report.join(".."),
    }
}
