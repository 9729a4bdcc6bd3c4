//! The flags that `race` and `match` share: who plays, and how many games.

use clap::Args;
use midnight_sim::Player;

use super::playing::Seats;
use crate::cli::console::note;
use crate::cli::context::Context;
use crate::cli::count::{count, small_count};
use crate::cli::inputs::Inputs;
use crate::failure::Result;
use crate::words::counted;

const USUAL_GAMES: u64 = 100_000;

#[derive(Args)]
pub struct Games {
    #[command(flatten)]
    pub seats: Seats,
    /// Repeat the strategies to fill this many seats, up to 1,000
    #[arg(long, value_name = "N", value_parser = small_count)]
    players: Option<usize>,
    /// Games to play [default: 100k; fewer where planner is slow]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
}

impl Games {
    pub fn players(&self, inputs: &mut Inputs) -> Result<Vec<Player>> {
        self.seats.players(self.players, &[], inputs)
    }

    /// How many games to play. A default that is not the usual one is recorded, so that no later
    /// release can change a stored run.
    pub fn count(&self, affordable: u64, context: &mut Context) -> u64 {
        if let Some(games) = self.games {
            return games;
        }
        if affordable < USUAL_GAMES {
            context.record_flags(&["--games", &affordable.to_string()]);
            note(&format!(
                "planner works out each of its turns here, so the default is {}. --games changes it.",
                counted(affordable, "game")
            ));
        }
        affordable
    }
}
