//! `match`: play matches of some rounds, for the best total.

use midnight_sim::Matches;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::flags::game::rounds;
use crate::cli::flags::games::Games;
use crate::cli::flags::output::Output;
use crate::cli::flags::playing::Rolling;
use crate::cli::help;
use crate::cli::progress;
use crate::cli::settings::Exactness;
use crate::failure::Result;
use crate::report::ReportKind;
use crate::report::commands::{self, PlayedMatches};

/// Play matches: a few turns each, for the best total
#[derive(clap::Args)]
#[command(after_help = help::examples(help::MATCH), after_long_help = help::MATCH)]
pub(in crate::cli) struct Match {
    #[command(flatten)]
    games: Games,
    /// The turns that each player has in a game, up to 100
    #[arg(long, value_name = "N", value_parser = rounds, default_value = "3")]
    rounds: u32,
    /// Move everybody on one seat each game
    #[arg(long)]
    rotate: bool,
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
    rounds: u32,
    rotate: bool,
    ties: String,
}

impl Match {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let rules = context.inputs.rules.clone();
        let players = self.games.players(&mut context.inputs)?;
        let seed = context.seed_unless(self.rolling.exact);
        let matches = Matches::new(rules.clone())
            .rounds(self.rounds)
            .rotate(self.rotate)
            .seed(seed)
            .watch(progress::watch());
        let matches = if self.rolling.exact {
            matches.exact_only()
        } else {
            let games = self.games.count(matches.affordable_games(&players)?, context);
            matches.games(games)
        };

        let strategies = &self.games.seats.strategies;
        let mut delivery = context.open(ReportKind::Match, &self.output, strategies)?;
        let results = match &self.rolling.raw {
            Some(path) => context
                .ask_logged("game", path, &mut delivery, |log| matches.run_logged(&players, log))?,
            None => context.ask("game", || matches.run(&players))?,
        };

        let settings = Settings {
            exactness: Exactness::noted(self.rolling.exact, results.why_not_exact.as_ref()),
            games: results.games,
            players: players.len(),
            rounds: self.rounds,
            rotate: self.rotate,
            ties: commands::contest_ties(&rules).to_string(),
        };
        let played = PlayedMatches {
            rules: &rules,
            players: &players,
            rounds: self.rounds,
            rotate: self.rotate,
            results: &results,
        };
        context.deliver(commands::matches(played, seed), &settings, delivery)
    }
}
