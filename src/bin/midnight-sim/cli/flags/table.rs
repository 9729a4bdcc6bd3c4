//! The flags that make a [`Table`]: the goal, the opponents, the seat and the game.

use std::ops::RangeInclusive;

use clap::Args;
use midnight_sim::{Goal, Table};

use super::game::GameFlags;
use super::playing::{check_seats, repeated};
use crate::cli::arguments::flag;
use crate::cli::count::sizes;
use crate::cli::inputs::Inputs;
use crate::failure::{Failure, Result};
use crate::report::commands::Tables;

/// The goal and the company.
#[derive(Args)]
pub struct Company {
    /// The goal: win, score, qualify or net
    #[arg(long = "for", value_name = "GOAL", help_heading = "The table")]
    pub goal: Option<Goal>,
    /// An opponent; repeat it for more seats
    #[arg(long, value_name = "STRATEGY", help_heading = "The table")]
    pub against: Vec<String>,
    /// Your seat, from 1 [default: the last]
    #[arg(long, value_name = "K")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1000), help_heading = "The table")]
    seat: Option<u16>,
}

impl Company {
    /// From 0.
    pub fn seat(&self) -> Option<usize> {
        self.seat.map(|seat| usize::from(seat) - 1)
    }

    /// By default: playing to win in the last seat, after one usual opponent.
    pub fn table(&self, inputs: &mut Inputs) -> Result<Table> {
        let opponents = match &self.against[..] {
            [] => vec![inputs.usual_opponent()?],
            [only] if only.eq_ignore_ascii_case("none") => Vec::new(),
            named => inputs.players(named)?,
        };
        let goal = self.goal.unwrap_or(Goal::Win);
        let mut table = Table::new(inputs.rules.clone(), goal, opponents);
        if let Some(seat) = self.seat() {
            table.seat = seat;
        }
        Ok(table)
    }

    /// The same, for the game that `game` chooses.
    pub fn table_in(&self, game: &GameFlags, inputs: &mut Inputs) -> Result<Table> {
        // The choice can change the rules, which the table copies.
        let game = game.choose(inputs)?;
        let mut table = self.table(inputs)?;
        game.play_at(&mut table);
        Ok(table)
    }

    /// The same flags again, for another command.
    fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(goal) = self.goal {
            words.extend(flag("for", goal));
        }
        for opponent in &self.against {
            words.extend(flag("against", opponent));
        }
        if let Some(seat) = self.seat {
            words.extend(flag("seat", seat));
        }
        words
    }
}

/// One table, or one of each size.
#[derive(Args)]
pub struct TableFlags {
    #[command(flatten)]
    company: Company,
    /// Play every seat in turn
    #[arg(long, conflicts_with_all = ["race", "to"], help_heading = "The table")]
    rotate: bool,
    /// Repeat the opponents to fill this many seats; with a range such as 3..7, the result is the
    /// mean
    #[arg(long, value_name = "N", value_parser = sizes, help_heading = "The table")]
    players: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    game: GameFlags,
}

impl TableFlags {
    pub fn tables(&self, inputs: &mut Inputs) -> Result<Tables> {
        let mut table = self.company.table_in(&self.game, inputs)?;
        table.rotate = self.rotate;

        let Some(sizes) = self.players.clone() else { return Ok(Tables(vec![table])) };
        if table.opponents.is_empty() {
            return Err(Failure::refused(
                "--against none leaves nobody to fill the seats",
                "name an opponent, or leave out --players",
            ));
        }
        let mut tables = Vec::new();
        for seats in sizes {
            check_seats(seats)?;
            let mut sized = table.clone();
            sized.opponents = repeated(&table.opponents, seats - 1);
            sized.seat = self.company.seat().unwrap_or(seats - 1);
            tables.push(sized);
        }
        Ok(Tables(tables))
    }

    /// The same flags again, for another command.
    pub fn words(&self) -> Vec<String> {
        let mut words = self.company.words();
        if self.rotate {
            words.push("--rotate".to_owned());
        }
        if let Some(sizes) = &self.players {
            words.extend(flag("players", format!("{}..{}", sizes.start(), sizes.end())));
        }
        words.extend(self.game.words());
        words
    }
}

/// A question that is asked at every table. The library's are made with `new` for the first table
/// and `also_at` for each further one.
pub fn at_each<Question>(
    Tables(tables): &Tables,
    new: fn(Table) -> Question,
    also_at: fn(Question, Table) -> Question,
) -> Question {
    let mut question = new(tables[0].clone());
    for table in &tables[1..] {
        question = also_at(question, table.clone());
    }
    question
}
