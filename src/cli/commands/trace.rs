use crate::analysis::trace::trace;
use crate::cli::count::{count, to_play};
use crate::cli::flags::{Facing, Printing};
use crate::cli::{Context, Failure};
use crate::report::commands;

/// Show one turn of a comparison, roll by roll
#[derive(clap::Args)]
#[command(after_help = "Example:\n  midnight-sim trace target-aware --seed 7 --turn 42")]
pub(in crate::cli) struct Trace {
    /// A name or file, with optional parameters
    strategy: String,
    /// Which turn, from 1
    #[arg(long, value_name = "K", value_parser = count, default_value = "1")]
    turn: u64,
    #[command(flatten)]
    facing: Facing,
    #[command(flatten)]
    printing: Printing,
}

impl Trace {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let turn = to_play(self.turn, false, "turn")?;
        let (player, targets) = (context.player(&self.strategy)?, self.facing.targets(context)?);
        let dealer = context.dealer();
        let traced = trace(&context.rules, &player, &targets, dealer, turn, context.watch())?;
        context.set("turn", turn);
        context.print(
            &commands::trace(&player, &context.rules, &traced, turn, dealer.seed),
            &self.printing,
        )
    }
}
