//! `trace`: show one turn.

use serde::Serialize;

use crate::cli::Context;
use crate::cli::count::count;
use crate::cli::flags::{Facing, Printing};
use crate::failure::Result;
use crate::report::commands;

/// Show one turn of a comparison, roll by roll
#[derive(clap::Args)]
#[command(after_help = "Example:\n  midnight-sim trace target-aware --seed 7 --turn 42")]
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
        let (player, faced) = (context.player(&self.strategy)?, self.facing.faced(context)?);
        let (turn, seed) = (self.turn, context.seed());
        let traced = faced.comparison(context).seed(seed).trace(&player, turn)?;
        let report = commands::trace(&player, &context.rules, &traced, turn, seed);
        context.print(&report, &Settings { turn }, &self.printing)
    }
}
