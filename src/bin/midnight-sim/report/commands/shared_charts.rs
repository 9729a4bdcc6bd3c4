//! Charts, and parts of them, that several reports draw.

use super::phrases::MOST_ROWS;
use crate::report::chart::{Bar, Bars, Chart, Ink, Look, Plot, Plots, Point, Series};
use crate::report::unit::Unit;
use midnight_sim::Measure;

/// Points from a frame's columns, in order of `xs`. A bust has no place on the axis.
pub(super) fn points(
    xs: &[Option<f64>],
    busts: &[bool],
    ys: impl IntoIterator<Item = Option<f64>>,
) -> Vec<Point> {
    let point = |(row, y): (usize, Option<f64>)| {
        Some(Point {
            x: xs[row].filter(|_| busts.get(row) != Some(&true)).map(|x| x as i64),
            y: y?,
        })
    };
    let mut points: Vec<Point> = ys.into_iter().enumerate().filter_map(point).collect();
    points.sort_by_key(|point| point.x);
    points
}

/// A share for each of some numbered places: bars for a few, dots for many.
pub(super) fn share_chart(
    name: &'static str,
    [title, subtitle]: [String; 2],
    [place, share]: [&str; 2],
    rows: Vec<Bar<Measure>>,
) -> Chart {
    let fair = 1.0 / rows.len() as f64;
    if rows.len() <= MOST_ROWS {
        let bars = Bars {
            axis_label: share.to_owned(),
            unit: Unit::Percent,
            rows,
            yardstick: Some((fair, "fair share")),
        };
        return Chart::new(name, title, subtitle, bars);
    }
    let mut series: Vec<Series> = Vec::new();
    for (row, x) in rows.iter().zip(1..) {
        let point = Point { x: Some(x), y: row.figure.value().unwrap_or(0.0) };
        match series.iter_mut().find(|series| series.ink == row.ink) {
            Some(series) => series.points.push(point),
            None => {
                let label = row
                    .label
                    .split_once(": ")
                    .filter(|_| series.len() < MOST_ROWS)
                    .map_or("", |(_, label)| label);
                series.push(Series { label: label.to_owned(), ink: row.ink, points: vec![point] });
            }
        }
    }
    series.push(level("fair share", fair, [1, rows.len() as i64]));
    let plot = Plot {
        x_label: place.to_owned(),
        y_label: share.to_owned(),
        unit: Unit::Percent,
        look: Look::Dots,
        series,
    };
    Chart::new(name, title, subtitle, Plots::from(plot))
}

/// A dashed level line between two places.
pub(super) fn level(label: &str, y: f64, ends: [i64; 2]) -> Series {
    Series {
        label: label.to_owned(),
        ink: Ink::Yardstick,
        points: ends.map(|x| Point { x: Some(x), y }).to_vec(),
    }
}

/// A bar for each seat, labelled with its number. Seats with one strategy share its colour.
pub(super) fn seat_bars<Figure>(
    labels: &[String],
    figures: impl IntoIterator<Item = Figure>,
) -> Vec<Bar<Figure>> {
    let mut strategies: Vec<&str> = Vec::new();
    let bar = |(seat, figure): (usize, Figure)| {
        let label = &labels[seat];
        let strategy = label
            .rsplit_once(" #")
            .map(|(strategy, _)| strategy)
            .filter(|strategy| strategies.contains(strategy))
            .unwrap_or(label);
        let index = strategies.iter().position(|&known| known == strategy).unwrap_or_else(|| {
            strategies.push(strategy);
            strategies.len() - 1
        });
        Bar { label: format!("{}: {label}", seat + 1), ink: Ink::Strategy(index), figure }
    };
    figures.into_iter().enumerate().map(bar).collect()
}
