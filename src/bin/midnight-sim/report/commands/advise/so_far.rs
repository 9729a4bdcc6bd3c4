//! How the game stands when the roll is made, in words.

use midnight_sim::{Position, Scoreboard, Table};

use crate::report::commands::common::game_words::{race_goal, race_ties, tie_clause};
use crate::report::commands::common::phrases::name;
use crate::words::{counted, listed};

pub(crate) enum GameSoFar {
    /// `tied` seats hold the position's target, if it has one.
    Round { tied: usize },
    /// A race or a match. The player's total is first, and the others' are in order of play.
    Contest { totals: Vec<u32> },
}

impl GameSoFar {
    /// Whether the values of keeps are `planner`'s, and not best play's.
    pub fn is_planned(&self) -> bool {
        matches!(self, Self::Contest { totals } if totals.len() > 2)
    }

    /// To follow "Playing for win share".
    pub(super) fn describe(&self, table: &Table, position: &Position<'_>) -> String {
        match (self, position.target()) {
            (Self::Contest { totals }, _) => describe_contest(totals, table, position),
            (Self::Round { tied: 1 }, Some(target)) => format!("with {target} to beat, {table}"),
            (Self::Round { tied }, Some(target)) => {
                format!("with {tied} seats tied on {target}, {table}")
            }
            (Self::Round { .. }, None) => table.to_string(),
        }
    }
}

fn describe_contest(totals: &[u32], table: &Table, position: &Position<'_>) -> String {
    let mine = counted(totals[0].into(), "point");
    let theirs = listed(&totals[1..], "and");
    let against = match &table.opponents[..] {
        [only] => format!(" against {}", name(only.label())),
        _ => String::new(),
    };
    let after = position.scoreboard().map_or(0, Scoreboard::after);
    let to_come = format!("{} to come in this round", counted(after as u64, "seat"));

    let game = if table.match_rounds.is_none() {
        let race = format!("a race {}{against}", race_goal(&table.rules));
        if race_ties(&table.rules).is_some() { format!("{race}, with {to_come}") } else { race }
    } else if position.turns_left() == 0 {
        format!(
            "the last round of a match{against}, with {} to come",
            counted(after as u64, "seat")
        )
    } else {
        let rounds = counted(position.turns_left().into(), "round");
        format!("a match{against}, with {to_come} and {rounds} after it")
    };
    format!("at {mine} to {theirs}, in {game}{}", tie_clause(table))
}
