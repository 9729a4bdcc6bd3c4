use crate::analysis::round::RoundPlan;
use crate::cli::count::{count, to_play};
use crate::cli::flags::{Output, Seats};
use crate::cli::{Context, Failure};
use crate::report::commands;

/// Play rounds for a pot at a table of 2 to 1,000 seats
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim round greedy chase target-aware
  midnight-sim round chase optimal --players 6 --rotate --ties split")]
pub(in crate::cli) struct Rounds {
    #[command(flatten)]
    seats: Seats,
    /// Rounds to play
    #[arg(long, value_name = "N", value_parser = count, default_value = "1M")]
    rounds: u64,
    /// Move everybody on one seat each round
    #[arg(long)]
    rotate: bool,
    /// Roll no dice, and give only the exact figures
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
}

impl Rounds {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let rounds = to_play(self.rounds, self.exact, "round")?;
        let players = self.seats.players(context)?;
        let round = RoundPlan::new(&context.rules, &players, self.rotate, rounds, context.watch())?;
        let delivery = context.open_for_game(
            &self.output,
            &self.seats.strategies,
            round.why_not_exact(),
            self.exact,
        )?;
        let results = context.run("round", |control| round.run(control))?;
        context.set("rounds", results.rounds);
        context.set("players", players.len());
        context.set("rotate", self.rotate);
        context.set("ties", round.game.ties.name());
        context.deliver(&commands::round(&round, &results, context.seed()), delivery)
    }
}
