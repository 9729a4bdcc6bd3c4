//! `leaks`: show where a strategy falls short.

use midnight_sim::Audit;

use crate::cli::context::Context;
use crate::cli::flags::output::Printing;
use crate::cli::flags::table::Company;
use crate::cli::progress;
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
        let player = context.inputs.player(&self.strategy)?;
        let mut table = self.company.table(&mut context.inputs)?;
        table.rotate = self.rotate;
        let versus = context.inputs.optional_player(self.versus.as_deref())?;

        let mut audit = Audit::new(table.clone()).watch(progress::watch());
        if let Some(other) = &versus {
            audit = audit.versus(other.clone());
        }
        let leaks = audit.run(&player)?;

        let report = commands::leaks(&player, versus.as_ref(), &table, &leaks);
        context.print(&report, &TableSettings::from(&table), &self.printing)
    }
}
