//! `judge`: give one strategy's exact result.

use midnight_sim::Judging;

use crate::cli::context::Context;
use crate::cli::flags::output::Printing;
use crate::cli::flags::table::{TableFlags, at_each};
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::failure::Result;
use crate::report::commands;

/// Give a strategy's exact result at any table that tune and distill take
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim judge house --race --players 2..4
  midnight-sim judge veteran --for net --against regulars --players 3..5 --seat 1")]
pub(in crate::cli) struct Judge {
    /// A name or file, with optional parameters
    strategy: String,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    printing: Printing,
}

impl Judge {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let player = context.inputs.player(&self.strategy)?;
        let tables = self.table.tables(&mut context.inputs)?;

        let judging = at_each(&tables, Judging::new, Judging::also_at).watch(progress::watch());
        let results = judging.run(&player)?;

        let report = commands::judge(&player, &tables, &results);
        context.print(&report, &TableSettings::from(&tables), &self.printing)
    }
}
