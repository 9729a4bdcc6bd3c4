//! Which game is played at a table. The commands ask this, and not the table.

use clap::Args;
use midnight_sim::{Goal, Log, Rules, Table};

use crate::cli::arguments::flag;
use crate::cli::count::count;
use crate::cli::inputs::Inputs;
use crate::failure::Result;

#[derive(Args)]
pub struct GameFlags {
    /// Play a race instead of a round
    #[arg(long, help_heading = "The table")]
    race: bool,
    /// Play a race to this total [default: 100]
    #[arg(long, value_name = "N", value_parser = count, help_heading = "The table")]
    to: Option<u64>,
    /// Play a match of this many rounds, up to 100, for the best total
    #[arg(long = "match", value_name = "N", conflicts_with_all = ["race", "to"])]
    #[arg(value_parser = rounds, help_heading = "The table")]
    match_rounds: Option<u32>,
}

/// Reads a number of a match's rounds. The library knows their limit.
pub fn rounds(typed: &str) -> Result<u32> {
    count(typed).map(|count| u32::try_from(count).unwrap_or(u32::MAX))
}

impl GameFlags {
    /// The game that the flags choose. A race's goal becomes part of the rules.
    pub fn choose(&self, inputs: &mut Inputs) -> Result<GameKind> {
        inputs.race_to(self.to)?;
        Ok(match self.match_rounds {
            Some(rounds) => GameKind::Match { rounds },
            None if self.race || self.to.is_some() => GameKind::Race,
            None => GameKind::Round,
        })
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
        if let Some(rounds) = self.match_rounds {
            words.extend(flag("match", rounds));
        }
        words
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum GameKind {
    Round,
    Race,
    Match { rounds: u32 },
}

impl GameKind {
    pub fn played_at(table: &Table) -> Self {
        match table.match_rounds {
            Some(rounds) => Self::Match { rounds },
            None if table.race => Self::Race,
            None => Self::Round,
        }
    }

    /// Makes this the game that is played at `table`.
    pub fn play_at(self, table: &mut Table) {
        table.race = self == Self::Race;
        table.match_rounds = match self {
            Self::Match { rounds } => Some(rounds),
            Self::Round | Self::Race => None,
        };
    }

    /// An empty log, for files of this game.
    pub fn log(self, rules: &Rules) -> Log {
        let log = Log::new(rules);
        match self {
            Self::Round => log,
            Self::Race => log.races(),
            Self::Match { rounds } => log.matches(rounds),
        }
    }

    /// The command that plays this game.
    pub fn command(self) -> &'static str {
        match self {
            Self::Round => "round",
            Self::Race => "race",
            Self::Match { .. } => "match",
        }
    }

    /// The flags that give that command the game's settings at `table`.
    pub fn command_flags(self, table: &Table) -> Vec<String> {
        let mut flags = match self {
            Self::Round => Vec::new(),
            Self::Race => flag("to", table.rules.race_to()),
            Self::Match { rounds } => flag("rounds", rounds),
        };
        if table.rotate {
            flags.push("--rotate".to_owned());
        }
        flags
    }

    /// Whether that command prints the result for the goal at `table`. `round` prints pot shares
    /// and nets, but where the loser pays it prints bills for pots.
    pub fn command_prints_result(self, table: &Table) -> bool {
        match table.goal {
            Goal::Win => self != Self::Round || !table.rules.loser_pays(),
            Goal::Net => self == Self::Round,
            _ => false,
        }
    }
}
