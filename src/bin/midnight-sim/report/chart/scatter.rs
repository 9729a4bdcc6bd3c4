//! Two measures against each other, each with its interval.

use midnight_sim::Estimate;
use plotters::prelude::*;

use super::axis::Axis;
use super::canvas::{Area, Drawn, width_of};
use super::font::{LABELS, TICKS};
use super::legend::Legend;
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
    pub spots: Vec<(String, [Estimate; 2])>,
}

impl Scatter {
    fn named(&self) -> impl Iterator<Item = (&(String, [Estimate; 2]), Ink)> {
        self.spots.iter().filter(|_| self.spots.len() <= MOST_NAMED).zip((0..).map(Ink::Strategy))
    }

    fn legend(&self, width: i32) -> Legend {
        Legend::new(&Vec::from_iter(self.named().map(|(spot, ink)| (&spot.0, ink))), width)
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        self.legend(width).height() + HEIGHT
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let (width, legend) = (width_of(area), self.legend(width_of(area)));
        legend.draw(area)?;
        let axis = |which: usize, marks| {
            let ends = self.named().flat_map(|(spot, _)| [spot.1[which].low, spot.1[which].high]);
            Axis::covering(
                self.spots.iter().map(|spot| spot.1[which].value).chain(ends).chain([0.0]),
                marks,
                self.unit,
            )
        };
        let (x, mut y) = (axis(0, width / 110), axis(1, 9));
        y.range.start -= 0.03 * y.span();
        let (area, levels) = (area.margin(legend.height(), 0, 0, 14), y.range.clone());
        let mut builder = ChartBuilder::on(&area);
        builder.x_label_area_size(60).y_label_area_size(y.widest_label() + 42);
        let mut chart = builder.build_cartesian_2d(x, y.downwards())?;
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(GRID)
            .axis_style(QUIET)
            .label_style(TICKS.style())
            .axis_desc_style(LABELS.style());
        mesh.x_desc(LABELS.fit(&self.x_label, width - 90))
            .y_desc(LABELS.fit(&self.y_label, HEIGHT - 60))
            .draw()?;
        chart.draw_series(DashedLineSeries::new(
            [(0.0, levels.start), (0.0, levels.end)],
            7,
            6,
            Ink::Yardstick.line(),
        ))?;

        for (&(_, [x, y]), ink) in self.named() {
            let arms =
                [[(x.low, y.value), (x.high, y.value)], [(x.value, y.low), (x.value, y.high)]];
            chart
                .draw_series(arms.map(|arm| PathElement::new(arm, ink.colour().stroke_width(2))))?;
        }
        chart.draw_series(self.spots.iter().enumerate().map(|(index, (_, [x, y]))| {
            let ink = Ink::Strategy(if self.spots.len() <= MOST_NAMED { index } else { 0 });
            EmptyElement::at((x.value, y.value)) + Polygon::new(ink.marker((0, 0)), ink.colour())
        }))?;
        Ok(())
    }
}
