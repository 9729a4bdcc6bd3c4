//! The command line: each command reads its flags, calls the engine, and hands over one report.

mod arguments;
mod commands;
mod confirm;
mod context;
mod count;
mod delivery;

mod flags;
mod log_rows;
pub mod progress;
mod replacing;
mod settings;
mod signals;
mod used_files;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use context::Context;
use flags::Shared;

use crate::failure::{self, Failure};
use crate::report::screen::printable_lines;

/// Simulate, solve and tune strategies for the dice game Midnight (1-4-24).
#[derive(Parser)]
#[command(name = "midnight-sim", version, max_term_width = 80)]
#[command(after_help = "Example:\n  midnight-sim compare greedy target-aware --turns 10M")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let (cli, arguments) = arguments::parse(std::env::args_os()).unwrap_or_else(|error| {
        // clap quotes the words that it refuses, and strips only escape sequences from them.
        let text = error.to_string();
        if printable_lines(&text) == text {
            error.exit();
        }
        failure::note(printable_lines(&text).trim_end());
        std::process::exit(error.exit_code())
    });
    let run = || {
        cli.shared.start_threads()?;
        cli.command.run(&mut Context::new(&cli.shared, arguments)?)
    };
    let ended = run();
    progress::finish();
    let status = ended.map_or_else(Failure::report, |()| ExitCode::SUCCESS);
    signals::pass_on();
    status
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_well_formed_and_shows_an_example() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let example = format!("midnight-sim {}", command.get_name());
            assert!(
                command.get_after_help().is_some_and(|help| help.to_string().contains(&example)),
                "{example}"
            );
        }
    }
}
