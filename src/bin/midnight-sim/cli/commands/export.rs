//! `export`: write a strategy out for other programs.

use midnight_sim::Player;

use crate::cli::Context;
use crate::cli::flags::Company;
use crate::failure::Result;
use crate::failure::{note, print};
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
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let (player, table) = (context.player(&self.strategy)?, self.company.table(context)?);
        let place = printable(&table.to_string());
        let exported = midnight_sim::Export::new(table).watch(context.watch()).run(&player)?;
        print(&exported.text)?;
        if player.plays_like(&Player::optimal()) {
            note(&format!("This is best play {place}. It takes one player to hold the lead."));
        } else if !exported.complete {
            note(&format!("This covers only the positions that come up {place}."));
        }
        Ok(())
    }
}
