//! `trace`: show one turn.

use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::count::count;
use crate::cli::flags::facing::{Facing, comparison};
use crate::cli::flags::output::Printing;
use crate::cli::help;
use crate::failure::Result;
use crate::report::commands;

/// Show one turn of a comparison, roll by roll
#[derive(clap::Args)]
#[command(after_help = help::examples(help::TRACE), after_long_help = help::TRACE)]
pub(in crate::cli) struct Trace {
    /// A name or file, with optional parameters
    strategy: String,
    /// Which turn, from 1
    #[arg(long, value_name = "K", value_parser = count, default_value = "1")]
    turn: u64,
    #[command(flatten)]
    facing: Facing,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Serialize)]
struct Settings {
    turn: u64,
}

impl Trace {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let rules = context.inputs.rules.clone();
        let player = context.inputs.player(&self.strategy)?;
        let targets = self.facing.targets(&mut context.inputs)?;
        let seed = context.seed();

        let traced = comparison(&rules, &targets, seed).trace(&player, self.turn)?;

        let report = commands::trace(&player, &rules, &traced, self.turn, seed);
        context.print(report, &Settings { turn: self.turn }, &self.printing)
    }
}
