//! One run of a command, from its inputs to the record that lets it be repeated.
//!
//! A command loads its `inputs`, opens a delivery, asks its question, and delivers the report.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use midnight_sim::Cup;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::console::note;
use super::delivery::Delivery;
use super::flags::game::GameKind;
use super::flags::output::{Format, Output, Printing};
use super::flags::shared::Shared;
use super::inputs::Inputs;
use super::replacing::OutputKind;
use super::{arguments, progress, signals};
use crate::failure::{Cause, Failure, Result};
use crate::report::{Report, ReportKind, RunRecord};
use crate::words::counted;

/// Raise this when a seed's search comes to give another result.
pub(super) const SEARCH_VERSION: u32 = 4;
/// Before this version, a dial was searched like any other parameter.
pub(super) const DIALS_AIMED_SINCE: u32 = 4;

pub(super) struct Context {
    pub inputs: Inputs,
    /// The shared flags as they were given.
    pub shared: Shared,
    /// Set by `rerun`.
    repeat: Option<Repeat>,
    record: RunRecord,
    started: Instant,
}

/// How a stored run differs from a new one.
struct Repeat {
    /// In place of the repeated command's own.
    output: Output,
    settings: Map<String, Value>,
}

/// A `run.json` that has been read.
pub(super) struct StoredRun {
    pub path: PathBuf,
    pub record: RunRecord,
}

/// Takes rows for the `--raw` file, and says whether the run may go on.
type RawRows<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

impl Context {
    pub fn new(shared: &Shared, arguments: Vec<String>) -> Result<Self> {
        let inputs = Inputs::load(shared.rules.as_deref())?;
        Self::start(inputs, shared, arguments)
    }

    /// The context of a stored run, whose results go to `output`.
    pub fn repeating(
        stored: StoredRun,
        shared: &Shared,
        arguments: Vec<String>,
        output: &Output,
    ) -> Result<Self> {
        if let Some(count) = stored.record.stopped_after {
            progress::stop_after(count);
        }
        let repeat = Repeat { output: output.clone(), settings: stored.record.settings.clone() };
        let inputs = Inputs::stored(stored.record, stored.path)?;
        let mut context = Self::start(inputs, shared, arguments)?;
        context.repeat = Some(repeat);
        Ok(context)
    }

    fn start(mut inputs: Inputs, shared: &Shared, arguments: Vec<String>) -> Result<Self> {
        if let Some(ties) = shared.ties {
            inputs.rules = inputs.rules.with_ties(ties);
        }
        let mut record = RunRecord::new(arguments, midnight_sim::kernel()?);
        record.seed = shared.seed;
        Ok(Self { inputs, shared: shared.clone(), repeat: None, record, started: Instant::now() })
    }

    /// The run's seed. From here on it is part of the record.
    pub fn seed(&mut self) -> u64 {
        let seed = self.given_seed().unwrap_or_else(Cup::fresh_seed);
        self.record_seed(seed);
        seed
    }

    pub fn given_seed(&self) -> Option<u64> {
        self.record.seed
    }

    /// Makes a seed that was drawn part of the record.
    pub fn record_seed(&mut self, seed: u64) {
        if self.record.seed.is_none() {
            self.record.seed = Some(seed);
            self.record_flags(&["--seed", &seed.to_string()]);
        }
    }

    /// The same, unless no dice are to be rolled.
    pub fn seed_unless(&mut self, exact: bool) -> u64 {
        if exact { 0 } else { self.seed() }
    }

    /// Adds flags that the run chose for itself to its recorded command line.
    pub fn record_flags(&mut self, flags: &[&str]) {
        arguments::add_flags(&mut self.record.arguments, flags);
    }

    pub fn command_line(&self) -> String {
        self.record.command_line()
    }

    /// One of the settings of the run that is being repeated.
    pub fn stored<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let setting = self.repeat.as_ref()?.settings.get(key)?;
        T::deserialize(setting).ok()
    }

    /// Says so if the run being repeated was made with an earlier search of this game.
    pub fn note_if_search_changed(&self, game: GameKind) {
        self.note_if_search_changed_since(if game == GameKind::Round { 2 } else { 3 });
    }

    /// The same for a search that has not changed since some version.
    pub fn note_if_search_changed_since(&self, unchanged_since: u32) {
        let stored: u32 = self.stored("search").unwrap_or(0);
        if self.repeat.is_some() && !(unchanged_since..=SEARCH_VERSION).contains(&stored) {
            note("The search has improved since this run was stored, so the result may differ.");
        }
    }

    /// Opens the report's folder. Every input must have been read, and the work not begun.
    pub fn open(
        &self,
        kind: ReportKind,
        output: &Output,
        strategies: &[String],
    ) -> Result<Delivery> {
        signals::catch();
        let mut output = output.clone();
        if let Some(repeat) = &self.repeat {
            let title = repeat.output.title.clone().or(output.title);
            output = Output { title, ..repeat.output.clone() };
        }
        Delivery::open(&output, kind, strategies, self.inputs.used_files())
    }

    /// For a file that a flag names, where standard output is already spoken for.
    pub fn beside_output(&self, force: bool) -> Delivery {
        Delivery::printed(Format::Csv, self.inputs.used_files()).forced(force)
    }

    /// Asks a question whose work is counted in `noun`s, and notes whether it was cut short.
    pub fn ask<T>(
        &mut self,
        noun: &'static str,
        question: impl FnOnce() -> midnight_sim::Result<T>,
    ) -> Result<T> {
        progress::count_in(noun);
        let answer = match question() {
            Ok(answer) => answer,
            Err(error) if progress::has_begun() => {
                return Err(Failure::Failed(Cause::Engine(error)));
            }
            Err(error) => return Err(Failure::Refused(Cause::Engine(error))),
        };
        self.record.stopped_after = progress::stopped_after();
        if let Some(done) = self.record.stopped_after {
            note(&format!("Stopped early, after {}.", counted(done, noun)));
        }
        Ok(answer)
    }

    /// The same for a question that hands over its turns for `--raw`. A fault in writing them stops
    /// the run, whose results still count.
    pub fn ask_logged<T>(
        &mut self,
        noun: &'static str,
        path: &Path,
        delivery: &mut Delivery,
        question: impl FnOnce(RawRows<'_>) -> midnight_sim::Result<T>,
    ) -> Result<T> {
        let mut file = delivery.open_rows("--raw", OutputKind::Raw, path)?;
        let mut written = Ok(());
        let mut write_rows = |rows: &[u8]| {
            written = file.append(|out| out.write_all(rows));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let answer = self.ask(noun, || question(&mut write_rows))?;
        if let Err(fault) = written.and_then(|()| file.finish(true)) {
            self.record.stopped_after = Some(progress::done());
            delivery.hold_fault(fault);
        }
        Ok(answer)
    }

    /// Prints the report of a command that writes no files.
    pub fn print(
        &mut self,
        report: Report<'_>,
        settings: &impl Serialize,
        printing: &Printing,
    ) -> Result<()> {
        let printing = self.repeat.as_ref().map_or(printing, |repeat| &repeat.output.printing);
        let delivery = Delivery::printed(printing.format, self.inputs.used_files());
        self.deliver(report, settings, delivery)
    }

    /// Completes the record of the run with the command's `settings`, and hands the report over.
    pub fn deliver(
        &mut self,
        report: Report<'_>,
        settings: &impl Serialize,
        delivery: Delivery,
    ) -> Result<()> {
        if let Ok(Value::Object(settings)) = serde_json::to_value(settings) {
            self.record.settings = settings;
        }
        self.record.set_rules(&self.inputs.rules);
        self.record.strategies = self.inputs.sources().to_vec();
        self.record.seconds = self.started.elapsed().as_millis() as f64 / 1000.0;
        let drawn_seed = if self.shared.seed.is_none() { self.record.seed } else { None };
        delivery.send(report, &self.record, drawn_seed)?;
        if signals::has_come() { Err(Failure::Interrupted) } else { Ok(()) }
    }
}
