//! `race`: play races to a total.

use midnight_sim::Races;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::count::count;
use crate::cli::flags::games::Games;
use crate::cli::flags::output::Output;
use crate::cli::flags::playing::Rolling;
use crate::cli::help;
use crate::cli::progress;
use crate::cli::settings::Exactness;
use crate::failure::Result;
use crate::report::{ReportKind, commands};

/// Play races to 100
///
/// The first to the goal wins. With equal_turns = true in the rules the round is finished, the
/// highest total wins, and --ties settles level ones.
#[derive(clap::Args)]
#[command(after_help = help::examples(help::RACE), after_long_help = help::RACE)]
pub(in crate::cli) struct Race {
    #[command(flatten)]
    games: Games,
    /// The total that wins, up to 10,000 [default: 100]
    #[arg(long, value_name = "N", value_parser = count)]
    to: Option<u64>,
    #[command(flatten)]
    rolling: Rolling,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    exactness: Exactness,
    games: u64,
    players: usize,
    to: u32,
    /// Null unless totals can end level.
    ties: Option<String>,
}

impl Race {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        context.inputs.race_to(self.to)?;
        let rules = context.inputs.rules.clone();
        let players = self.games.players(&mut context.inputs)?;
        let seed = context.seed_unless(self.rolling.exact);
        let races = Races::new(rules.clone()).seed(seed).watch(progress::watch());
        let races = if self.rolling.exact {
            races.exact_only()
        } else {
            let games = self.games.count(races.affordable_games(&players)?, context);
            races.games(games)
        };

        let strategies = &self.games.seats.strategies;
        let mut delivery = context.open(ReportKind::Race, &self.output, strategies)?;
        let results = match &self.rolling.raw {
            Some(path) => context
                .ask_logged("game", path, &mut delivery, |log| races.run_logged(&players, log))?,
            None => context.ask("game", || races.run(&players))?,
        };

        let settings = Settings {
            exactness: Exactness::noted(self.rolling.exact, results.why_not_exact.as_ref()),
            games: results.games,
            players: players.len(),
            to: rules.race_to(),
            ties: commands::race_ties(&rules).map(|ties| ties.to_string()),
        };
        let report = commands::race(&rules, &players, &results, seed);
        context.deliver(report, &settings, delivery)
    }
}
