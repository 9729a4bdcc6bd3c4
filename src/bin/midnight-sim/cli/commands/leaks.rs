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
  midnight-sim leaks greedy --versus target-aware
  midnight-sim leaks chase --for score --against none --format csv")]
pub(in crate::cli) struct Leaks {
    /// A name or file, with optional parameters
    strategy: String,
    /// Explain the gap to this strategy, instead of to best play
    #[arg(long, value_name = "STRATEGY")]
    versus: Option<String>,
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
        let versus = self.versus.as_deref().map(|other| context.player(other)).transpose()?;
        let audit = Audit::new(table.clone()).watch(context.watch());
        let found = versus.clone().into_iter().fold(audit, Audit::versus).run(&player)?;
        context.print(
            &commands::leaks(&player, versus.as_ref(), &table, &found),
            &TableSettings::from(&table),
            &self.printing,
        )
    }
}
