//! One labelled row each: a figure with its interval, or a spread of outcomes.

use plotters::style::WHITE;

use super::canvas::Canvas;
use super::lettering::{Align, LABELS, TICKS};
use super::palette::{GRID, Ink, QUIET, TEXT};
use super::scale::Scale;
use super::{MARGIN, Picture, WIDTH};
use crate::report::unit::Unit;
use midnight_sim::Measure;

pub(in crate::report) struct Bars<Figure> {
    pub axis_label: String,
    pub unit: Unit,
    pub rows: Vec<Bar<Figure>>,
    /// A level to compare with, and its name.
    pub yardstick: Option<(f64, &'static str)>,
}

pub(in crate::report) struct Bar<Figure> {
    pub label: String,
    pub ink: Ink,
    pub figure: Figure,
}

/// The 5th, 25th, 50th, 75th and 95th percentiles.
#[derive(Clone, Copy)]
pub(in crate::report) struct Spread(pub [f64; 5]);

/// What a row can show.
pub(in crate::report) trait Shown: Copy + Send + Sync {
    fn values(self) -> Vec<f64>;
    fn caption(self, unit: Unit) -> String;
    /// Draws along the line at height `y`, reaching `half` above and below it.
    fn draw(self, canvas: &Canvas<'_>, scale: &Scale, y: i32, half: i32, ink: Ink);
}

impl Shown for Measure {
    fn values(self) -> Vec<f64> {
        self.simulated
            .into_iter()
            .flat_map(|estimate| [estimate.low, estimate.high])
            .chain(self.exact)
            .collect()
    }

    fn caption(self, unit: Unit) -> String {
        let exact =
            self.simulated.and(self.exact).map(|exact| format!("  (exact {})", unit.show(exact)));
        unit.show_measure(self) + &exact.unwrap_or_default()
    }

    fn draw(self, canvas: &Canvas<'_>, scale: &Scale, y: i32, half: i32, ink: Ink) {
        canvas.fill(
            (scale.pixel(0.0), y - half),
            (scale.pixel(self.value().unwrap_or(0.0)), y + half),
            ink.colour(),
        );
        if let Some(estimate) = self.simulated {
            whiskers(canvas, scale.pixel(estimate.low), scale.pixel(estimate.high), y);
        }
    }
}

impl Shown for Spread {
    fn values(self) -> Vec<f64> {
        self.0.to_vec()
    }

    fn caption(self, unit: Unit) -> String {
        format!("{} to {}", unit.tick(self.0[0], 1.0), unit.tick(self.0[4], 1.0))
    }

    fn draw(self, canvas: &Canvas<'_>, scale: &Scale, y: i32, half: i32, ink: Ink) {
        let [least, low, middle, high, most] = self.0.map(|value| scale.pixel(value));
        whiskers(canvas, least, most, y);
        canvas.fill((low, y - half), (high, y + half), ink.colour());
        canvas.fill((middle - 2, y - half), (middle + 2, y + half), WHITE);
        canvas.fill((middle - 1, y - half), (middle + 1, y + half), TEXT);
    }
}

fn whiskers(canvas: &Canvas<'_>, left: i32, right: i32, y: i32) {
    canvas.fill((left, y), (right, y + 1), TEXT);
    [left, right].into_iter().for_each(|x| canvas.fill((x, y - 5), (x + 1, y + 6), TEXT));
}

impl<Figure> Bars<Figure> {
    fn row_height(&self) -> i32 {
        (420 / self.rows.len().max(1) as i32).clamp(28, 90)
    }
}

impl<Figure: Shown> Picture for Bars<Figure> {
    fn height(&self) -> i32 {
        24 + self.rows.len() as i32 * self.row_height() + 62
    }

    fn draw(&self, canvas: &Canvas<'_>, top: i32) {
        let (top, row_height) = (top + 24, self.row_height());
        let bottom = top + self.rows.len() as i32 * row_height;
        let labels = LABELS.fit_apart(self.rows.iter().map(|row| row.label.clone()), 360);
        let texts = |(row, label): (&Bar<Figure>, String)| [label, row.figure.caption(self.unit)];
        let texts: Vec<[String; 2]> = self.rows.iter().zip(labels).map(texts).collect();
        let left =
            MARGIN + 16 + texts.iter().map(|[label, _]| LABELS.width(label)).fold(20, i32::max);
        let right = WIDTH
            - MARGIN
            - 16
            - texts.iter().map(|[_, caption]| TICKS.width(caption)).fold(0, i32::max);
        let values = self.rows.iter().flat_map(|row| row.figure.values());
        let scale = Scale::covering(
            values.chain([0.0]).chain(self.yardstick.map(|(level, _)| level)),
            (left, right),
        );
        for (x, label) in scale.marks(((right - left) / 70) as usize, self.unit) {
            canvas.fill((x, top), (x, bottom), GRID);
            canvas.text(&label, (x, bottom + 16), TICKS, Align::Centre);
        }
        canvas.fill((left, bottom), (right, bottom), QUIET);
        canvas.text(&self.axis_label, ((left + right) / 2, bottom + 46), LABELS, Align::Centre);
        for ((row, [label, caption]), index) in self.rows.iter().zip(&texts).zip(0..) {
            let y = top + index * row_height + row_height / 2;
            row.figure.draw(canvas, &scale, y, row_height * 3 / 10, row.ink);
            canvas.text(label, (left - 14, y), LABELS, Align::Right);
            canvas.text(caption, (WIDTH - MARGIN, y), TICKS, Align::Right);
        }
        if let Some((level, name)) = self.yardstick {
            let x = scale.pixel(level);
            canvas.line(&[(x, top), (x, bottom)], Ink::Yardstick);
            canvas.text(name, (x, top - 14), TICKS, Align::Centre);
        }
    }
}
