//! Two measures against each other, each with its interval.

use midnight_sim::Estimate;
use plotters::prelude::*;

use super::axis::{Axes, Axis};
use super::canvas::{Area, Drawn, width_of};
use super::font::{LABELS, TICKS};
use super::legend::{Entry, Key, Legend};
use super::palette::{GRID, Ink, QUIET};
use crate::report::unit::Unit;

/// With more spots than this, names and intervals would hide one another.
const MOST_NAMED: usize = 12;
const HEIGHT: i32 = 520;

pub(in crate::report) struct Scatter {
    pub x_label: String,
    /// Its axis runs downwards, so that less is higher.
    pub y_label: String,
    pub unit: Unit,
    /// A name, and the spot's x and y.
    pub spots: Vec<(String, [Estimate; 2])>,
}

impl Scatter {
    /// Whether each spot has a name, a colour of its own and its intervals.
    fn is_detailed(&self) -> bool {
        self.spots.len() <= MOST_NAMED
    }

    fn legend(&self, width: i32) -> Legend {
        let mut entries = Vec::new();
        if self.is_detailed() {
            for (index, (name, _)) in self.spots.iter().enumerate() {
                entries.push(Entry {
                    label: name.clone(),
                    ink: Ink::Strategy(index),
                    key: Key::Line,
                });
            }
        }
        Legend::new(entries, width)
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        self.legend(width).height() + HEIGHT
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let width = width_of(area);
        let legend = self.legend(width);
        legend.draw(area)?;

        let x = self.axis(self.spots.iter().map(|(_, [x, _])| x), width / 110);
        let mut y = self.axis(self.spots.iter().map(|(_, [_, y])| y), 9);
        y.range.start -= 0.03 * y.span();
        let zero_line = [(0.0, y.range.start), (0.0, y.range.end)];
        let area = area.margin(legend.height(), 0, 0, 14);
        let mut axes = ChartBuilder::on(&area)
            .x_label_area_size(60)
            .y_label_area_size(y.widest_label() + 42)
            .build_cartesian_2d(x, y.downwards())?;
        axes.configure_mesh()
            .bold_line_style(GRID)
            .axis_style(QUIET)
            .label_style(TICKS.style())
            .axis_desc_style(LABELS.style())
            .x_desc(LABELS.fit(&self.x_label, width - 90))
            .y_desc(LABELS.fit(&self.y_label, HEIGHT - 60))
            .draw()?;
        axes.draw_series(DashedLineSeries::new(zero_line, 7, 6, Ink::Yardstick.line()))?;
        if self.is_detailed() {
            self.draw_intervals(&mut axes)?;
        }
        self.draw_markers(&mut axes)
    }

    /// Covers zero, and all that is drawn of `estimates`.
    fn axis<'a>(&self, estimates: impl Iterator<Item = &'a Estimate>, most_ticks: i32) -> Axis {
        let mut values = vec![0.0];
        for estimate in estimates {
            values.push(estimate.value);
            if self.is_detailed() {
                values.extend([estimate.low, estimate.high]);
            }
        }
        Axis::covering(&values, most_ticks, self.unit)
    }

    fn draw_intervals(&self, axes: &mut Axes<'_, '_>) -> Drawn {
        for (index, (_, [x, y])) in self.spots.iter().enumerate() {
            let line = Ink::Strategy(index).colour().stroke_width(2);
            let across = PathElement::new([(x.low, y.value), (x.high, y.value)], line);
            let upright = PathElement::new([(x.value, y.low), (x.value, y.high)], line);
            axes.draw_series([across, upright])?;
        }
        Ok(())
    }

    fn draw_markers(&self, axes: &mut Axes<'_, '_>) -> Drawn {
        for (index, (_, [x, y])) in self.spots.iter().enumerate() {
            let ink = Ink::Strategy(if self.is_detailed() { index } else { 0 });
            let marker = Polygon::new(ink.marker((0, 0)), ink.colour());
            axes.draw_series([EmptyElement::at((x.value, y.value)) + marker])?;
        }
        Ok(())
    }
}
