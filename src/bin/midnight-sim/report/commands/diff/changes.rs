//! The table `changes`: each figure of each run, which polars joins to the first run's.
//!
//! Where a figure is simulated, its margin and the first run's are added, which holds whether or
//! not the two shared their dice. The sums are then widened so that all the intervals hold together
//! 95% of the time: with 10 of them, by 2.81 standard errors in place of 1.96.

use std::f64::consts::SQRT_2;

use midnight_sim::Measure;
use polars::prelude::*;

use super::later::Later;
use super::measures::Measured;
use super::run::{Run, Subject};
use crate::report::frame::{Columns, Frame, Order};

/// A smaller change in an exact figure may be only a spreadsheet's rounding.
const ROUNDING: f64 = 1e-8;
const RISK: f64 = 0.05;

const WRITTEN: [&str; 10] = [
    "strategy",
    "measure",
    "run",
    "value",
    "change",
    "exact",
    "change_low",
    "change_high",
    "shown",
    "baseline",
];

pub(in crate::report) struct Changes {
    /// The first run's come first, headline first.
    pub measures: Vec<Measured>,
    /// Besides what is written: `measure_place` among those, and the first run's `value_right`.
    pub frame: Frame,
}

/// A row of it that sets a later run against the first.
#[derive(Clone)]
pub(in crate::report) struct Change {
    pub strategy: String,
    /// The strategy of the first run.
    pub baseline: String,
    pub measured: Measured,
    pub run: usize,
    pub before: f64,
    pub after: f64,
    pub change: f64,
    /// The longer side of its interval, unless it is exact.
    pub margin: Option<f64>,
    /// Whether it is more than rounding or noise.
    pub is_shown: bool,
}

struct Row<'a> {
    run: usize,
    subject: &'a Subject,
    /// The place of its pair in the first run.
    pair: Option<usize>,
    measured: Measured,
    measure: Measure,
}

impl<'a> Row<'a> {
    /// One for each of a subject's measures.
    fn each(run: usize, subject: &'a Subject, pair: Option<usize>) -> impl Iterator<Item = Self> {
        subject.results.iter().map(move |&(measured, measure)| Self {
            run,
            subject,
            pair,
            measured,
            measure,
        })
    }
}

impl Changes {
    pub fn new(first: &Run, laters: &[Later<'_>]) -> Self {
        let mut rows = Vec::new();
        for (place, subject) in first.subjects.iter().enumerate() {
            rows.extend(Row::each(1, subject, Some(place)));
        }
        for later in laters {
            for (subject, &pair) in later.run.subjects.iter().zip(&later.pairs) {
                rows.extend(Row::each(later.number, subject, pair));
            }
        }
        let mut measures = Vec::new();
        for row in &rows {
            if !measures.contains(&row.measured) {
                measures.push(row.measured);
            }
        }
        let figures = long_frame(&rows, &measures);
        let firsts = figures.slice(0, rows.iter().filter(|row| row.run == 1).count());
        let keys = ["pair", "measure_place"];
        Self { frame: with_changes(figures.joined(&firsts, &keys, &keys)), measures }
    }

    pub fn as_written(&self) -> Frame {
        self.frame.select(&WRITTEN)
    }

    /// By measure, and then by run.
    pub fn of_later_runs(&self) -> Vec<Change> {
        let frame = self.frame.at_least("run", 2.0).sorted("measure_place", Order::Ascending);
        let strategies = frame.texts("strategy");
        let baselines = frame.texts("baseline");
        let places = frame.places("measure_place");
        let runs = frame.places("run");
        let befores = frame.numbers("value_right");
        let afters = frame.numbers("value");
        let lows = frame.numbers("change_low");
        let highs = frame.numbers("change_high");
        let shown = frame.flags("shown");
        let mut changes = Vec::new();
        for (row, change) in frame.numbers("change").into_iter().enumerate() {
            let (Some(change), Some(before), Some(after)) = (change, befores[row], afters[row])
            else {
                continue;
            };
            changes.push(Change {
                strategy: strategies[row].clone(),
                baseline: baselines[row].clone(),
                measured: self.measures[places[row]],
                run: runs[row],
                before,
                after,
                change,
                margin: lows[row]
                    .zip(highs[row])
                    .map(|(low, high)| (high - change).max(change - low)),
                is_shown: shown[row],
            });
        }
        changes
    }
}

/// `below` and `above` are the sides of a figure's interval, and 0 if it is exact.
fn long_frame(rows: &[Row<'_>], measures: &[Measured]) -> Frame {
    let estimate = |row: &Row<'_>| row.measure.simulated.filter(|_| row.measure.exact.is_none());
    Columns::of(rows)
        .text("strategy", |row| row.subject.name.clone())
        .text("measure", |row| row.measured.name.to_owned())
        .whole("run", |row| row.run as i64)
        .whole("pair", |row| row.pair.map(|place| place as i64))
        .whole("measure_place", |row| {
            measures.iter().position(|&known| known == row.measured).map(|place| place as i64)
        })
        .number("value", |row| row.measure.truest())
        .flag("is_exact", |row| row.measure.exact.is_some())
        .number("below", |row| estimate(row).map_or(0.0, |own| own.value - own.low))
        .number("above", |row| estimate(row).map_or(0.0, |own| own.high - own.value))
        .named("changes")
}

/// The first run's columns end in `_right`.
fn with_changes(joined: Frame) -> Frame {
    let column = |name| joined.floats(name);
    let change = (column("value") - column("value_right"))
        .apply_values(|change| if change.abs() < ROUNDING { 0.0 } else { change });
    let is_exact = column("is_exact").equal(1.0) & column("is_exact_right").equal(1.0);
    let is_later = column("run").gt(1.0);

    let is_simulated = !&is_exact;
    let simulated_changes = (is_later & is_simulated).num_trues();
    let widening = standard_errors(RISK / simulated_changes.max(1) as f64) / standard_errors(RISK);
    // The first run differs from itself by nothing at all.
    let widenings = column("run").apply_values(|run| if run > 1.0 { widening } else { 0.0 });
    let margin_below = (column("below") + column("above_right")) * widenings.clone();
    let margin_above = (column("above") + column("below_right")) * widenings;
    let low = &change - &margin_below;
    let high = &change + &margin_above;
    let is_shown = low.gt(0.0) | high.lt(0.0);

    let baseline = joined.column("strategy_right").clone();
    joined
        .with("change", change)
        .with("change_low", low)
        .with("change_high", high)
        .emptied(&["change_low", "change_high"], &is_exact)
        .with("exact", is_exact)
        .with("shown", is_shown)
        .with("baseline", baseline)
}

/// How far out the two tails of a normal distribution are that hold this `risk`.
fn standard_errors(risk: f64) -> f64 {
    let mut near = 0.0;
    let mut far = 10.0;
    for _ in 0..50 {
        let middle = f64::midpoint(near, far);
        if libm::erfc(middle / SQRT_2) > risk {
            near = middle;
        } else {
            far = middle;
        }
    }
    far
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_intervals_need_more_standard_errors_than_one() {
        assert!((standard_errors(0.05) - 1.959_964).abs() < 1e-6);
        assert!((standard_errors(0.005) - 2.807_034).abs() < 1e-6);
    }
}
