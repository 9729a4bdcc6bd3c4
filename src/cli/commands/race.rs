use crate::analysis::race::Race;
use crate::cli::count::{count, to_play};
use crate::cli::flags::{Output, Seats};
use crate::cli::{Context, Failure};
use crate::report::commands;

/// Play races to 100
#[derive(clap::Args)]
#[command(after_help = "Examples:
  midnight-sim race chase greedy
  midnight-sim race optimal best-mean --to 50")]
pub(in crate::cli) struct Races {
    #[command(flatten)]
    seats: Seats,
    /// Games to play
    #[arg(long, value_name = "N", value_parser = count, default_value = "100k")]
    games: u64,
    /// The total that wins, up to 10,000 [default: 100]
    #[arg(long, value_name = "N", value_parser = count)]
    to: Option<u64>,
    /// Roll no dice, and give only the exact figures
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
}

impl Races {
    pub fn run(&self, context: &mut Context) -> Result<(), Failure> {
        let games = to_play(self.games, self.exact, "game")?;
        context.race_to(self.to)?;
        let players = self.seats.players(context)?;
        let race = Race::new(&context.rules, &players, games, context.watch())?;
        let delivery = context.open_for_game(
            &self.output,
            &self.seats.strategies,
            race.why_not_exact(),
            self.exact,
        )?;
        let results = context.run("game", |control| race.run(control))?;
        context.set("games", results.games);
        context.set("players", players.len());
        context.set("to", context.rules.race_to());
        context.deliver(&commands::race(&race, &results, context.seed()), delivery)
    }
}
