//! Tables for people, which the terminal and the page each lay out in their own way.

use midnight_sim::Measure;
use serde::Serialize;

use super::frame::Frame;
use super::unit::Unit;
use crate::words::{grouped, printable};

#[derive(Clone, Serialize)]
pub(super) struct Grid {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many of the first columns are text, and aligned left.
    pub texts: usize,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Cell {
    pub text: String,
    /// The exact figure that goes with a simulated one.
    pub exact: Option<String>,
    /// What to sort by.
    pub number: Option<f64>,
}

/// How a frame's column is shown.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Text,
    /// A score, or "bust" where this other column says so.
    Score(&'static str),
    Count,
    /// A number, with its interval and its exact figure if the frame has them.
    Figure(Unit),
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self { text: printable(text), ..Self::default() }
    }

    pub fn measure(unit: Unit, measure: Measure) -> Self {
        let exact = measure.simulated.and(measure.exact).map(|exact| unit.show(exact));
        Self { text: unit.show_measure(measure), exact, number: measure.value() }
    }
}

impl Grid {
    /// Some columns of a frame, each under its heading. An empty column is left out.
    pub fn of(frame: &Frame, columns: &[(&str, &str, Shown)]) -> Self {
        let filled = columns
            .iter()
            .map(|&(heading, name, shown)| (heading, shown, cells(frame, name, shown)));
        let columns: Vec<_> =
            filled.filter(|(.., cells)| cells.iter().any(|cell| cell.text != "-")).collect();
        Self {
            header: columns.iter().map(|column| printable(column.0)).collect(),
            rows: (0..frame.len())
                .map(|row| columns.iter().map(|column| column.2[row].clone()).collect())
                .collect(),
            texts: columns.iter().take_while(|column| matches!(column.1, Shown::Text)).count(),
        }
    }

    /// Moves a column to stand first among the figures, where a phone shows it.
    pub fn leading_with(mut self, column: usize) -> Self {
        self.header[self.texts..=column].rotate_right(1);
        self.rows.iter_mut().for_each(|row| row[self.texts..=column].rotate_right(1));
        self
    }
}

fn cells(frame: &Frame, name: &str, shown: Shown) -> Vec<Cell> {
    let plain = |number: Option<f64>, show: &dyn Fn(f64) -> String| Cell {
        text: number.map_or("-".to_owned(), show),
        exact: None,
        number,
    };
    match shown {
        Shown::Text => frame.texts(name).iter().map(|text| Cell::text(text)).collect(),
        Shown::Count => frame
            .numbers(name)
            .into_iter()
            .map(|count| plain(count, &|count| grouped(count as u64)))
            .collect(),
        Shown::Score(bust) => {
            let score = |(score, bust)| {
                plain(score, &|score| if bust { "bust".to_owned() } else { score.to_string() })
            };
            frame.numbers(name).into_iter().zip(frame.flags(bust)).map(score).collect()
        }
        Shown::Figure(unit) => {
            let cell = |(measure, number): (Measure, Option<f64>)| match (measure.simulated, number)
            {
                (None, Some(_)) => Cell {
                    exact: measure.exact.map(|exact| unit.show(exact)),
                    ..plain(number, &|number| unit.show(number))
                },
                _ => Cell::measure(unit, measure),
            };
            frame.measures(name).into_iter().zip(frame.numbers(name)).map(cell).collect()
        }
    }
}
