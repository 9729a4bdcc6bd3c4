use crate::analysis::AnyStrategy;
use crate::analysis::export::export;
use crate::cli::failure::{note, print};
use crate::cli::flags::Company;
use crate::cli::{Context, Failure};
use crate::words::printable;

/// Print a strategy as a CSV decision table
///
/// The table flags matter to optimal, which by default plays to win in the last seat, after one
/// chase, with ties split.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim export target-aware > bot.csv
  midnight-sim export optimal --against greedy --seat 1 > first.csv")]
pub(in crate::cli) struct Export {
    /// A name or file, with optional parameters
    strategy: String,
    #[command(flatten)]
    company: Company,
}

impl Export {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let (player, table) = (context.player(&self.strategy)?, self.company.table(context)?);
        let (place, exported) =
            (printable(&table.to_string()), export(&player, table, context.watch())?);
        print(&exported.csv)?;
        if matches!(player.strategy, AnyStrategy::Optimal) {
            note(&format!("This is best play {place}. It takes one player to hold the lead."));
        } else if !exported.complete {
            note(&format!("This covers only the positions that come up {place}."));
        }
        Ok(())
    }
}
