//! The goal and the company that one player is judged by.

use std::fmt;
use std::str::FromStr;

use super::Player;
use super::check_seats;
use crate::error::{Error, Result};
use crate::exact::Payoff;
use crate::exact::round::Prize;
use crate::game::{Rules, Ties};
use crate::words::{choice, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Win,
    Score,
    Qualify,
    Net,
}

/// What a goal's payoff depends on.
pub(super) enum Reward {
    /// The player's own score alone.
    Own(Payoff),
    Shared(Prize),
}

impl Goal {
    pub const ALL: [Self; 4] = [Self::Win, Self::Score, Self::Qualify, Self::Net];

    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Score => "score",
            Self::Qualify => "qualify",
            Self::Net => "net",
        }
    }

    pub(super) fn reward(self, rules: &Rules) -> Reward {
        match self {
            Self::Win => Reward::Shared(Prize::Pot),
            Self::Net => Reward::Shared(Prize::Money),
            Self::Score => Reward::Own(Payoff::merit(rules)),
            Self::Qualify => Reward::Own(Payoff::qualifying(rules)),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choice(text, "a goal", &Self::ALL, Self::name)
    }
}

#[derive(Clone)]
pub(crate) struct Table {
    pub rules: Rules,
    pub goal: Goal,
    /// The other seats, in order. With none, play is solo.
    pub opponents: Vec<Player>,
    /// From 0.
    pub seat: usize,
    pub rotate: bool,
    pub race: bool,
}

impl Table {
    /// The last seat after `opponents`.
    pub fn new(rules: &Rules, goal: Goal, opponents: Vec<Player>) -> Self {
        Self {
            rules: rules.clone(),
            goal,
            seat: opponents.len(),
            opponents,
            rotate: false,
            race: false,
        }
    }

    pub fn check(&self) -> Result<()> {
        let seats = self.opponents.len() + 1;
        if seats > 1 {
            check_seats(seats)?;
        } else if matches!(self.goal, Goal::Win | Goal::Net) {
            let problem = format!("`--for {}` needs somebody to play against", self.goal.name());
            return Err(Error::input(
                problem,
                "name an opponent, or use `--for score` or `--for qualify`",
            ));
        }
        if self.seat >= seats {
            let problem = format!("there is no seat {} at a table of {seats}", self.seat + 1);
            return Err(Error::input(problem, "repeat --against for each of the other seats"));
        }
        if self.race && self.goal != Goal::Win {
            return Err(Error::input(
                "a race is played only to win",
                "leave out --for, or leave out --race",
            ));
        }
        Ok(())
    }

    pub fn ties(&self) -> Ties {
        self.rules.ties_or(Ties::Split)
    }

    /// -1 where a lower result is better, else 1. A result times this is its *merit*.
    pub fn sign(&self) -> f64 {
        if self.goal == Goal::Score { self.rules.sign() } else { 1.0 }
    }

    /// The same table with every opponent playing best.
    pub fn at_its_hardest(&self) -> Self {
        Self { opponents: vec![Player::optimal(); self.opponents.len()], ..self.clone() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |players: &[Player]| match players {
            [first, ..] if players.iter().all(|player| player.name == first.name) => {
                match players.len() {
                    1 => first.name.clone(),
                    count => format!("{count} {} seats", first.name),
                }
            }
            _ if players.len() > 4 => format!("{} other seats", players.len()),
            _ => listed(players.iter().map(|player| &player.name), "and"),
        };
        let (before, after) = self.opponents.split_at(self.seat.min(self.opponents.len()));
        match (before, after) {
            ([], []) => return write!(f, "with no opponent"),
            _ if self.race => {
                return write!(
                    f,
                    "in a race to {} against {}",
                    self.rules.race_to(),
                    names(&self.opponents)
                );
            }
            _ if self.rotate => {
                write!(f, "in every seat in turn against {}", names(&self.opponents))?
            }
            (_, []) => write!(f, "in the last seat, after {}", names(before))?,
            ([], _) => write!(f, "in the first seat, before {}", names(after))?,
            _ => write!(f, "after {} and before {}", names(before), names(after))?,
        }
        write!(f, ", {}", self.ties().phrase())
    }
}
