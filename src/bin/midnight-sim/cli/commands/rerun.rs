//! `rerun`: repeat a stored run.

use std::path::PathBuf;

use super::Command;
use crate::cli::flags::Output;
use crate::cli::{Cli, Context, arguments};
use crate::failure::{Failure, Result};
use crate::report::RunRecord;

/// Repeat a stored run, from the strategies and rules recorded in it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  midnight-sim rerun reports/example/run.json")]
pub(in crate::cli) struct Rerun {
    /// A report's run.json, or its folder
    #[arg(value_name = "RUN")]
    path: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Rerun {
    pub fn run(&self, context: &Context) -> Result<()> {
        let shared = &context.shared;
        if shared.seed.is_some() || shared.rules.is_some() || shared.ties.is_some() {
            let problem = "a stored run has its own seed, rules and ties";
            return Err(Failure::refused(problem, "leave those flags out, or start a new run"));
        }
        let stored = RunRecord::read(&self.path)?;
        // Going through the canonical form drops any flag that would write a file.
        let (_, arguments) = self.parse(&stored.arguments)?;
        let (cli, _) = self.parse(&arguments)?;
        if matches!(cli.command, Command::Rerun(_)) {
            return Err(self.damaged("it repeats another run"));
        }
        if matches!(cli.command, Command::Play(_)) {
            return Err(self.damaged("`play` stores no runs"));
        }
        let stored = (RunRecord::file_at(&self.path), stored);
        cli.command.run(&mut Context::repeating(stored, &cli.shared, arguments, &self.output)?)
    }

    fn parse(&self, arguments: &[String]) -> Result<(Cli, Vec<String>)> {
        let words = ["midnight-sim"].into_iter().chain(arguments.iter().map(String::as_str));
        arguments::parse(words)
            .map_err(|error| self.damaged(error.to_string().lines().next().unwrap_or_default()))
    }

    fn damaged(&self, why: &str) -> Failure {
        let problem = format!(
            "the command in {} cannot be run: {}",
            self.path.display(),
            why.trim_start_matches("error: ")
        );
        Failure::refused(
            problem,
            "use an unedited run.json, or upgrade midnight-sim if a later version wrote it",
        )
    }
}
