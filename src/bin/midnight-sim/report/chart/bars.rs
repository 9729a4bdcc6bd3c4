//! One labelled row each: a figure with its interval, a spread of outcomes, or a change.

use std::ops::Range;

use midnight_sim::Measure;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axes, Axis};
use super::canvas::{Area, Drawn, NARROW, width_of};
use super::font::{Font, LABELS, TICKS};
use super::palette::{GRID, Ink, QUIET, TEXT};
use crate::report::unit::Unit;

/// Narrower whiskers would be a blob. The figure beside the bar has the interval too.
const NARROWEST_WHISKERS: i32 = 10;
const AXIS_HEIGHT: i32 = 66;
/// Room for the yardstick's name.
const TOP_MARGIN: i32 = 26;

pub(in crate::report) struct Bars {
    pub axis_label: String,
    pub unit: Unit,
    pub rows: Vec<Bar>,
    /// A level to compare with, and its name.
    pub yardstick: Option<(f64, String)>,
}

pub(in crate::report) struct Bar {
    pub label: String,
    pub ink: Ink,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) enum Mark {
    Measure(Measure),
    /// The 5th, 25th, 50th, 75th and 95th percentiles.
    Spread([f64; 5]),
    /// A ring where a figure was, and a dot where it is.
    Change {
        before: f64,
        after: f64,
    },
}

impl Mark {
    /// The coloured part. For a figure below zero it runs backwards.
    fn solid(self) -> Range<f64> {
        match self {
            Self::Measure(measure) => 0.0..measure.value().unwrap_or(0.0),
            Self::Spread([_, p25, _, p75, _]) => p25..p75,
            Self::Change { before, after } => before..after,
        }
    }

    fn whiskers(self) -> Range<f64> {
        match self {
            Self::Measure(measure) => match measure.simulated {
                Some(estimate) => estimate.low..estimate.high,
                None => self.solid().end..self.solid().end,
            },
            Self::Spread([p5, .., p95]) => p5..p95,
            Self::Change { after, .. } => after..after,
        }
    }

    fn right_end(self) -> f64 {
        let solid = self.solid();
        self.whiskers().end.max(solid.start).max(solid.end)
    }

    /// In pixels, from its right end.
    fn caption_gap(self) -> i32 {
        if matches!(self, Self::Change { .. }) { 18 } else { 8 }
    }

    fn caption(self, unit: Unit) -> String {
        match self {
            Self::Measure(measure) => unit.show_measure(measure),
            Self::Spread([p5, .., p95]) => {
                format!("{} to {}", unit.tick(p5, 1.0), unit.tick(p95, 1.0))
            }
            Self::Change { before, after } => {
                let [before, after] = unit.show_pair(before, after);
                format!("{before} → {after}")
            }
        }
    }
}

/// Where a bar lies on the upright axis, which counts rows from the top.
#[derive(Clone, Copy)]
struct Lane {
    top: f64,
    middle: f64,
    bottom: f64,
}

impl Lane {
    fn new(row: usize, has_label_above: bool) -> Self {
        let row = row as f64;
        if has_label_above {
            Self { top: row, middle: row + 0.21, bottom: row + 0.42 }
        } else {
            Self { top: row - 0.3, middle: row, bottom: row + 0.3 }
        }
    }
}

impl Bars {
    pub(super) fn height(&self, width: i32) -> i32 {
        let rows = self.rows.len() as i32;
        // On a phone a row holds its label too.
        let least_height = if width < NARROW { 64 } else { 52 };
        let row_height = (400 / rows.max(1)).clamp(least_height, 96);
        TOP_MARGIN + rows * row_height + AXIS_HEIGHT
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let width = width_of(area);
        // On a phone each label goes above its bar, and leaves the width to the bars.
        let labels_above = width < NARROW;
        let label_room = if labels_above { width - 30 } else { 380 };
        let labels = LABELS.fit_apart(self.rows.iter().map(|row| &row.label), label_room);
        let captions: Vec<String> =
            self.rows.iter().map(|row| row.mark.caption(self.unit)).collect();
        let left_margin = if labels_above { 22 } else { 16 + LABELS.widest(&labels).max(10) };
        let gap = self.rows.first().map_or(0, |row| row.mark.caption_gap());
        let right_margin = 4 + gap + TICKS.widest(&captions);

        let x = self.x_axis(width - left_margin - right_margin);
        let y = Axis::places(self.rows.len(), Vec::new()).downwards();
        let mut axes = ChartBuilder::on(area)
            .margin_top(TOP_MARGIN)
            .margin_left(left_margin)
            .margin_right(right_margin)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(x, y)?;
        axes.configure_mesh()
            .bold_line_style(GRID)
            .axis_style(QUIET)
            .label_style(TICKS.style())
            .x_desc(LABELS.fit(&self.axis_label, width - right_margin))
            .axis_desc_style(LABELS.style())
            .draw()?;

        for (row, bar) in self.rows.iter().enumerate() {
            bar.draw(&mut axes, Lane::new(row, labels_above))?;
        }
        self.draw_yardstick(&mut axes)?;

        // Words come last and on white, so that no line runs through them.
        let left = axes.x_range().start;
        for (row, bar) in self.rows.iter().enumerate() {
            let lane = Lane::new(row, labels_above);
            let bar_end = (self.caption_start(&axes, bar, &captions[row]), lane.middle);
            write_on_white(&mut axes, &captions[row], TICKS, bar_end, bar.mark.caption_gap())?;
            if labels_above {
                write_on_white(&mut axes, &labels[row], LABELS, (left, lane.top - 0.25), 0)?;
            } else {
                write_in_margin(&mut axes, &labels[row], (left, lane.middle))?;
            }
        }
        Ok(())
    }

    /// The end of the bar, or else the yardstick if that would run through the caption.
    fn caption_start(&self, axes: &Axes<'_, '_>, bar: &Bar, caption: &str) -> f64 {
        let bar_end = bar.mark.right_end();
        let Some((level, _)) = self.yardstick else { return bar_end };
        let (bar_pixel, _) = axes.backend_coord(&(bar_end, 0.0));
        let (level_pixel, _) = axes.backend_coord(&(level, 0.0));
        let is_in_the_way = (0..TICKS.width(caption) + 12).contains(&(level_pixel - bar_pixel));
        if is_in_the_way { level } else { bar_end }
    }

    fn x_axis(&self, pixels: i32) -> Axis {
        let mut values = Vec::new();
        for row in &self.rows {
            // A change is no length, so its axis need not begin at zero.
            if !matches!(row.mark, Mark::Change { .. }) {
                values.push(0.0);
            }
            for part in [row.mark.solid(), row.mark.whiskers()] {
                values.extend([part.start, part.end]);
            }
        }
        if let Some((level, _)) = self.yardstick {
            values.push(level);
        }
        Axis::covering(&values, pixels / 76, self.unit)
    }

    fn draw_yardstick(&self, axes: &mut Axes<'_, '_>) -> Drawn {
        let Some((level, name)) = &self.yardstick else { return Ok(()) };
        let top = (*level, axes.y_range().end);
        let bottom = (*level, axes.y_range().start);
        axes.draw_series(DashedLineSeries::new([top, bottom], 7, 6, Ink::Yardstick.line()))?;
        let name = Text::new(name.clone(), (0, -14), TICKS.anchored(HPos::Center));
        axes.draw_series([EmptyElement::at(top) + name])?;
        Ok(())
    }
}

impl Bar {
    fn draw(&self, axes: &mut Axes<'_, '_>, lane: Lane) -> Drawn {
        match self.mark {
            Mark::Measure(_) => {
                self.draw_solid(axes, lane)?;
                self.draw_whiskers(axes, lane)
            }
            Mark::Spread([_, _, median, _, _]) => {
                self.draw_whiskers(axes, lane)?;
                self.draw_solid(axes, lane)?;
                let split = [(median, lane.top), (median, lane.bottom)];
                axes.draw_series([PathElement::new(split, WHITE.stroke_width(3))])?;
                Ok(())
            }
            Mark::Change { before, after } => {
                let colour = self.ink.colour();
                let ends = [(before, lane.middle), (after, lane.middle)];
                axes.draw_series([PathElement::new(ends, colour.stroke_width(4))])?;
                axes.draw_series([Circle::new(ends[0], 11, WHITE.filled())])?;
                axes.draw_series([Circle::new(ends[0], 11, colour.stroke_width(2))])?;
                axes.draw_series([Circle::new(ends[1], 7, colour.filled())])?;
                Ok(())
            }
        }
    }

    fn draw_solid(&self, axes: &mut Axes<'_, '_>, lane: Lane) -> Drawn {
        let solid = self.mark.solid();
        let corners = [(solid.start, lane.top), (solid.end, lane.bottom)];
        axes.draw_series([Rectangle::new(corners, self.ink.colour().filled())])?;
        Ok(())
    }

    fn draw_whiskers(&self, axes: &mut Axes<'_, '_>, lane: Lane) -> Drawn {
        let Range { start, end } = self.mark.whiskers();
        let (left_pixel, _) = axes.backend_coord(&(start, lane.middle));
        let (right_pixel, _) = axes.backend_coord(&(end, lane.middle));
        if right_pixel - left_pixel >= NARROWEST_WHISKERS {
            let line = TEXT.stroke_width(2);
            axes.draw_series([ErrorBar::new_horizontal(lane.middle, start, start, end, line, 0)])?;
        }
        Ok(())
    }
}

/// Writes `text` from `gap` pixels to the right of a point, hiding the lines behind it.
fn write_on_white(
    axes: &mut Axes<'_, '_>,
    text: &str,
    font: Font,
    point: (f64, f64),
    gap: i32,
) -> Drawn {
    let ground = Rectangle::new([(gap, -12), (gap + font.width(text), 12)], WHITE.filled());
    let text = Text::new(text.to_owned(), (gap, 0), font.anchored(HPos::Left));
    axes.draw_series([EmptyElement::at(point) + ground + text])?;
    Ok(())
}

/// Writes `label` so that it ends just short of a point on the left edge.
fn write_in_margin(axes: &mut Axes<'_, '_>, label: &str, point: (f64, f64)) -> Drawn {
    let text = Text::new(label.to_owned(), (-12, 0), LABELS.anchored(HPos::Right));
    axes.draw_series([EmptyElement::at(point) + text])?;
    Ok(())
}
