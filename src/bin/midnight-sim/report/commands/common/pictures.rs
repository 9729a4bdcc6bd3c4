//! Pictures, and parts of them, that several reports draw.

use std::cmp::Ordering;

use midnight_sim::{Measure, Player};

use crate::report::chart::{Bar, Bars, Ink, Look, Mark, Picture, Plot, Plots, Point, Series, inks};
use crate::report::frame::Frame;
use crate::report::grid::MOST_ROWS;
use crate::report::unit::Unit;

/// Scores and lengths rarer than this are left off the ends of a chart.
const RARE: f64 = 0.001;

/// The least and the most of some numbers.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: f64,
    pub most: f64,
}

impl Span {
    /// The span of no numbers holds none.
    pub fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut span = Self { least: f64::MAX, most: f64::MIN };
        for number in numbers {
            span.least = span.least.min(number);
            span.most = span.most.max(number);
        }
        span
    }

    pub fn width(self) -> f64 {
        self.most - self.least
    }
}

/// The part of a horizontal axis that is worth drawing.
pub struct Window {
    xs: Span,
    has_bust: bool,
}

impl Window {
    /// Holds these points, and any between two of them.
    pub fn around(points: &[Point]) -> Self {
        Self {
            xs: Span::of(points.iter().filter_map(|point| point.x)),
            has_bust: points.iter().any(|point| point.x.is_none()),
        }
    }

    /// Around the rows of a frame of shares that are not rare.
    pub fn without_rare_ends(shares: &Frame, x: &str) -> Self {
        let commonest = shares.greatest("drawn").unwrap_or(0.0);
        let common = shares.at_least("drawn", RARE.min(commonest / 50.0));
        Self::around(&points(&common, x, "drawn"))
    }

    /// Those of a frame's [`points`] that it holds.
    pub fn points(&self, frame: &Frame, x: &str, y: &str) -> Vec<Point> {
        let mut points = points(frame, x, y);
        points.retain(|point| match point.x {
            Some(x) => (self.xs.least..=self.xs.most).contains(&x),
            None => self.has_bust,
        });
        points
    }
}

/// A point for each row that has a figure, in order of `x`. Rows whose `bust` is set have no `x`.
pub fn points(frame: &Frame, x: &str, y: &str) -> Vec<Point> {
    let xs = frame.numbers(x);
    let ys = frame.numbers(y);
    let busts = if frame.has("bust") { frame.flags("bust") } else { vec![false; frame.len()] };
    let mut points = Vec::new();
    for row in 0..frame.len() {
        let x = if busts[row] { None } else { xs[row] };
        if let Some(y) = ys[row] {
            points.push(Point { x, y });
        }
    }
    points.sort_by(|a, b| a.x.partial_cmp(&b.x).unwrap_or(Ordering::Equal));
    points
}

/// A dashed level line across `xs`.
pub fn level(label: &str, y: f64, xs: Span) -> Series {
    let points = vec![Point { x: Some(xs.least), y }, Point { x: Some(xs.most), y }];
    Series { label: label.to_owned(), ink: Ink::Yardstick, points }
}

pub fn one_panel(plot: Plot) -> Picture {
    Picture::Plots(plot.into())
}

pub fn two_abreast(panels: Vec<Plot>) -> Picture {
    Picture::Plots(Plots { across: panels.len().min(2), panels })
}

/// Columns of how often each value of `x` came up, without the rare ends.
pub fn histogram(shares: &Frame, x: &str, x_label: String, y_label: &str) -> Picture {
    let points = Window::without_rare_ends(shares, x).points(shares, x, "drawn");
    one_panel(Plot {
        x_label,
        y_label: y_label.into(),
        look: Look::Columns,
        series: vec![Series { label: String::new(), ink: Ink::Neutral, points }],
        ..Plot::default()
    })
}

pub fn bar(label: impl Into<String>, ink: Ink, measure: Measure) -> Bar {
    Bar { label: label.into(), ink, mark: Mark::Measure(measure) }
}

/// A bar for each seat that has a mark, labelled with its number.
pub fn seat_bars(players: &[Player], marks: impl IntoIterator<Item = Mark>) -> Vec<Bar> {
    let inks = inks(players);
    let mut bars = Vec::new();
    for (place, mark) in marks.into_iter().enumerate() {
        let label = format!("{}: {}", place + 1, players[place].label());
        bars.push(Bar { label, ink: inks[place], mark });
    }
    bars
}

/// A share for each of some numbered places: bars for a few, and dots for many, under `names`.
pub fn shares(rows: Vec<Bar>, names: &[String], place_axis: &str, share_axis: &str) -> Picture {
    let fair = 1.0 / rows.len() as f64;
    if rows.len() <= MOST_ROWS {
        return Picture::Bars(Bars {
            axis_label: share_axis.to_owned(),
            unit: Unit::Percent,
            rows,
            yardstick: Some((fair, "fair share".to_owned())),
        });
    }
    let mut series = dots(&rows, names);
    series.push(level("fair share", fair, Span { least: 1.0, most: rows.len() as f64 }));
    one_panel(Plot {
        x_label: place_axis.into(),
        y_label: share_axis.into(),
        look: Look::Dots,
        series,
        reaches: vec![0.0],
        ..Plot::default()
    })
}

/// A series for each ink. Only the first few are named in the legend.
fn dots(rows: &[Bar], names: &[String]) -> Vec<Series> {
    let mut series: Vec<Series> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let Mark::Measure(measure) = row.mark else { continue };
        let point = Point { x: Some(index as f64 + 1.0), y: measure.value().unwrap_or(0.0) };
        if let Some(same_ink) = series.iter_mut().find(|series| series.ink == row.ink) {
            same_ink.points.push(point);
            continue;
        }
        let label = match names.get(index) {
            Some(name) if series.len() < MOST_ROWS => name.clone(),
            _ => String::new(),
        };
        series.push(Series { label, ink: row.ink, points: vec![point] });
    }
    series
}
