//! Charts, and parts of them, that several reports draw.

use midnight_sim::Player;

use super::phrases::MOST_ROWS;
use crate::report::chart::{Bar, Bars, Ink, Look, Mark, Picture, Plot, Point, Series, inks};
use crate::report::frame::Frame;
use crate::report::unit::Unit;

/// Scores and lengths rarer than this are left off the ends of a chart.
const RARE: f64 = 0.001;

/// A point for each row that has a figure, in order of `x`. Rows whose `bust` is set have no `x`.
pub(super) fn points(frame: &Frame, x: &str, y: &str) -> Vec<Point> {
    let busts = if frame.has("bust") { frame.flags("bust") } else { vec![false; frame.len()] };
    let rows = frame.numbers(x).into_iter().zip(frame.numbers(y)).zip(busts);
    let mut points: Vec<Point> =
        rows.filter_map(|((x, y), bust)| Some(Point { x: x.filter(|_| !bust), y: y? })).collect();
    points.sort_by(|a, b| a.x.partial_cmp(&b.x).unwrap_or(std::cmp::Ordering::Equal));
    points
}

/// A test of whether a point lies among the `common` ones, or between two of them.
pub(super) fn among(common: &[Point]) -> impl Fn(&Point) -> bool + use<> {
    let has_bust = common.iter().any(|point| point.x.is_none());
    let xs = || common.iter().filter_map(|point| point.x);
    let range = xs().fold(f64::MAX, f64::min)..=xs().fold(f64::MIN, f64::max);
    move |point| point.x.map_or(has_bust, |x| range.contains(&x))
}

/// The same for the rows of a frame of shares that are not rare.
pub(super) fn not_rare(shares: &Frame, x: &str) -> impl Fn(&Point) -> bool + use<> {
    let least = RARE.min(shares.numbers("drawn").into_iter().flatten().fold(0.0, f64::max) / 50.0);
    among(&points(&shares.at_least("drawn", least), x, "drawn"))
}

/// Columns of how often each value of `x` came up, without the rare ends.
pub(super) fn histogram(shares: &Frame, x: &str, x_label: String, y_label: &str) -> Picture {
    let mut points = points(shares, x, "drawn");
    points.retain(not_rare(shares, x));
    let series = vec![Series { label: String::new(), ink: Ink::Neutral, points }];
    Picture::Plots(
        Plot { x_label, y_label: y_label.into(), look: Look::Columns, series, ..Plot::default() }
            .into(),
    )
}

/// A dashed level line between two places.
pub(super) fn level(label: &str, y: f64, ends: [f64; 2]) -> Series {
    Series {
        label: label.to_owned(),
        ink: Ink::Yardstick,
        points: ends.map(|x| Point { x: Some(x), y }).to_vec(),
    }
}

/// A bar for each seat, labelled with its number.
pub(super) fn seat_bars(players: &[Player], marks: impl IntoIterator<Item = Mark>) -> Vec<Bar> {
    let seats = players.iter().zip(inks(players)).zip(marks).zip(1..);
    seats
        .map(|(((player, ink), mark), seat)| Bar {
            label: format!("{seat}: {}", player.label()),
            ink,
            mark,
        })
        .collect()
}

/// A share for each of some numbered places: bars for a few, and dots for many, under `names`.
pub(super) fn shares(rows: Vec<Bar>, names: &[String], place: &str, share: &str) -> Picture {
    let fair = 1.0 / rows.len() as f64;
    if rows.len() <= MOST_ROWS {
        let yardstick = Some((fair, "fair share".to_owned()));
        return Picture::Bars(Bars {
            axis_label: share.to_owned(),
            unit: Unit::Percent,
            rows,
            yardstick,
        });
    }
    let mut series: Vec<Series> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let Mark::Measure(measure) = row.mark else { continue };
        let point = Point { x: Some(index as f64 + 1.0), y: measure.value().unwrap_or(0.0) };
        match series.iter_mut().find(|series| series.ink == row.ink) {
            Some(series) => series.points.push(point),
            None => {
                let label = names
                    .get(index)
                    .filter(|_| series.len() < MOST_ROWS)
                    .cloned()
                    .unwrap_or_default();
                series.push(Series { label, ink: row.ink, points: vec![point] });
            }
        }
    }
    series.push(level("fair share", fair, [1.0, rows.len() as f64]));
    let plot = Plot {
        x_label: place.into(),
        y_label: share.into(),
        look: Look::Dots,
        series,
        reaches: vec![0.0],
        ..Plot::default()
    };
    Picture::Plots(plot.into())
}
