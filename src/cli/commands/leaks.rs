use crate::analysis::Table;
use crate::analysis::leaks::leaks;
use crate::cli::flags::{Company, Printing};
use crate::cli::{Context, Failure};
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
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let (player, table) = (context.player(&self.strategy)?, self.company.table(context)?);
        let table = Table { rotate: self.rotate, ..table };
        let found = leaks(&player, table.clone(), context.watch())?;
        context.set_table(&table);
        context.print(&commands::leaks(&player, &table, &found), &self.printing)
    }
}
