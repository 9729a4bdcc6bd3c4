//! Best play in a race or a match of two, as the rows of chances that `js/duel.js` reads.
//!
//! In a race, a row has the chance of winning for each total that a turn can leave the player with,
//! against one total of the other's. So a turn from 40 is solved for the chances from 40 to 64. In a
//! match there is a row for each turn, by how far the player's total is then above the other's.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::exact::contest::Duel;
use crate::game::{Contest, Rules, Scoreboard};
use crate::judge::Judge;
use crate::judge::field::Field;
use crate::message::{Error, Result};
use crate::player::Player;

/// About 2 MB of text.
const MOST_CHANCES: usize = 100_000;

/// Best play against one opponent, in either seat.
pub(super) struct BestDuel {
    /// By the player's seat.
    duels: Vec<Duel>,
    contest: Contest,
}

/// The turns that one row is for.
struct Row {
    seat: usize,
    /// In a race, the other's total. In a match, 0.
    other: u32,
    turns_left: u32,
    /// The player's total before the turn, or in a match how far that is above the other's.
    starts: RangeInclusive<i32>,
}

impl BestDuel {
    /// Against the table's.
    pub fn new(judge: &Judge, contest: Contest) -> Result<Self> {
        let [opponent] = &judge.table.opponents[..] else {
            return Err(Duel::no_best_play(contest, judge.table.seats()));
        };
        let fix = "export `planner`, which is close and stays small, or play a shorter game";
        Self::against(opponent, judge, contest, fix)
    }

    /// Refuses at once, with this `fix`, a game whose rows would be too long.
    pub fn against(opponent: &Player, judge: &Judge, contest: Contest, fix: &str) -> Result<Self> {
        check_size(&judge.table.rules, contest, fix)?;
        let field =
            Field::new(&judge.solver, contest, true, &[Player::optimal(), opponent.clone()])?;
        let players = field.exact_players();
        Ok(Self { duels: Duel::seatings(&judge.solver, contest, true, &players)?, contest })
    }

    /// The duel that the seat about to roll plays best in.
    pub fn on(&self, board: &Scoreboard) -> &Duel {
        &self.duels[board.seat()]
    }

    /// A list of rows for each seat.
    pub fn to_json(&self, rules: &Rules) -> Value {
        let rows = rows(rules, self.contest);
        let mut by_seat = Vec::new();
        for of_seat in rows.chunk_by(|a, b| a.seat == b.seat) {
            by_seat.push(of_seat.iter().map(|row| self.row_to_json(rules, row)).collect());
        }
        Value::Array(by_seat)
    }

    fn row_to_json(&self, rules: &Rules, row: &Row) -> Value {
        let first = *row.starts.start();
        let mut chances = vec![0.0; row.length(rules)];
        for (place, start) in row.starts.clone().enumerate() {
            let board = row.board(self.contest, start);
            let payoff = self.on(&board).payoff(&board);
            for rank in rules.ranks() {
                chances[place + usize::from(rules.number(rank))] = payoff.of(rank);
            }
        }

        // A module takes each end to go on for ever.
        while chances.len() > 1 && chances[chances.len() - 2] == chances[chances.len() - 1] {
            chances.pop();
        }
        let repeats = chances.windows(2).take_while(|pair| pair[0] == pair[1]).count();
        json!({ "first": first + repeats as i32, "chances": &chances[repeats..] })
    }
}

impl Row {
    /// How many chances it has, at most.
    fn length(&self, rules: &Rules) -> usize {
        let starts = self.starts.end() - self.starts.start() + 1;
        starts as usize + usize::from(rules.greatest_number())
    }

    fn board(&self, contest: Contest, start: i32) -> Scoreboard {
        // Only the difference counts in a match, so one below 0 is the other's total.
        let mut totals = vec![start.max(0) as u32, self.other + (-start).max(0) as u32];
        totals.rotate_right(self.seat);
        Scoreboard::at(contest, totals, self.seat, self.turns_left)
    }
}

/// Seat by seat.
fn rows(rules: &Rules, contest: Contest) -> Vec<Row> {
    let mut rows = Vec::new();
    match contest {
        Contest::Race { goal } => rows.extend(rows_of_race(0, goal, goal)),
        Contest::EqualTurns { goal, .. } => {
            rows.extend(rows_of_race(0, goal, goal));
            rows.extend(rows_of_race(1, goal, goal + u32::from(rules.most_points())));
        }
        Contest::Match { rounds, .. } => {
            rows.extend(rows_of_match(rules, 0, rounds));
            rows.extend(rows_of_match(rules, 1, rounds));
        }
    }
    rows
}

/// For each of the other's totals below `others_end`.
fn rows_of_race(seat: usize, goal: u32, others_end: u32) -> impl Iterator<Item = Row> {
    (0..others_end).map(move |other| Row {
        seat,
        other,
        turns_left: 0,
        starts: 0..=goal as i32 - 1,
    })
}

/// For each turn, from the last backwards.
fn rows_of_match(rules: &Rules, seat: usize, rounds: u32) -> impl Iterator<Item = Row> {
    let most_a_turn = i32::from(rules.greatest_number());
    (0..rounds).map(move |turns_left| {
        let rounds_played = (rounds - 1 - turns_left) as i32;
        // No turns can close this gap, so any wider one is the same.
        let settled = most_a_turn * (turns_left as i32 + 1) + 1;
        let most_above = settled.min(most_a_turn * rounds_played);
        let most_below = settled.min(most_a_turn * (rounds_played + seat as i32));
        Row { seat, other: 0, turns_left, starts: -most_below..=most_above }
    })
}

fn check_size(rules: &Rules, contest: Contest, fix: &str) -> Result<()> {
    let chances: usize = rows(rules, contest).iter().map(|row| row.length(rules)).sum();
    if chances <= MOST_CHANCES {
        return Ok(());
    }
    Err(Error::too_costly(
        format!(
            "best play in this {} is past the limit of 100,000 chances in an export",
            contest.noun()
        ),
        fix,
    ))
}
