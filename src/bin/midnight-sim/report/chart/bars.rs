//! One labelled row each: a figure with its interval, or a spread of outcomes.

use midnight_sim::Measure;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{Area, Drawn, NARROW, width_of};
use super::font::{LABELS, TICKS};
use super::palette::{GRID, Ink, QUIET, TEXT};
use crate::report::unit::Unit;

/// Narrower whiskers would be a blob. The figure beside the bar has the interval too.
const NARROWEST_WHISKERS: i32 = 10;
const AXIS: i32 = 66;
const TOP: i32 = 26;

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
}

impl Mark {
    /// The ends of the solid part, and of the whiskers.
    fn extents(self) -> [(f64, f64); 2] {
        match self {
            Self::Measure(measure) => {
                let value = measure.value().unwrap_or(0.0);
                [
                    (0.0, value),
                    measure.simulated.map_or((value, value), |known| (known.low, known.high)),
                ]
            }
            Self::Spread([least, low, _, high, most]) => [(low, high), (least, most)],
        }
    }

    fn caption(self, unit: Unit) -> String {
        match self {
            Self::Measure(measure) => unit.show_measure(measure),
            Self::Spread(spread) => {
                format!("{} to {}", unit.tick(spread[0], 1.0), unit.tick(spread[4], 1.0))
            }
        }
    }
}

impl Bars {
    fn row_height(&self) -> i32 {
        (400 / self.rows.len().max(1) as i32).clamp(52, 96)
    }

    pub(super) fn height(&self) -> i32 {
        TOP + self.rows.len() as i32 * self.row_height() + AXIS
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let width = width_of(area);
        let captions: Vec<String> =
            self.rows.iter().map(|row| row.mark.caption(self.unit)).collect();
        let beside = 12 + captions.iter().map(|caption| TICKS.width(caption)).fold(0, i32::max);
        // On a phone each label goes above its bar, and leaves the width to the bars.
        let stacked = width < NARROW;
        let labels = LABELS.fit_apart(
            self.rows.iter().map(|row| &row.label),
            if stacked { width - 30 } else { 380 },
        );
        let left = if stacked {
            22
        } else {
            16 + labels.iter().map(|label| LABELS.width(label)).fold(10, i32::max)
        };
        let ends = self.rows.iter().flat_map(|row| row.mark.extents()).flat_map(<[f64; 2]>::from);
        let values = ends.chain([0.0]).chain(self.yardstick.as_ref().map(|level| level.0));
        let x = Axis::covering(values, (width - left - beside) / 76, self.unit);
        let (start, y) = (x.range.start, Axis::places(self.rows.len(), []).downwards());
        let (top, bottom) = (y.range.end, y.range.start);
        let mut builder = ChartBuilder::on(area);
        builder.margin_top(TOP).margin_left(left).margin_right(beside).x_label_area_size(AXIS);
        let mut chart = builder.build_cartesian_2d(x, y)?;
        let mut mesh = chart.configure_mesh();
        mesh.bold_line_style(GRID).axis_style(QUIET).label_style(TICKS.style());
        mesh.x_desc(LABELS.fit(&self.axis_label, width - beside))
            .axis_desc_style(LABELS.style())
            .draw()?;

        let [above, below] = if stacked { [0.0, 0.42] } else { [-0.3, 0.3] };
        let mut words = Vec::new();
        for (((row, label), caption), place) in self.rows.iter().zip(labels).zip(captions).zip(0..)
        {
            let [(from, to), (least, most)] = row.mark.extents();
            let [above, middle, below] =
                [above, (above + below) / 2.0, below].map(|by| f64::from(place) + by);
            let pixel = |value: f64| chart.backend_coord(&(value, middle)).0;
            let has_whiskers = pixel(most) - pixel(least) >= NARROWEST_WHISKERS;
            let whiskers = has_whiskers.then(|| {
                ErrorBar::new_horizontal(middle, least, least, most, TEXT.stroke_width(2), 0)
            });
            let solid = [Rectangle::new([(from, above), (to, below)], row.ink.colour().filled())];
            if let Mark::Spread([_, _, median, ..]) = row.mark {
                chart.draw_series(whiskers)?;
                chart.draw_series(solid)?;
                chart.draw_series([PathElement::new(
                    [(median, above), (median, below)],
                    WHITE.stroke_width(3),
                )])?;
            } else {
                chart.draw_series(solid)?;
                chart.draw_series(whiskers)?;
            }
            words.push(((most.max(from).max(to), middle), 8, caption, TICKS, HPos::Left));
            words.push(match stacked {
                true => ((start, above - 0.25), 0, label, LABELS, HPos::Left),
                false => ((start, middle), -12, label, LABELS, HPos::Right),
            });
        }
        if let Some((level, name)) = &self.yardstick {
            chart.draw_series(DashedLineSeries::new(
                [(*level, top), (*level, bottom)],
                7,
                6,
                TEXT.stroke_width(2),
            ))?;
            let name = Text::new(name.clone(), (0, -14), TICKS.anchored(HPos::Center));
            chart.draw_series([EmptyElement::at((*level, top)) + name])?;
        }
        // Words come last and on white, so that no line runs through them.
        chart.draw_series(words.into_iter().map(|(at, aside, text, lettering, side)| {
            let end = if matches!(side, HPos::Left) {
                lettering.width(&text)
            } else {
                -lettering.width(&text)
            };
            let ground = Rectangle::new([(aside, -17), (aside + end, 17)], WHITE.filled());
            EmptyElement::at(at) + ground + Text::new(text, (aside, 0), lettering.anchored(side))
        }))?;
        Ok(())
    }
}
