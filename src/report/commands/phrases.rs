//! Wording and labelling that the reports share.

use crate::analysis::{Gap, Goal, Measure, Table};
use crate::game::{Dice, Rank, Rules};
use crate::report::chart::{Bar, Bars, Chart, Ink, Look, Plot, Plots, Point, Series};
use crate::report::unit::Unit;
use crate::words::{counted, printable, shorten};

/// More rows than this are drawn as dots, and cut short in a terminal.
pub(super) const MOST_ROWS: usize = 24;

/// A label short enough for a sentence.
pub(super) fn name(label: &str) -> String {
    shorten(&printable(label), 40)
}

/// `1,000 turns (seed 7)`, or `Exact odds` where nothing was rolled.
pub(super) fn played(count: u64, noun: &str, seed: u64) -> String {
    match count {
        0 => "Exact odds".to_owned(),
        _ => format!("{} (seed {seed})", counted(count, noun)),
    }
}

/// Where a chart's figures come from.
pub(super) fn basis(count: u64, noun: &str) -> String {
    if count == 0 { "exact odds".to_owned() } else { counted(count, &format!("simulated {noun}")) }
}

/// A sentence about the rules, unless they are Midnight's own.
pub(super) fn house_rules(rules: &Rules) -> String {
    let changes = rules.changes();
    if changes.is_empty() {
        String::new()
    } else {
        format!(" House rules: {}.", changes.join("; "))
    }
}

/// `1 4 6`.
pub(super) fn spaced(dice: Dice) -> String {
    dice.faces().map(|face| face.to_string()).collect::<Vec<_>>().join(" ")
}

pub(super) fn score_axis(rules: &Rules, what: &str) -> String {
    if rules.low_wins() { format!("{what} (lowest wins)") } else { what.to_owned() }
}

pub(super) fn can_bust(rules: &Rules) -> bool {
    !rules.qualifiers().is_empty()
}

pub(super) fn number(rules: &Rules, rank: Rank) -> i64 {
    rules.number(rank).into()
}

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

/// What a goal measures.
pub(super) fn goal_name(table: &Table) -> &'static str {
    match table.goal {
        Goal::Win if table.race => "win rate",
        Goal::Win => "win share",
        Goal::Score => "mean score",
        Goal::Qualify => "chance of qualifying",
        Goal::Net => "net antes a round",
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// The top two of some measures, and whether the first is really ahead.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub first: usize,
    pub second: usize,
    pub gap: Gap,
}

impl Lead {
    /// `sign` is -1 where less is better. There must be two measures.
    pub fn among(measures: &[Measure], sign: f64) -> Self {
        // Rounded, so that the earlier of two equals comes first.
        let merit =
            |index: &usize| (sign * measures[*index].truest().unwrap_or(0.0) * 1e11).round();
        let mut order: Vec<usize> = (0..measures.len()).collect();
        order.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        Self {
            first: order[0],
            second: order[1],
            gap: measures[order[0]].minus(measures[order[1]]).gap(),
        }
    }

    /// A sentence without its full stop. `does` is what the leader does, as in `wins most`.
    pub fn verdict(
        self,
        names: &[String],
        measures: &[Measure],
        unit: Unit,
        does: &str,
        sample: &str,
    ) -> String {
        let ([first, second], [ahead, behind]) = (
            [self.first, self.second].map(|index| &names[index]),
            [self.first, self.second].map(|index| measures[index]),
        );
        let pair = |figure: fn(Measure) -> Option<f64>| {
            figure(ahead).zip(figure(behind)).map(|(a, b)| unit.show_pair(a, b))
        };
        match (self.gap, pair(|measure| measure.exact), pair(Measure::value)) {
            (Gap::None, Some(_), _) => format!(
                "There is no single winner: {first} and {second} are exactly level at {}",
                unit.show(ahead.exact.unwrap_or(0.0))
            ),
            (Gap::Clear, _, Some([a, b])) => {
                format!("{first} {does}, {a} against {b} for {second}")
            }
            (_, Some([a, b]), _) => format!(
                "Too close to call from {sample}: the exact figures are {a} for {first} and {b} for {second}"
            ),
            _ => format!(
                "Too close to call from {sample}: {first} and {second} cannot be told apart"
            ),
        }
    }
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

/// The first and last few of many rows, with a gap between them.
pub(super) fn abridged(
    mut rows: Vec<(String, Vec<(Unit, Measure)>)>,
) -> Vec<(String, Vec<(Unit, Measure)>)> {
    if rows.len() > MOST_ROWS {
        let gap = (
            format!("… {} more", rows.len() - 12),
            vec![(Unit::Percent, Measure::default()); rows[0].1.len()],
        );
        rows.splice(6..rows.len() - 6, [gap]);
    }
    rows
}
