//! The tables of a search, and how its result does at each.

use std::fmt;
use std::ops::Deref;

use midnight_sim::{Measure, Table, TableResult};

use super::phrases::{capitalised, goal_name, name};
use super::shared_charts::points;
use crate::report::Screen;
use crate::report::chart::{Chart, Ink, Picture, Plot, Series};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::words::listed;

/// One or more, smallest first. They share the rules and the goal of the first, which they stand
/// for.
pub(crate) struct Tables(pub Vec<Table>);

impl Deref for Tables {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.0[0]
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, .., last] = &self.0[..] else { return self.0[0].fmt(f) };
        let mut names: Vec<String> = Vec::new();
        last.opponents
            .iter()
            .map(|player| name(player.label()))
            .for_each(|name| names.extend((!names.contains(&name)).then_some(name)));
        let seat = match last {
            _ if last.race => format!("in races to {}", last.rules.race_to()),
            _ if last.rotate => "in every seat in turn".to_owned(),
            _ if last.seat == last.opponents.len() => "in the last seat".to_owned(),
            _ => format!("in seat {}", last.seat + 1),
        };
        let [least, most] = [first, last].map(|table| table.opponents.len() + 1);
        write!(f, "{seat} against {}, at tables of {least} to {most}", listed(names, "and"))?;
        if last.race { Ok(()) } else { write!(f, ", {}", last.ties().phrase()) }
    }
}

impl Tables {
    pub(super) fn frame(&self, strategy: &str, results: &[TableResult]) -> Frame {
        let exactly = |figure| {
            let mut measure = Measure::default();
            measure.exact = figure;
            measure
        };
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

    pub(super) fn tell(&self, results: &[TableResult], screen: &mut Screen) {
        let unit = Unit::of_goal(self.goal);
        let shown = |figure: &Result<f64, String>| {
            figure.as_ref().map_or("-".to_owned(), |&figure| unit.show(figure))
        };
        let row = |row: &TableResult| {
            vec![
                row.seats.to_string(),
                unit.show(row.result),
                shown(&row.best_play),
                shown(&row.against_best_play),
            ]
        };
        if !results.is_empty() {
            screen.table(
                &["players", goal_name(self), "best play", "if opponents play best"],
                results.iter().map(row).collect(),
                0,
            );
        }
    }

    /// Nothing for one table.
    pub(super) fn chart(&self, sizes: &Frame, results: &[TableResult]) -> Option<Chart> {
        let ([first, .., last], unit) = (results, Unit::of_goal(self.goal)) else { return None };
        let lines = [
            ("against these opponents", "result", Ink::Strategy(0)),
            ("if they play best", "against_best_play", Ink::Strategy(5)),
            ("best play against them", "optimal", Ink::Yardstick),
        ];
        let series = lines.map(|(label, column, ink)| Series {
            label: label.into(),
            ink,
            points: points(sizes, "players", column),
        });
        let plot = Plot {
            x_label: "Players".into(),
            y_label: capitalised(goal_name(self)),
            unit,
            series: series.into(),
            reaches: vec![0.0],
            ..Plot::default()
        };
        let title = format!(
            "The {} is {} with {} players, and {} with {}",
            goal_name(self),
            unit.show(first.result),
            first.seats,
            unit.show(last.result),
            last.seats
        );
        Some(Chart {
            name: "sizes",
            title,
            subtitle: format!("Exact results {self}."),
            picture: Picture::Plots(plot.into()),
        })
    }
}
