//! The tables that a strategy is judged at, and how it does at each.

use std::fmt;
use std::ops::Deref;

use midnight_sim::{Table, TableResult};

use super::game_words::{GoalWords, house_rules, seating, tie_clause};
use super::measures::exactly;
use super::phrases::{capitalised, name};
use super::pictures::{one_panel, points};
use crate::report::chart::{Chart, Ink, Plot, Series};
use crate::report::frame::{Columns, Frame};
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::words::listed;

/// One or more, smallest first. They share the rules and the goal of the first, which they stand
/// for.
pub struct Tables(pub Vec<Table>);

impl Deref for Tables {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.0[0]
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(tables) = self;
        let [smallest, .., largest] = &tables[..] else { return tables[0].fmt(f) };
        let mut opponents = Vec::new();
        for opponent in &largest.opponents {
            let name = name(opponent.label());
            if !opponents.contains(&name) {
                opponents.push(name);
            }
        }
        write!(
            f,
            "{} against {}, at tables of {} to {}{}",
            seating(largest),
            listed(opponents, "and"),
            smallest.opponents.len() + 1,
            largest.opponents.len() + 1,
            tie_clause(largest)
        )
    }
}

impl Tables {
    /// The end of a sentence about them, and another about any house rules.
    pub(in crate::report) fn setting(&self) -> String {
        format!("{self}.{}", house_rules(&self.rules))
    }

    pub(in crate::report) fn goal_words(&self) -> GoalWords {
        GoalWords::at(self)
    }

    /// Adds a row for each of the results to a summary.
    pub(in crate::report) fn tell(&self, results: &[TableResult], screen: &mut Screen) {
        if results.is_empty() {
            return;
        }
        let goal = self.goal_words();
        let unit = goal.unit;
        let columns = GridColumns::of(results)
            .figure("players", |row| row.seats.to_string())
            .figure(goal.result, |row| unit.show(row.result))
            .figure("best play", |row| unit.show_if_any(row.best_play.clone().ok()))
            .figure("if opponents play best", |row| {
                unit.show_if_any(row.against_best_play.clone().ok())
            });
        screen.grid(columns.finish());
    }

    /// Draws the frame from [`sizes_frame`]. Nothing for one table.
    pub(in crate::report) fn chart(&self, sizes: &Frame, results: &[TableResult]) -> Option<Chart> {
        let [smallest, .., largest] = results else { return None };
        let goal = self.goal_words();
        let line = |label: &str, column: &str, ink: Ink| Series {
            label: label.into(),
            ink,
            points: points(sizes, "players", column),
        };
        let picture = one_panel(Plot {
            x_label: "Players".into(),
            y_label: capitalised(goal.result),
            unit: goal.unit,
            series: vec![
                line("against these opponents", "result", Ink::Strategy(0)),
                line("if they play best", "against_best_play", Ink::Strategy(5)),
                line("best play against them", "optimal", Ink::Yardstick),
            ],
            reaches: vec![0.0],
            ..Plot::default()
        });
        let title = format!(
            "The {} is {} with {} players, and {} with {}",
            goal.result,
            goal.unit.show(smallest.result),
            smallest.seats,
            goal.unit.show(largest.result),
            largest.seats
        );
        Some(Chart { name: "sizes", title, subtitle: format!("Exact results {self}."), picture })
    }
}

pub fn sizes_frame(strategy: &str, results: &[TableResult]) -> Frame {
    Columns::of(results)
        .whole("players", |row| row.seats as i64)
        .text("strategy", |_| strategy.to_owned())
        .measure("pot_share", |row| exactly(Some(row.pot_share)))
        .measure("net", |row| exactly(row.net))
        .number("result", |row| row.result)
        .number("optimal", |row| row.best_play.clone().ok())
        .number("against_best_play", |row| row.against_best_play.clone().ok())
        .named("sizes")
}
