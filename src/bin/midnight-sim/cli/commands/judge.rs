//! `judge`: give one strategy's result.

use midnight_sim::{Cup, Judging};

use crate::cli::context::Context;
use crate::cli::flags::output::Printing;
use crate::cli::flags::search::Simulated;
use crate::cli::flags::table::{TableFlags, at_each};
use crate::cli::help;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::failure::Result;
use crate::report::commands;

/// Give a strategy's result at any table that tune and distill take
///
/// By default it plays to win in the last seat, after one chase, with ties split. The result is
/// exact, except in a race or match that cannot be solved.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::JUDGE), after_long_help = help::JUDGE)]
pub(in crate::cli) struct Judge {
    /// A name or file, with optional parameters
    strategy: String,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    simulated: Simulated,
    #[command(flatten)]
    printing: Printing,
}

impl Judge {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let player = context.inputs.player(&self.strategy)?;
        let tables = self.table.tables(&mut context.inputs)?;

        let seed = context.given_seed().unwrap_or_else(Cup::fresh_seed);
        let mut judging =
            at_each(&tables, Judging::new, Judging::also_at).seed(seed).watch(progress::watch());
        if let Some(games) = self.simulated.games {
            judging = judging.games(games);
        }
        let results = judging.run(&player)?;
        if results.iter().any(commands::has_simulated_figure) {
            context.record_seed(seed);
        }

        let report = commands::judge(&player, &tables, &results, seed);
        context.print(report, &TableSettings::from(&tables), &self.printing)
    }
}
