//! What a player plays for, and so what its turns are solved for.

use std::fmt;
use std::str::FromStr;

use super::{Payoff, Prize};
use crate::game::{Game, Rules};
use crate::message::typos::choice;
use crate::message::{Error, Result, Setting};

/// What a player plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The share of pots, or of races or matches.
    Win,
    /// The mean score.
    Score,
    /// The chance of qualifying.
    Qualify,
    /// Antes won a round.
    Net,
}

/// What a goal's payoff depends on.
pub(crate) enum Reward {
    /// The player's own score alone.
    Own(Payoff),
    Shared(Prize),
}

impl Goal {
    pub(crate) const ALL: [Self; 4] = [Self::Win, Self::Score, Self::Qualify, Self::Net];

    fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Score => "score",
            Self::Qualify => "qualify",
            Self::Net => "net",
        }
    }

    /// Refuses a goal that means nothing in this game of so many seats.
    pub(crate) fn check(self, game: Game, seats: usize) -> Result<()> {
        if seats == 1 && matches!(self, Self::Win | Self::Net) {
            let problem = format!("there is nobody to beat, so the goal `{self}` means nothing");
            let fix = "add an opponent, or play for `score` or `qualify`";
            return Err(Error::input(problem, fix).about(Setting::Goal));
        }
        if let Game::Contest { contest, .. } = game
            && self != Self::Win
        {
            let problem = format!("a {} is played only to win", contest.noun());
            return Err(Error::input(problem, "play to win, or play rounds").about(Setting::Goal));
        }
        Ok(())
    }

    /// -1 where a lower result is better, else 1. A result times this is its *merit*.
    pub(crate) fn sign(self, rules: &Rules) -> f64 {
        if self == Self::Score { rules.sign() } else { 1.0 }
    }

    pub(crate) fn reward(self, rules: &Rules) -> Reward {
        match self {
            Self::Win => Reward::Shared(Prize::Pot),
            Self::Net => Reward::Shared(Prize::Money),
            Self::Score => Reward::Own(Payoff::merit(rules)),
            Self::Qualify => Reward::Own(Payoff::qualifying(rules)),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choice(text, "a goal", &Self::ALL, Self::name)
    }
}
