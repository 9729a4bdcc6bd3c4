//! Which game is played at a table. The commands ask this, and not the table.

use clap::Args;
use midnight_sim::{Goal, Table};

use crate::cli::arguments::flag;
use crate::cli::count::count;
use crate::cli::inputs::Inputs;
use crate::failure::Result;

#[derive(Args)]
pub struct GameFlags {
    /// Play a race instead of a round
    #[arg(long, help_heading = "The table")]
    race: bool,
    /// The total that wins the race [default: 100]
    #[arg(long, value_name = "N", requires = "race")]
    #[arg(value_parser = count, help_heading = "The table")]
    to: Option<u64>,
}

impl GameFlags {
    /// The game that the flags choose. Its settings become part of the rules.
    pub fn choose(&self, inputs: &mut Inputs) -> Result<GameKind> {
        inputs.race_to(self.to)?;
        Ok(if self.race { GameKind::Race } else { GameKind::Round })
    }

    /// The same flags again, for another command.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.race {
            words.push("--race".to_owned());
        }
        if let Some(goal) = self.to {
            words.extend(flag("to", goal));
        }
        words
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum GameKind {
    Round,
    Race,
}

impl GameKind {
    pub fn played_at(table: &Table) -> Self {
        if table.race { Self::Race } else { Self::Round }
    }

    /// Makes this the game that is played at `table`.
    pub fn play_at(self, table: &mut Table) {
        table.race = self == Self::Race;
    }

    /// The command that plays this game.
    pub fn command(self) -> &'static str {
        match self {
            Self::Round => "round",
            Self::Race => "race",
        }
    }

    /// The flags that give that command the game's settings at `table`.
    pub fn command_flags(self, table: &Table) -> Vec<String> {
        match self {
            Self::Round if table.rotate => vec!["--rotate".to_owned()],
            Self::Round => Vec::new(),
            Self::Race => flag("to", table.rules.race_to()),
        }
    }

    /// Whether that command prints the result for the goal at `table`. `round` prints pot shares
    /// and nets, but where the loser pays it prints bills for pots.
    pub fn command_prints_result(self, table: &Table) -> bool {
        match table.goal {
            Goal::Win => self == Self::Race || !table.rules.loser_pays(),
            Goal::Net => true,
            _ => false,
        }
    }
}
