//! The goal and the company that one player is judged by.

use std::fmt;

use crate::exact::Goal;
use crate::game::{Contest, Game, Rules, Ties, check_seats};
use crate::message::words::{counted, listed};
use crate::message::{Error, Result, Setting};
use crate::player::Player;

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
    /// How many rounds there are, if the game is a match.
    pub match_rounds: Option<u32>,
}

impl Table {
    /// The last seat after `opponents`.
    pub fn new(rules: Rules, goal: Goal, opponents: Vec<Player>) -> Self {
        Self {
            rules,
            goal,
            seat: opponents.len(),
            opponents,
            rotate: false,
            race: false,
            match_rounds: None,
        }
    }

    /// The game that the fields describe. The engine reads them nowhere else.
    pub(crate) fn game(&self) -> Game {
        if self.race {
            Game::Contest { contest: Contest::race(&self.rules), rotate: false }
        } else if let Some(rounds) = self.match_rounds {
            Game::Contest { contest: Contest::match_of(&self.rules, rounds), rotate: self.rotate }
        } else if self.opponents.is_empty() {
            Game::Solo
        } else {
            Game::Round { ties: self.ties(), rotate: self.rotate }
        }
    }

    /// How many seats there are, the player's own included.
    pub(crate) fn seats(&self) -> usize {
        self.opponents.len() + 1
    }

    /// Refuses fields that do not fit together.
    pub(crate) fn check(&self) -> Result<()> {
        let seats = self.seats();
        if seats > 1 {
            check_seats(seats)?;
        }
        self.goal.check(self.game(), seats)?;
        if self.seat >= seats {
            let problem =
                format!("there is no seat {} at a table of {seats}", self.seat.saturating_add(1));
            let fix = "add opponents, or take an earlier seat";
            return Err(Error::input(problem, fix).about(Setting::Opponents));
        }
        if self.race && self.match_rounds.is_some() {
            return Err(Error::input("a game cannot be both a race and a match", "choose one"));
        }
        if self.race && self.rotate {
            return Err(Error::input("a race has no seats to rotate", "leave them as they are"));
        }
        Ok(())
    }

    /// The tie rule in force.
    pub fn ties(&self) -> Ties {
        self.rules.ties_or(Ties::Split)
    }

    /// -1 where a lower result is better, else 1. A result times this is its *merit*.
    pub(crate) fn sign(&self) -> f64 {
        self.goal.sign(&self.rules)
    }

    /// Whether the two differ in nothing but their seats.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.rules == other.rules
            && self.goal == other.goal
            && self.race == other.race
            && self.match_rounds == other.match_rounds
    }

    /// The same table with `player` in every opponent's seat.
    pub(crate) fn against(&self, player: Player) -> Self {
        Self { opponents: vec![player; self.opponents.len()], ..self.clone() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.opponents.is_empty() {
            return write!(f, "with no opponent");
        }
        let everybody = names(&self.opponents);
        if let Game::Contest { contest, .. } = self.game() {
            match contest {
                Contest::Race { goal } => {
                    return write!(f, "in a race to {goal} against {everybody}");
                }
                Contest::EqualTurns { goal, ties } => {
                    let ties = ties.phrase();
                    return write!(
                        f,
                        "in a race to {goal} against {everybody}, equal turns, {ties}"
                    );
                }
                Contest::Match { rounds, .. } => {
                    write!(f, "in a match of {}, ", counted(rounds.into(), "round"))?;
                }
            }
        }
        if self.rotate {
            write!(f, "in every seat in turn against {everybody}")?;
        } else {
            match self.opponents.split_at(self.seat.min(self.opponents.len())) {
                (_, []) => write!(f, "in the last seat, after {everybody}")?,
                ([], _) => write!(f, "in the first seat, before {everybody}")?,
                (before, after) => {
                    write!(f, "after {} and before {}", names(before), names(after))?;
                }
            }
        }
        write!(f, ", {}", self.ties().phrase())
    }
}

/// `chase`, `3 chase seats`, `chase and greedy` or `5 other seats`. There must be a player.
fn names(players: &[Player]) -> String {
    let first = players[0].label();
    let are_alike = players.iter().all(|player| player.label() == first);
    match players.len() {
        1 => first.to_owned(),
        count if are_alike => format!("{count} {first} seats"),
        2..=4 => listed(players.iter().map(Player::label), "and"),
        count => format!("{count} other seats"),
    }
}
