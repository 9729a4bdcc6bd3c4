use crate::analysis::compare::check_strategies;
use crate::analysis::tournament::Tournament;
use crate::cli::count::{count, to_play};
use crate::cli::flags::Output;
use crate::cli::{Context, Failure};
use crate::report::commands;

/// Play every pair of strategies in both orders, and rank them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  midnight-sim tournament greedy chase target-aware best-mean optimal"
)]
pub(in crate::cli) struct AllPairs {
    /// 2 to 64 names or files, each with optional parameters: house:gamble_at=21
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

impl AllPairs {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let rounds = to_play(self.rounds, self.exact, "round")?;
        check_strategies(self.strategies.len(), 2)?;
        let players = context.players(&self.strategies, self.strategies.len())?;
        let tournament = Tournament::new(&context.rules, &players, rounds, context.watch())?;
        let delivery = context.open_for_game(&self.output, &self.strategies, None, self.exact)?;
        let standings = context.run("round", |control| tournament.run(control))?;
        context.set("rounds", standings.rounds);
        context.set("ties", tournament.ties.name());
        context.deliver(
            &commands::tournament(&tournament, &context.rules, &standings, context.seed()),
            delivery,
        )
    }
}
