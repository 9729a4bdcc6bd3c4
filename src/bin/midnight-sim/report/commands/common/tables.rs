//! The tables that a strategy is judged at, and how it does at each.

use std::fmt;
use std::ops::Deref;

use midnight_sim::{Table, TableResult, Yardstick};

use super::benchmark;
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
        let in_its_place = |row: &TableResult| benchmark::show(unit, &row.benchmark.result);
        let as_opponents = |row: &TableResult| benchmark::show(unit, &row.benchmark.as_opponents);
        let columns = GridColumns::of(results)
            .figure("players", |row| row.seats.to_string())
            .figure(goal.result, |row| unit.show_measure(row.measure));
        let columns = if has_planner(results) {
            columns
                .text("benchmark", |row| benchmark::name(&row.benchmark).to_owned())
                .figure("benchmark's rate", in_its_place)
                .figure("against the benchmark", as_opponents)
        } else {
            columns.figure("best play", in_its_place).figure("if opponents play best", as_opponents)
        };
        screen.grid(columns.finish());
    }

    /// Draws the frame from [`sizes_frame`]. Nothing for one table.
    pub(in crate::report) fn chart(&self, sizes: &Frame, results: &[TableResult]) -> Option<Chart> {
        let [smallest, .., largest] = results else { return None };
        let goal = self.goal_words();
        let line = |label, column, ink| line_of(sizes, label, column, ink);
        let mut series = vec![line("against these opponents", "result", Ink::Strategy(0))];
        let mut subtitle = format!("Exact results {self}.");
        if has_planner(results) {
            let drawn = Columns::of(results)
                .whole("players", |row| row.seats as i64)
                .number("own", |row| benchmark::known(&row.benchmark.result).truest())
                .number("against", |row| benchmark::known(&row.benchmark.as_opponents).truest())
                .named("benchmarks");
            series.push(line_of(&drawn, "if they play the benchmark", "against", Ink::Strategy(5)));
            series.push(line_of(&drawn, "the benchmark against them", "own", Ink::Yardstick));
            subtitle = format!(
                "Results {self}. The benchmark is best play for two, and for more it is planner, \
                 simulated."
            );
            if results.iter().any(|row| row.games > 0) {
                subtitle += " So are the strategy's own results where they cannot be solved.";
            }
        } else {
            series.push(line("if they play best", "against_best_play", Ink::Strategy(5)));
            series.push(line("best play against them", "optimal", Ink::Yardstick));
        }
        let picture = one_panel(Plot {
            x_label: "Players".into(),
            y_label: capitalised(goal.result),
            unit: goal.unit,
            series,
            reaches: vec![0.0],
            ..Plot::default()
        });
        let title = format!(
            "The {} is {} with {} players, and {} with {}",
            goal.result,
            goal.unit.in_a_title().show(smallest.result),
            smallest.seats,
            goal.unit.in_a_title().show(largest.result),
            largest.seats
        );
        Some(Chart { name: "sizes", title, subtitle, picture })
    }
}

fn has_planner(results: &[TableResult]) -> bool {
    results.iter().any(|row| row.benchmark.yardstick != Yardstick::BestPlay)
}

fn line_of(frame: &Frame, label: &str, column: &str, ink: Ink) -> Series {
    Series { label: label.into(), ink, points: points(frame, "players", column) }
}

pub(crate) fn has_simulated_figure(row: &TableResult) -> bool {
    let figures = [&row.benchmark.result, &row.benchmark.as_opponents].map(benchmark::known);
    row.games > 0 || figures.iter().any(|figure| figure.simulated.is_some())
}

/// Says what a margin is, if any of the figures at these tables has one.
pub fn tell_of_dice(results: &[TableResult], seed: u64, screen: &mut Screen) {
    if results.iter().any(has_simulated_figure) {
        screen
            .caption(&format!("A figure with ± is simulated (seed {seed}), with its 95% margin."));
    }
}

pub fn sizes_frame(strategy: &str, results: &[TableResult]) -> Frame {
    // What is simulated is always a share of the wins.
    let pot_share =
        |row: &TableResult| if row.games > 0 { row.measure } else { exactly(Some(row.pot_share)) };
    let columns = Columns::of(results)
        .whole("players", |row| row.seats as i64)
        .text("strategy", |_| strategy.to_owned())
        .measure("pot_share", pot_share)
        .measure("net", |row| exactly(row.net))
        .number("result", |row| row.result)
        .number("optimal", |row| row.best_play.clone().ok())
        .number("against_best_play", |row| row.against_best_play.clone().ok())
        .whole("games", |row| row.games as i64);
    benchmark::with_columns(columns, |row| &row.benchmark).named("sizes")
}
