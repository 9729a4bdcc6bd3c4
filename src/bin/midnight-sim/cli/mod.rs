//! The command line: each command reads its flags, asks the library, and hands over one report.
//!
//! `flags` turn what was typed into the library's types, loading rules and strategies through
//! `inputs`. A command's `context` keeps the record of the run, and `delivery` sends out its
//! results. `help` has each command's examples and fine print.

mod arguments;
mod commands;
mod confirm;
mod console;
mod context;
mod count;
mod delivery;
mod exit;
mod flags;
mod help;
mod inputs;
mod log_rows;
mod progress;
mod replacing;
mod settings;
mod signals;
mod used_files;

use std::process::ExitCode;

use arguments::Parsed;
use commands::Cli;
use context::Context;

use crate::failure::Result;

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let parsed = match arguments::parse(std::env::args_os()) {
        Ok(parsed) => parsed,
        Err(error) => exit::on_usage(&error),
    };
    let outcome = run(parsed);
    console::remove_bar();
    let status = match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => exit::explain(failure),
    };
    signals::pass_on();
    status
}

fn run(parsed: Parsed<Cli>) -> Result<()> {
    let Parsed { cli, recorded } = parsed;
    // This changes the environment, so it must come before any other thread.
    cli.shared.start_threads()?;
    progress::show();
    let mut context = Context::new(&cli.shared, recorded)?;
    cli.command.run(&mut context)
}
