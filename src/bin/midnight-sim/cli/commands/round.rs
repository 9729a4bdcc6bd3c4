//! `round`: play rounds for a pot.

use midnight_sim::Rounds;
use serde::Serialize;

use crate::cli::Context;
use crate::cli::count::count;
use crate::cli::flags::{Output, Rolling, Seats};
use crate::cli::settings::Exactness;
use crate::failure::Result;
use crate::report::{ReportKind, commands};

/// Play rounds for a pot at a table of 2 to 1,000 seats
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim round greedy chase target-aware
  midnight-sim round chase optimal --players 6 --rotate --ties split")]
pub(in crate::cli) struct Round {
    #[command(flatten)]
    seats: Seats,
    /// Rounds to play
    #[arg(long, value_name = "N", value_parser = count, default_value = "1M")]
    rounds: u64,
    /// Move everybody on one seat each round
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
    rounds: u64,
    players: usize,
    rotate: bool,
    ties: String,
}

impl Round {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let (players, seed) =
            (self.seats.players(context)?, context.seed_unless(self.rolling.exact));
        let rounds = Rounds::new(context.rules.clone())
            .rotate(self.rotate)
            .seed(seed)
            .watch(context.watch());
        let rounds =
            if self.rolling.exact { rounds.exact_only() } else { rounds.rounds(self.rounds) };
        let mut delivery = context.open(ReportKind::Round, &self.output, &self.seats.strategies)?;
        let results = match &self.rolling.raw {
            Some(path) => context
                .ask_logged("round", path, &mut delivery, |log| rounds.run_logged(&players, log))?,
            None => context.ask("round", || rounds.run(&players))?,
        };
        let settings = Settings {
            exactness: Exactness::noted(self.rolling.exact, results.why_not_exact.as_ref()),
            rounds: results.rounds,
            players: players.len(),
            rotate: self.rotate,
            ties: results.ties.to_string(),
        };
        let rules = &context.rules.clone();
        let report = commands::round(
            commands::Played { rules, players: &players, rotate: self.rotate, results: &results },
            seed,
        );
        context.deliver(&report, &settings, delivery)
    }
}
