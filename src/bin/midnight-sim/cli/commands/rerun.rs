//! `rerun`: repeat a stored run.

use std::path::PathBuf;

use clap::Parser;

use crate::cli::arguments::{self, Parsed};
use crate::cli::context::StoredRun;
use crate::cli::flags::output::Output;
use crate::cli::flags::shared::Shared;
use crate::cli::help;
use crate::failure::{Failure, Result};
use crate::report::RunRecord;

/// Repeat a stored run, from the strategies and rules recorded in it
#[derive(clap::Args)]
#[command(after_help = help::examples(help::RERUN), after_long_help = help::RERUN)]
pub(in crate::cli) struct Rerun {
    /// A report's run.json, or its folder
    #[arg(value_name = "RUN")]
    path: PathBuf,
    #[command(flatten)]
    pub output: Output,
}

impl Rerun {
    pub fn read(&self, shared: &Shared) -> Result<StoredRun> {
        shared.check_unused_by_stored_runs()?;
        let record = RunRecord::read(&self.path)?;
        Ok(StoredRun { path: RunRecord::file_at(&self.path), record })
    }

    /// The stored command line. Going through the recorded form drops any flag that would write a
    /// file.
    pub fn parse<Cli: Parser>(&self, stored: &StoredRun) -> Result<Parsed<Cli>> {
        let recorded = self.parse_words::<Cli>(&stored.record.arguments)?.recorded;
        let cli = self.parse_words(&recorded)?.cli;
        Ok(Parsed { cli, recorded })
    }

    fn parse_words<Cli: Parser>(&self, arguments: &[String]) -> Result<Parsed<Cli>> {
        let words = ["midnight-sim"].into_iter().chain(arguments.iter().map(String::as_str));
        arguments::parse(words).map_err(|error| {
            let message = error.to_string();
            let first_line = message.lines().next().unwrap_or_default();
            self.damaged(first_line.trim_start_matches("error: "))
        })
    }

    pub fn damaged(&self, why: &str) -> Failure {
        Failure::refused(
            format!("the command in {} cannot be run: {why}", self.path.display()),
            "use an unedited run.json, or upgrade midnight-sim if a later version wrote it",
        )
    }
}
