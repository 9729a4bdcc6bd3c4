//! The flags of the commands that play many turns or games: who plays, and whether dice are rolled.

use std::path::PathBuf;

use clap::Args;
use midnight_sim::{Player, Round, Rules};

use crate::cli::inputs::{Inputs, numbered};
use crate::failure::{Failure, Result};

/// How a game is played: with dice, and perhaps a log of them, or without.
#[derive(Args)]
pub struct Rolling {
    /// Roll no dice, and give only the exact figures
    #[arg(long)]
    pub exact: bool,
    /// Also write every turn to this CSV file, or with - to standard output
    #[arg(long, value_name = "FILE", conflicts_with = "exact", help_heading = "Output")]
    pub raw: Option<PathBuf>,
}

/// Who plays in a whole game.
#[derive(Args)]
pub struct Seats {
    /// Names or files, in seat order, each with optional parameters: house:gamble_at=21
    #[arg(required = true, value_name = "STRATEGY")]
    pub strategies: Vec<String>,
}

impl Seats {
    /// The strategies repeated to fill the seats, or else seated last after the repeated `others`.
    pub fn players(
        &self,
        seats: Option<usize>,
        others: &[String],
        inputs: &mut Inputs,
    ) -> Result<Vec<Player>> {
        let named = self.strategies.len();
        let seats = seats.unwrap_or(named + others.len());
        check_seats(seats)?;
        if seats < named {
            return Err(Failure::refused(
                format!("{named} strategies do not fit into {seats} seats"),
                "raise --players, or leave it out",
            ));
        }
        let mut players = inputs.players(&self.strategies)?;
        let others = inputs.players(others)?;
        if others.is_empty() {
            return Ok(numbered(repeated(&players, seats)));
        }
        // The named strategies are numbered first, so that they keep their plain labels.
        players.extend(repeated(&others, seats - named));
        let mut players = numbered(players);
        players.rotate_left(named);
        Ok(players)
    }
}

/// Refuses too few seats or too many, before they are filled.
pub fn check_seats(seats: usize) -> Result<()> {
    Round::new(&Rules::default(), seats)?;
    Ok(())
}

/// The players over and over, until they fill this many seats.
pub fn repeated(players: &[Player], seats: usize) -> Vec<Player> {
    players.iter().cycle().take(seats).cloned().collect()
}
