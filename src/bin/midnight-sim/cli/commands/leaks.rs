//! `leaks`: show where a strategy falls short.

use midnight_sim::Audit;
use serde::Serialize;

use crate::cli::console::note;
use crate::cli::context::Context;
use crate::cli::count::count;
use crate::cli::flags::game::GameFlags;
use crate::cli::flags::output::{Format, Printing};
use crate::cli::flags::table::Company;
use crate::cli::help;
use crate::cli::progress;
use crate::cli::settings::TableSettings;
use crate::failure::Result;
use crate::report::commands;

/// Show where a strategy falls short of best play
///
/// By default it plays to win in the last seat, after one chase, with ties split. A race or a
/// match of two is exact. With more players, games are sampled and the values are planner's.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::LEAKS), after_long_help = help::LEAKS)]
pub(in crate::cli) struct Leaks {
    /// A name or file, with optional parameters
    strategy: String,
    /// Explain the gap to this strategy, instead of to best play
    ///
    /// The costs may then have either sign, and add up to its result less the first strategy's.
    #[arg(long, value_name = "STRATEGY")]
    versus: Option<String>,
    #[command(flatten)]
    company: Company,
    /// Play every seat in turn
    #[arg(long, conflicts_with_all = ["race", "to"], help_heading = "The table")]
    rotate: bool,
    #[command(flatten)]
    game: GameFlags,
    /// Games to sample in a race or match of three or more [default: enough for 10,000 turns]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    table: TableSettings,
    /// Whose chances the keeps are valued by.
    values: String,
    /// How many were sampled, if the leaks are not exact.
    games: Option<u64>,
}

impl Leaks {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let player = context.inputs.player(&self.strategy)?;
        let mut table = self.company.table_in(&self.game, &mut context.inputs)?;
        table.rotate = self.rotate;
        let versus = context.inputs.optional_player(self.versus.as_deref())?;

        let mut audit = Audit::new(table.clone()).watch(progress::watch());
        if let Some(other) = &versus {
            audit = audit.versus(other.clone());
        }
        if let Some(games) = self.games {
            audit = audit.games(games);
        }
        if audit.samples() {
            audit = audit.seed(context.seed());
        }
        let leaks = audit.run(&player)?;

        let values = match (&leaks.sample, &versus) {
            (Some(_), _) => "planner",
            (None, Some(other)) => other.label(),
            (None, None) => "optimal",
        };
        let games = leaks.sample.map(|sample| sample.games);
        if let Some(games) = games
            && self.printing.format != Format::Table
        {
            note(&commands::how_leaks_were_sampled(games));
        }
        let settings = Settings { table: (&table).into(), values: values.to_owned(), games };
        let report = commands::leaks(&player, versus.as_ref(), &table, &leaks);
        context.print(report, &settings, &self.printing)
    }
}
