//! `tournament`: play every pair.

use midnight_sim::Tournament;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::count::count;
use crate::cli::flags::output::Output;
use crate::cli::help;
use crate::cli::progress;
use crate::cli::settings::Exactness;
use crate::failure::Result;
use crate::report::{ReportKind, commands};

/// Play every pair of strategies in both orders, and rank them
#[derive(clap::Args)]
#[command(after_help = help::examples(help::TOURNAMENT), after_long_help = help::TOURNAMENT)]
pub(in crate::cli) struct AllPairs {
    /// 2 to 64 names or files, each with an optional label, parameters or ranges:
    /// bot=house:nerve=0..5
    #[arg(required = true, value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Rounds for each pair in each order
    #[arg(long, value_name = "N", value_parser = count, default_value = "100k")]
    rounds: u64,
    /// Roll no dice, and give only the exact figures
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Settings {
    #[serde(flatten)]
    exactness: Exactness,
    rounds: u64,
    ties: String,
}

impl AllPairs {
    pub fn run(&self, context: &mut Context) -> Result<()> {
        let rules = context.inputs.rules.clone();
        let field = context.inputs.field(&self.strategies)?;
        let seed = context.seed_unless(self.exact);
        let tournament = Tournament::new(rules.clone()).seed(seed).watch(progress::watch());
        let tournament =
            if self.exact { tournament.exact_only() } else { tournament.rounds(self.rounds) };

        let delivery = context.open(ReportKind::Tournament, &self.output, &self.strategies)?;
        let results = context.ask("round", || tournament.run(&field.players))?;

        let settings = Settings {
            exactness: Exactness::noted(self.exact, None),
            rounds: results.rounds,
            ties: results.ties.to_string(),
        };
        let report = commands::tournament(&rules, &field, &results, seed);
        context.deliver(report, &settings, delivery)
    }
}
