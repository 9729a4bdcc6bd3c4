//! `leaks`: show where a strategy falls short.

use midnight_sim::Audit;

use crate::cli::Context;
use crate::cli::flags::{Company, Printing};
use crate::cli::settings::TableSettings;
use crate::failure::Result;
use crate::report::commands;

/// Show where a strategy falls short of best play
///
/// By default it plays to win in the last seat, after one chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim leaks greedy
  midnight-sim leaks chase --for score --against none --format csv")]
pub(in crate::cli) struct Leaks {
    /// A name or file, with optional parameters
    strategy: String,
    #[command(flatten)]
    company: Company,
    /// Play every seat in turn
    #[arg(long, help_heading = "The table")]
    rotate: bool,
    #[command(flatten)]
    printing: Printing,
}

impl Leaks {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let (player, mut table) = (context.player(&self.strategy)?, self.company.table(context)?);
        table.rotate = self.rotate;
        let found = Audit::new(table.clone()).watch(context.watch()).run(&player)?;
        context.print(
            &commands::leaks(&player, &table, &found),
            &TableSettings::from(&table),
            &self.printing,
        )
    }
}
