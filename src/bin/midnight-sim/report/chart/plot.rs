//! Series against a whole number, as lines, columns or dots.

use std::ops::Range;

use plotters::prelude::*;

use super::axis::{Axes, Axis, Tick};
use super::canvas::{Area, Drawn, height_of, width_of};
use super::font::{LABELS, TICKS};
use super::legend::{Entry, Key};
use super::palette::{GRID, Ink, QUIET, TEXT, WASH, faded};
use crate::report::unit::Unit;

/// With more series than this, columns would be too thin, and become lines.
pub(in crate::report) const MOST_COLUMNS: usize = 4;
/// With more points than this, markers would hide their line.
const MOST_MARKERS: usize = 64;

#[derive(Default)]
pub(in crate::report) struct Plot {
    pub x_label: String,
    pub y_label: String,
    pub unit: Unit,
    pub look: Look,
    pub series: Vec<Series>,
    /// Values that the vertical axis must reach, besides the series'.
    pub reaches: Vec<f64>,
    /// Places on the horizontal axis, as for means. A triangle above the plot points at each.
    pub posts: Vec<(f64, Ink)>,
    /// Dashed lines across the plot, as for exact figures.
    pub levels: Vec<(f64, Ink)>,
    /// For each series of columns, figures that are drawn as dashes across them.
    pub dashes: Vec<Vec<Point>>,
    pub ring: Option<Point>,
    /// Drawn in order, behind the series.
    pub bands: Vec<Band>,
    /// A low panel, for context.
    pub is_strip: bool,
}

/// The area between two lines.
pub(in crate::report) struct Band {
    /// Empty for no entry in the legend.
    pub label: String,
    pub ink: Ink,
    /// From 0 for a clear one to 1 for the ink's own colour.
    pub strength: f64,
    pub edges: [Vec<Point>; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::report) enum Look {
    Columns,
    #[default]
    Lines,
    Dots,
    /// Lines against the logarithm of a count.
    LogLines,
}

#[derive(Clone, Debug)]
pub(in crate::report) struct Series {
    /// Empty for no entry in the legend.
    pub label: String,
    pub ink: Ink,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) struct Point {
    /// `None` is a bust, which stands apart from the scores.
    pub x: Option<f64>,
    pub y: f64,
}

impl Point {
    /// Where it is drawn, if `bust` is the place on the axis that stands for a bust.
    fn place(self, bust: f64) -> (f64, f64) {
        (self.x.unwrap_or(bust), self.y)
    }
}

impl Plot {
    /// `label_width` is the room for the labels of the vertical axis.
    pub(super) fn draw(&self, area: &Area<'_>, label_width: i32) -> Drawn {
        let width = width_of(area) - label_width - 56;
        let height = height_of(area);
        let (x, bust) = self.x_axis(width);
        // The columns of one number leave a gap to the next, and are never very wide.
        let group_width = (90.0 * x.span() / f64::from(width)).min(1.0) * 0.84;
        let mut axes = ChartBuilder::on(area)
            .margin_top(if self.posts.is_empty() { 10 } else { 24 })
            .margin_right(14)
            .margin_bottom(6)
            .x_label_area_size(if self.x_label.is_empty() { 32 } else { 60 })
            .y_label_area_size(label_width + 42)
            .build_cartesian_2d(x, self.y_axis(height))?;

        self.draw_background(&mut axes, bust)?;
        axes.configure_mesh()
            .disable_x_mesh()
            .bold_line_style(GRID)
            .axis_style(QUIET)
            .label_style(TICKS.style())
            .axis_desc_style(LABELS.style())
            .x_desc(LABELS.fit(&self.x_label, width))
            .y_desc(LABELS.fit(&self.y_label, height - 20))
            .draw()?;
        self.draw_posts(&mut axes)?;
        for &(y, ink) in &self.levels {
            let ends = [(axes.x_range().start, y), (axes.x_range().end, y)];
            axes.draw_series(DashedLineSeries::new(ends, 7, 6, ink.colour().stroke_width(2)))?;
        }
        self.draw_series(&mut axes, bust, group_width)?;
        if let Some(point) = self.ring {
            axes.draw_series([Circle::new(point.place(bust), 11, TEXT.stroke_width(2))])?;
        }
        Ok(())
    }

    pub(super) fn legend_entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for Series { label, ink, .. } in &self.series {
            let is_columns = self.has_columns() && *ink != Ink::Yardstick;
            let key = if is_columns { Key::Block(1.0) } else { Key::Line };
            entries.push(Entry { label: label.clone(), ink: *ink, key });
        }
        for Band { label, ink, strength, .. } in &self.bands {
            entries.push(Entry { label: label.clone(), ink: *ink, key: Key::Block(*strength) });
        }
        entries
    }

    fn has_columns(&self) -> bool {
        let solid = self.series.iter().filter(|series| series.ink != Ink::Yardstick).count();
        self.look == Look::Columns && solid <= MOST_COLUMNS && self.bands.is_empty()
    }

    /// Those of the series and of the bands' edges.
    fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        for series in &self.series {
            points.extend(&series.points);
        }
        points.extend(self.dashes.iter().flatten());
        for band in &self.bands {
            points.extend(band.edges.iter().flatten());
        }
        points
    }

    fn has_busts(&self) -> bool {
        self.points().iter().any(|point| point.x.is_none())
    }

    pub(super) fn y_axis(&self, height: i32) -> Axis {
        let mut values: Vec<f64> = self.points().iter().map(|point| point.y).collect();
        values.extend(&self.reaches);
        values.extend(self.levels.iter().map(|(y, _)| y));
        if self.look == Look::Columns {
            values.push(0.0);
        }
        Axis::covering(&values, (height - 60) / 44, self.unit)
    }

    /// The axis, and the place on it that stands for a bust.
    fn x_axis(&self, width: i32) -> (Axis, f64) {
        let mut values: Vec<f64> = self.points().iter().filter_map(|point| point.x).collect();
        values.extend(self.posts.iter().map(|(x, _)| x.round()));
        let mut axis = match self.look {
            Look::LogLines => Axis::of_logarithms(&values, width),
            Look::Columns | Look::Lines | Look::Dots => Axis::whole(&values, width),
        };
        // A bust gets about 70 pixels at the left, and always more than a score does.
        let bust_room = (axis.span() * 70.0 / f64::from(width - 70)).max(1.2);
        let bust = axis.range.start - 0.65 * bust_room;
        if self.has_busts() {
            axis.range.start -= 1.15 * bust_room;
            axis.ticks.insert(0, Tick { value: bust, label: "bust".to_owned() });
        }
        (axis, bust)
    }

    /// The shading that sets busts apart, and the bands.
    fn draw_background(&self, axes: &mut Axes<'_, '_>, bust: f64) -> Drawn {
        if self.has_busts() {
            let left = axes.x_range().start;
            let right = 2.0 * bust - left;
            let corners = [(left, axes.y_range().start), (right, axes.y_range().end)];
            axes.draw_series([Rectangle::new(corners, WASH.filled())])?;
        }
        for Band { ink, strength, edges: [low, high], .. } in &self.bands {
            let colour = ink.colour().mix(*strength);
            let mut outline = line_through(low);
            outline.extend(line_through(high).into_iter().rev());
            axes.draw_series([Polygon::new(outline, colour)])?;
            for (low, high) in low.iter().zip(high).filter(|(low, _)| low.x.is_none()) {
                let half_width = 0.7 * (bust - axes.x_range().start);
                let corners = [(bust - half_width, low.y), (bust + half_width, high.y)];
                axes.draw_series([Rectangle::new(corners, colour.filled())])?;
            }
        }
        Ok(())
    }

    /// The series stand side by side in the `group_width` around each number, or around a bust.
    fn draw_series(&self, axes: &mut Axes<'_, '_>, bust: f64, group_width: f64) -> Drawn {
        let edge = |index: usize| group_width * (index as f64 / self.series.len() as f64 - 0.5);
        for (index, series) in self.series.iter().enumerate() {
            let slot = edge(index)..edge(index + 1);
            if series.ink == Ink::Yardstick {
                let line = line_through(&series.points);
                axes.draw_series(DashedLineSeries::new(line, 7, 6, series.ink.line()))?;
            } else if self.has_columns() {
                draw_columns(axes, series, bust, &slot)?;
                for point in self.dashes.get(index).into_iter().flatten() {
                    let (x, y) = point.place(bust);
                    let ends = [(x + slot.start, y), (x + slot.end, y)];
                    axes.draw_series([PathElement::new(ends, WHITE.stroke_width(5))])?;
                    axes.draw_series([PathElement::new(ends, TEXT.stroke_width(3))])?;
                }
            } else {
                self.draw_line(axes, series, bust + (slot.start + slot.end) / 2.0)?;
            }
        }
        Ok(())
    }

    fn draw_line(&self, axes: &mut Axes<'_, '_>, series: &Series, bust: f64) -> Drawn {
        let ink = series.ink;
        if self.look != Look::Dots {
            axes.draw_series(LineSeries::new(line_through(&series.points), ink.line()))?;
        }
        let is_sparse = series.points.len() <= MOST_MARKERS
            && self.bands.iter().all(|band| band.ink != series.ink);
        for point in &series.points {
            let is_alone = series.points.len() == 1 || point.x.is_none();
            if is_sparse || is_alone || self.look == Look::Dots {
                let marker = Polygon::new(ink.marker((0, 0)), ink.colour());
                axes.draw_series([EmptyElement::at(point.place(bust)) + marker])?;
            }
        }
        Ok(())
    }

    /// A faint line hangs from each triangle, behind the series.
    fn draw_posts(&self, axes: &mut Axes<'_, '_>) -> Drawn {
        for &(x, ink) in &self.posts {
            let top = (x, axes.y_range().end);
            let bottom = (x, axes.y_range().start);
            let line = faded(ink.colour(), 0.4).stroke_width(1);
            let triangle = Polygon::new([(-9, -18), (9, -18), (0, -2)], ink.colour());
            axes.draw_series([PathElement::new([top, bottom], line)])?;
            axes.draw_series([EmptyElement::at(top) + triangle])?;
        }
        Ok(())
    }
}

/// `slot` is where a column's sides are, measured from its number.
fn draw_columns(axes: &mut Axes<'_, '_>, series: &Series, bust: f64, slot: &Range<f64>) -> Drawn {
    for point in &series.points {
        let (x, y) = point.place(bust);
        let corners = [(x + slot.start, 0.0), (x + slot.end, y)];
        axes.draw_series([Rectangle::new(corners, series.ink.colour().filled())])?;
    }
    Ok(())
}

/// A line joins the scores, and leaves out a bust.
fn line_through(points: &[Point]) -> Vec<(f64, f64)> {
    points.iter().filter_map(|point| Some((point.x?, point.y))).collect()
}
