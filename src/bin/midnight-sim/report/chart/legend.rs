//! plotters' legends, side by side above a plot, where they cover no data.

use plotters::prelude::*;

use super::canvas::{Area, Drawn};
use super::font::LABELS;
use super::palette::Ink;

const ROW: i32 = 28;
const KEY: i32 = 40;

pub(super) struct Legend {
    entries: Vec<(String, Ink)>,
    rows: usize,
    column_width: i32,
}

impl Legend {
    pub fn new(entries: &[(&String, Ink)], width: i32) -> Self {
        let labels =
            LABELS.fit_apart(entries.iter().map(|entry| entry.0), (width - KEY - 16).min(520));
        let column_width =
            labels.iter().map(|label| LABELS.width(label)).fold(0, i32::max) + KEY + 28;
        Self {
            rows: entries.len().div_ceil((width / column_width).max(1) as usize),
            entries: labels.into_iter().zip(entries.iter().map(|entry| entry.1)).collect(),
            column_width,
        }
    }

    pub fn height(&self) -> i32 {
        self.rows as i32 * ROW + if self.rows > 0 { 10 } else { 0 }
    }

    pub fn draw(&self, area: &Area<'_>) -> Drawn {
        for (index, (label, ink)) in self.entries.iter().enumerate() {
            let corner =
                ((index / self.rows) as i32 * self.column_width, (index % self.rows) as i32 * ROW);
            let cell = area.clone().shrink(corner, (self.column_width, ROW));
            let mut chart = ChartBuilder::on(&cell).build_cartesian_2d(0..1, 0..1)?;
            let ink = *ink;
            chart.draw_series(std::iter::empty::<Circle<(i32, i32), i32>>())?.label(label).legend(
                move |at| {
                    let dashes = if ink == Ink::Yardstick {
                        [(0, 12), (18, 30)]
                    } else {
                        [(0, 15), (15, 30)]
                    };
                    let [first, second] =
                        dashes.map(|(from, to)| PathElement::new([(from, 0), (to, 0)], ink.line()));
                    EmptyElement::at(at)
                        + first
                        + second
                        + Polygon::new(ink.marker((15, 0)), ink.colour())
                },
            );
            let mut key = chart.configure_series_labels();
            key.position(SeriesLabelPosition::Coordinate(0, 4)).margin(0).legend_area_size(KEY);
            key.label_font(LABELS.style()).draw()?;
        }
        Ok(())
    }
}
