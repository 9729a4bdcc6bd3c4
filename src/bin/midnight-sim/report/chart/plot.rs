//! Figures against whole numbers, as lines or columns, in one panel or several.

use super::canvas::{Canvas, Pixel};
use super::lettering::{Align, LABELS, TICKS};
use super::palette::{GRID, Ink, QUIET, TEXT, WASH};
use super::scale::{Scale, extent};
use super::{MARGIN, Picture, WIDTH};
use crate::report::unit::Unit;

const LEGEND_ROW: i32 = 26;
/// With more series than this, columns would be too thin, and become lines.
const MOST_COLUMNS: usize = 4;

/// Panels in a grid, under one legend.
pub(in crate::report) struct Plots {
    pub panels: Vec<Plot>,
    pub across: usize,
}

pub(in crate::report) struct Plot {
    pub x_label: String,
    pub y_label: String,
    pub unit: Unit,
    pub look: Look,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::report) enum Look {
    Columns,
    Lines,
    /// Lines on an axis that need not reach zero, with a ring at this place on the first.
    Close(Option<i64>),
    Dots,
}

pub(in crate::report) struct Series {
    /// Empty for no entry in the legend.
    pub label: String,
    pub ink: Ink,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(in crate::report) struct Point {
    /// `None` is a bust, which stands apart from the scores.
    pub x: Option<i64>,
    pub y: f64,
}

impl From<Plot> for Plots {
    fn from(plot: Plot) -> Self {
        Self { panels: vec![plot], across: 1 }
    }
}

impl Plots {
    /// Each entry with its place, flowing over as many rows as it takes.
    fn legend(&self) -> Vec<(Pixel, String, Ink)> {
        let (mut x, mut y) = (MARGIN, LEGEND_ROW / 2);
        let named = || self.panels[0].series.iter().filter(|series| !series.label.is_empty());
        let labels = LABELS.fit_apart(named().map(|series| series.label.clone()), 500);
        let entry = |(series, label): (&Series, String)| {
            let width = 36 + LABELS.width(&label);
            if x + width > WIDTH - MARGIN {
                (x, y) = (MARGIN, y + LEGEND_ROW);
            }
            x += width + 26;
            ((x - width - 26, y), label, series.ink)
        };
        named().zip(labels).map(entry).collect()
    }

    fn legend_height(&self) -> i32 {
        self.legend().last().map_or(0, |((_, y), ..)| y + LEGEND_ROW)
    }

    fn panel_size(&self) -> Pixel {
        ((WIDTH - 2 * MARGIN) / self.across as i32, if self.panels.len() == 1 { 520 } else { 340 })
    }
}

impl Picture for Plots {
    fn height(&self) -> i32 {
        self.legend_height() + self.panels.len().div_ceil(self.across) as i32 * self.panel_size().1
    }

    fn draw(&self, canvas: &Canvas<'_>, top: i32) {
        for ((x, y), label, ink) in self.legend() {
            if self.panels[0].has_columns() && ink != Ink::Yardstick {
                canvas.fill((x + 6, top + y - 7), (x + 26, top + y + 7), ink.colour());
            } else {
                canvas.line(&[(x, top + y), (x + 28, top + y)], ink);
                ink.shape().inspect(|_| canvas.marker((x + 14, top + y), ink));
            }
            canvas.text(&label, (x + 36, top + y), LABELS, Align::Left);
        }
        let (width, height) = self.panel_size();
        for (index, panel) in self.panels.iter().enumerate() {
            let (column, row) = ((index % self.across) as i32, (index / self.across) as i32);
            panel.draw(
                canvas,
                (MARGIN + column * width, top + self.legend_height() + row * height),
                (width, height),
            );
        }
    }
}

/// Where a panel's figures go.
struct Axes {
    x: Scale,
    y: Scale,
    bust: i32,
    /// The width of one whole number.
    step: f64,
}

impl Axes {
    fn pixel(&self, point: Point) -> Pixel {
        (point.x.map_or(self.bust, |x| self.x.pixel(x as f64)), self.y.pixel(point.y))
    }
}

impl Plot {
    fn has_columns(&self) -> bool {
        self.look == Look::Columns && self.series.len() <= MOST_COLUMNS
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    fn draw(&self, canvas: &Canvas<'_>, corner: Pixel, size: Pixel) {
        let axes = self.draw_axes(canvas, corner, size);
        for (index, series) in self.series.iter().enumerate() {
            match self.has_columns() && series.ink != Ink::Yardstick {
                true => self.draw_columns(canvas, &axes, index),
                false => self.draw_line(canvas, &axes, index),
            }
        }
        if let Look::Close(Some(chosen)) = self.look {
            let points = self.series[0].points.iter().filter(|point| point.x == Some(chosen));
            points.for_each(|&point| canvas.ring(axes.pixel(point), TEXT));
        }
    }

    fn draw_columns(&self, canvas: &Canvas<'_>, axes: &Axes, index: usize) {
        let Series { ink, points, .. } = &self.series[index];
        let columns =
            self.series.iter().filter(|series| series.ink != Ink::Yardstick).count() as f64;
        let span = axes.step.min(90.0) * 0.82;
        let edge =
            |x: i32, column: usize| x + (span * (column as f64 / columns - 0.5)).round() as i32;
        for (x, y) in points.iter().filter(|point| point.y > 0.0).map(|&point| axes.pixel(point)) {
            let left = edge(x, index);
            canvas.fill(
                (left, y),
                (left.max(edge(x, index + 1) - 2), axes.y.pixel(0.0)),
                ink.colour(),
            );
        }
    }

    fn draw_line(&self, canvas: &Canvas<'_>, axes: &Axes, index: usize) {
        let Series { ink, points, .. } = &self.series[index];
        let line: Vec<Pixel> = points
            .iter()
            .filter(|point| point.x.is_some())
            .map(|&point| axes.pixel(point))
            .collect();
        if self.look != Look::Dots || *ink == Ink::Yardstick {
            canvas.line(&line, *ink);
        }
        let marks_all = line.len() == 1
            || (*ink != Ink::Yardstick && (line.len() <= 64 || self.look == Look::Dots));
        points.iter().filter(|point| marks_all || point.x.is_none()).for_each(|&point| {
            // Busts have no line to follow, so they stand side by side.
            let ((x, y), last) = (axes.pixel(point), self.series.len() as i32 - 1);
            let aside = if point.x.is_none() {
                (2 * index as i32 - last) * (last * 7).min(22) / last.max(1)
            } else {
                0
            };
            canvas.marker((x + aside, y), *ink);
        });
    }

    fn draw_axes(&self, canvas: &Canvas<'_>, corner: Pixel, size: Pixel) -> Axes {
        let (top, bottom, right) = (corner.1 + 10, corner.1 + size.1 - 66, corner.0 + size.0 - 14);
        let zero = (!matches!(self.look, Look::Close(_))).then_some(0.0);
        let y = Scale::covering(self.points().map(|point| point.y).chain(zero), (bottom, top));
        let y_marks = y.marks((size.1 / 48) as usize, self.unit);
        let left =
            corner.0 + 38 + y_marks.iter().map(|(_, label)| TICKS.width(label)).fold(40, i32::max);

        let (least, most) = extent(self.points().filter_map(|point| point.x).map(|x| x as f64));
        let has_bust = self.points().any(|point| point.x.is_none());
        let bust_width = if has_bust {
            ((right - left) as f64 / (most - least + 2.5)).clamp(56.0, 160.0) as i32
        } else {
            0
        };
        let scores_left = left + if has_bust { bust_width + 20 } else { 0 };
        let spare = 0.5f64.max((most - least) * 0.02);
        let x = Scale::between(least - spare, most + spare, (scores_left, right));
        if has_bust {
            canvas.fill((left, top), (left + bust_width, bottom), WASH);
            canvas.text("bust", (left + bust_width / 2, bottom + 18), TICKS, Align::Centre);
        }
        for (level, label) in y_marks {
            canvas.fill((left, level), (right, level), GRID);
            canvas.text(&label, (left - 8, level), TICKS, Align::Right);
        }
        canvas.fill((left, bottom), (right, bottom), QUIET);
        if self.points().any(|point| point.x.is_some()) {
            let widest = TICKS.width(&least.to_string()).max(TICKS.width(&most.to_string()));
            for (place, label) in x.whole_marks(((right - scores_left) / (widest + 12)) as usize) {
                canvas.fill((place, bottom), (place, bottom + 4), QUIET);
                canvas.text(&label, (place, bottom + 18), TICKS, Align::Centre);
            }
        }
        canvas.text(
            &LABELS.fit(&self.x_label, right - left),
            ((left + right) / 2, bottom + 44),
            LABELS,
            Align::Centre,
        );
        canvas.text(
            &LABELS.fit(&self.y_label, bottom - top + 20),
            (corner.0 + 10, (top + bottom) / 2),
            LABELS,
            Align::Upright,
        );
        let step = f64::from(right - scores_left) / (most - least + 2.0 * spare);
        Axes { x, y, bust: left + bust_width / 2, step }
    }
}
