//! The goal and the company that one player is judged by.

use std::fmt;
use std::str::FromStr;

use crate::exact::Payoff;
use crate::exact::round::Prize;
use crate::game::check_seats;
use crate::game::{Rules, Ties};
use crate::message::typos::choice;
use crate::message::words::listed;
use crate::message::{Error, Result, Setting};
use crate::player::Player;

/// What a player plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The share of pots, or of races.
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

/// The goal and the company that one player is judged by. It prints as a phrase.
///
/// ```
/// use midnight_sim::{Goal, Player, Rules, Table};
///
/// let mut table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?; 2]);
/// table.seat = 0;
/// assert_eq!(table.to_string(), "in the first seat, before 2 chase seats, ties split");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// Ties are split unless these say otherwise.
    pub rules: Rules,
    /// What the player's result is.
    pub goal: Goal,
    /// The other seats, in order. With none, play is solo.
    pub opponents: Vec<Player>,
    /// The player's seat, from 0.
    pub seat: usize,
    /// Whether everybody takes every seat in turn.
    pub rotate: bool,
    /// Whether the game is a race, and not a round.
    pub race: bool,
}

impl Table {
    /// The last seat after `opponents`.
    pub fn new(rules: Rules, goal: Goal, opponents: Vec<Player>) -> Self {
        Self { rules, goal, seat: opponents.len(), opponents, rotate: false, race: false }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let seats = self.opponents.len() + 1;
        if seats > 1 {
            check_seats(seats)?;
        } else if matches!(self.goal, Goal::Win | Goal::Net) {
            let problem =
                format!("there is nobody to beat, so the goal `{}` means nothing", self.goal);
            let fix = "add an opponent, or play for `score` or `qualify`";
            return Err(Error::input(problem, fix).about(Setting::Goal));
        }
        if self.seat >= seats {
            let problem =
                format!("there is no seat {} at a table of {seats}", self.seat.saturating_add(1));
            return Err(Error::input(problem, "add opponents, or take an earlier seat")
                .about(Setting::Opponents));
        }
        if self.race && self.rotate {
            return Err(Error::input("a race has no seats to rotate", "leave them as they are"));
        }
        if self.race && self.goal != Goal::Win {
            return Err(Error::input(
                "a race is played only to win",
                "play to win, or play rounds",
            )
            .about(Setting::Goal));
        }
        Ok(())
    }

    /// The tie rule in force.
    pub fn ties(&self) -> Ties {
        self.rules.ties_or(Ties::Split)
    }

    /// -1 where a lower result is better, else 1. A result times this is its *merit*.
    pub(crate) fn sign(&self) -> f64 {
        if self.goal == Goal::Score { self.rules.sign() } else { 1.0 }
    }

    /// The same table with every opponent playing best.
    pub(crate) fn at_its_hardest(&self) -> Self {
        Self { opponents: vec![Player::optimal(); self.opponents.len()], ..self.clone() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |players: &[Player]| match players {
            [first, ..] if players.iter().all(|player| player.label == first.label) => {
                match players.len() {
                    1 => first.label.clone(),
                    count => format!("{count} {} seats", first.label),
                }
            }
            _ if players.len() > 4 => format!("{} other seats", players.len()),
            _ => listed(players.iter().map(|player| &player.label), "and"),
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
