//! Series against a number, as lines, columns or dots, in one panel or several.

use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::*;

use super::axis::Axis;
use super::canvas::{Area, Drawn, NARROW, height_of, width_of};
use super::font::{LABELS, TICKS};
use super::legend::Legend;
use super::palette::{GRID, Ink, QUIET, TEXT, WASH, faded};
use crate::report::unit::Unit;

/// With more series than this, columns would be too thin, and become lines.
const MOST_COLUMNS: usize = 4;

type Panel<'a, 'svg> = ChartContext<'a, SVGBackend<'svg>, Cartesian2d<Axis, Axis>>;

/// Panels in a grid, under one legend.
pub(in crate::report) struct Plots {
    pub panels: Vec<Plot>,
    /// How many stand side by side, where there is room.
    pub across: usize,
}

#[derive(Default)]
pub(in crate::report) struct Plot {
    pub x_label: String,
    pub y_label: String,
    pub unit: Unit,
    pub look: Look,
    pub series: Vec<Series>,
    /// Values that the vertical axis must reach, besides the series'.
    pub reaches: Vec<f64>,
    /// Upright lines, as for means.
    pub posts: Vec<(f64, Ink)>,
    pub ring: Option<Point>,
    /// Drawn in order, behind the series.
    pub bands: Vec<Band>,
    /// A low panel, for context.
    pub is_strip: bool,
}

/// The area between two lines.
pub(in crate::report) struct Band {
    pub ink: Ink,
    /// From 0 for white to 1 for the ink's own colour.
    pub strength: f64,
    pub edges: [Vec<Point>; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::report) enum Look {
    Columns,
    #[default]
    Lines,
    Dots,
}

#[derive(Debug)]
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

impl From<Plot> for Plots {
    fn from(plot: Plot) -> Self {
        Self { panels: vec![plot], across: 1 }
    }
}

impl Plots {
    fn legend(&self, width: i32) -> Legend {
        let mut entries: Vec<(&String, Ink)> = Vec::new();
        for Series { label, ink, .. } in self.panels.iter().flat_map(|panel| &panel.series) {
            if !label.is_empty() && !entries.contains(&(label, *ink)) {
                entries.push((label, *ink));
            }
        }
        Legend::new(&entries, width)
    }

    /// Each row of panels, with its height.
    fn rows(&self, width: i32) -> impl Iterator<Item = (&[Plot], i32)> {
        let full = if self.panels.len() == 1 && width > NARROW { 500 } else { 360 };
        self.panels
            .chunks(self.across(width))
            .map(move |row| (row, if row[0].is_strip { 190 } else { full }))
    }

    fn across(&self, width: i32) -> usize {
        if width > NARROW { self.across.max(1) } else { 1 }
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        self.legend(width).height() + self.rows(width).map(|(_, height)| height).sum::<i32>()
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let width = width_of(area);
        let legend = self.legend(width);
        legend.draw(area)?;
        // Panels above one another line up.
        let labels =
            self.panels.iter().map(|panel| panel.y_axis(360).widest_label()).fold(30, i32::max);
        let mut top = legend.height();
        for (row, height) in self.rows(width) {
            let cells = area
                .clone()
                .shrink((0, top), (width, height))
                .split_evenly((1, self.across(width)));
            row.iter().zip(&cells).try_for_each(|(panel, cell)| panel.draw(cell, labels))?;
            top += height;
        }
        Ok(())
    }
}

impl Plot {
    fn points(&self) -> impl Iterator<Item = Point> {
        self.series
            .iter()
            .flat_map(|series| &series.points)
            .chain(self.bands.iter().flat_map(|band| band.edges.iter().flatten()))
            .copied()
    }

    fn y_axis(&self, height: i32) -> Axis {
        let zero = (self.look == Look::Columns).then_some(0.0);
        let values =
            self.points().map(|point| point.y).chain(self.reaches.iter().copied()).chain(zero);
        Axis::covering(values, (height - 60) / 44, self.unit)
    }

    /// The axis, and the place on it that stands for a bust.
    fn x_axis(&self, width: i32) -> (Axis, f64) {
        let scores = self.points().filter_map(|point| point.x);
        let mut axis =
            Axis::whole(scores.chain(self.posts.iter().map(|post| post.0.round())), width);
        let room = (axis.span() * 70.0 / f64::from(width - 70)).max(1.2);
        let bust = axis.range.start - 0.65 * room;
        if self.points().any(|point| point.x.is_none()) {
            axis.range.start -= 1.15 * room;
            axis.marks.insert(0, (bust, "bust".to_owned()));
        }
        (axis, bust)
    }

    fn draw(&self, area: &Area<'_>, label_width: i32) -> Drawn {
        let (width, height) = (width_of(area) - label_width - 56, height_of(area));
        let ((x, bust), y) = (self.x_axis(width), self.y_axis(height));
        let (left, span, levels) = (x.range.start, x.span(), y.range.clone());
        let mut builder = ChartBuilder::on(area);
        builder.margin_top(10).margin_right(14).margin_bottom(6);
        builder
            .x_label_area_size(if self.x_label.is_empty() { 32 } else { 60 })
            .y_label_area_size(label_width + 42);
        let mut chart = builder.build_cartesian_2d(x, y)?;
        if bust > left {
            chart.draw_series([Rectangle::new(
                [(left, levels.start), (2.0 * bust - left, levels.end)],
                WASH.filled(),
            )])?;
        }
        for Band { ink, strength, edges: [low, high] } in &self.bands {
            let outline: Vec<_> = low
                .iter()
                .chain(high.iter().rev())
                .filter_map(|point| Some((point.x?, point.y)))
                .collect();
            chart.draw_series([Polygon::new(outline, faded(ink.colour(), *strength))])?;
        }
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().bold_line_style(GRID).axis_style(QUIET).label_style(TICKS.style());
        mesh.x_desc(LABELS.fit(&self.x_label, width))
            .y_desc(LABELS.fit(&self.y_label, height - 20));
        mesh.axis_desc_style(LABELS.style()).draw()?;

        let solid = self.series.iter().filter(|series| series.ink != Ink::Yardstick).count();
        let step = (90.0 * span / f64::from(width)).min(1.0) * 0.84;
        for (index, series) in self.series.iter().enumerate() {
            // Each series' part of the room that one number has.
            let [from, to] = [index, index + 1]
                .map(|edge| step * (edge as f64 / self.series.len().max(solid) as f64 - 0.5));
            if self.look == Look::Columns && solid <= MOST_COLUMNS && series.ink != Ink::Yardstick {
                let column = |point: &Point| {
                    let x = point.x.unwrap_or(bust);
                    Rectangle::new(
                        [(x + from, 0.0), (x + to, point.y)],
                        series.ink.colour().filled(),
                    )
                };
                chart.draw_series(series.points.iter().map(column))?;
            } else {
                self.draw_line(&mut chart, series, bust + (from + to) / 2.0)?;
            }
        }
        for &(x, ink) in &self.posts {
            chart.draw_series([PathElement::new(
                [(x, levels.start), (x, levels.end)],
                WHITE.stroke_width(5),
            )])?;
            chart.draw_series(DashedLineSeries::new(
                [(x, levels.start), (x, levels.end)],
                9,
                5,
                ink.line(),
            ))?;
        }
        let ring = |point: Point| {
            Circle::new((point.x.unwrap_or(bust), point.y), 11, TEXT.stroke_width(2))
        };
        chart.draw_series(self.ring.map(ring))?;
        Ok(())
    }

    fn draw_line(&self, chart: &mut Panel<'_, '_>, series: &Series, bust: f64) -> Drawn {
        let ink = series.ink;
        let line: Vec<(f64, f64)> =
            series.points.iter().filter_map(|point| Some((point.x?, point.y))).collect();
        if ink == Ink::Yardstick {
            chart.draw_series(DashedLineSeries::new(line, 7, 6, ink.line()))?;
            return Ok(());
        }
        let is_marked = |point: &&Point| {
            point.x.is_none()
                || self.look == Look::Dots
                || (series.points.len() <= 64 && self.bands.is_empty())
        };
        if self.look != Look::Dots {
            chart.draw_series(LineSeries::new(line, ink.line()))?;
        }
        chart.draw_series(series.points.iter().filter(is_marked).map(|point| {
            EmptyElement::at((point.x.unwrap_or(bust), point.y))
                + Polygon::new(ink.marker((0, 0)), ink.colour())
        }))?;
        Ok(())
    }
}
