//! A figure for each pair of a row and a column, coloured by how far it is from a middle value.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axes, Axis};
use super::canvas::{Area, Drawn, width_of};
use super::direction::LEFT_TO_RIGHT_MARK;
use super::font::{Font, LABELS, TICKS};
use super::palette::{TEXT, WASH, diverging};
use crate::report::unit::Unit;

const AXIS_HEIGHT: i32 = 64;
/// SVG shows two plain spaces as one.
const WIDE_SPACE: char = '\u{2002}';

pub(in crate::report) struct HeatMap {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub row_title: String,
    pub column_title: String,
    /// A row, a column and a figure.
    pub cells: Vec<(usize, usize, f64)>,
    /// The figure that is drawn white. Those above it are blue, and those below orange.
    pub middle: f64,
    pub unit: Unit,
}

/// How much of a figure is written in its cell.
#[derive(Clone, Copy)]
enum Detail {
    Decimals,
    WholeNumber,
}

impl HeatMap {
    fn row_height(&self) -> i32 {
        (480 / self.rows.len() as i32).clamp(24, 100)
    }

    pub(super) fn height(&self) -> i32 {
        AXIS_HEIGHT + self.rows.len() as i32 * self.row_height()
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let width = width_of(area);
        let mut rows = TICKS.fit_apart(&self.rows, width / 4);
        let cell_width = (width - TICKS.widest(&rows) - 84) / self.columns.len() as i32;
        let columns = if self.rows != self.columns {
            self.columns.clone()
        } else if TICKS.widest(&rows) <= cell_width - 8 {
            rows.clone()
        } else {
            // Columns go by number where names would not fit.
            rows = numbered(&rows);
            (1..=rows.len()).map(|number| number.to_string()).collect()
        };

        let x = Axis::places(columns.len(), thinned(columns, cell_width));
        let y = Axis::places(rows.len(), rows).downwards();
        let mut axes = ChartBuilder::on(area)
            .top_x_label_area_size(AXIS_HEIGHT)
            .y_label_area_size(y.widest_label() + 44)
            .build_cartesian_2d(x, y)?;
        axes.plotting_area().fill(&WASH)?;
        axes.configure_mesh()
            .disable_mesh()
            .axis_style(TRANSPARENT)
            .label_style(TICKS.style())
            .axis_desc_style(LABELS.style())
            .x_desc(LABELS.fit(&self.column_title, width / 2))
            .y_desc(LABELS.fit(&self.row_title, self.height() - AXIS_HEIGHT))
            .draw()?;
        self.colour_cells(&mut axes)?;
        self.write_figures(&mut axes, cell_width)
    }

    fn colour_cells(&self, axes: &mut Axes<'_, '_>) -> Drawn {
        // Not quite zero, because it divides.
        let mut furthest: f64 = 1e-9;
        for (_, _, figure) in &self.cells {
            furthest = furthest.max((figure - self.middle).abs());
        }
        for &(row, column, figure) in &self.cells {
            let x = column as f64;
            let y = row as f64;
            let colour = diverging((figure - self.middle) / furthest);
            let mut cell =
                Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], colour.filled());
            cell.set_margin(1, 1, 1, 1);
            axes.draw_series([cell])?;
        }
        Ok(())
    }

    /// Writes all the figures in the most detail that fits every cell, or else none.
    fn write_figures(&self, axes: &mut Axes<'_, '_>, cell_width: i32) -> Drawn {
        let font = Font::plain(self.row_height().min(26) - 4, TEXT);
        for detail in [Detail::Decimals, Detail::WholeNumber] {
            let texts: Vec<String> =
                self.cells.iter().map(|&(_, _, figure)| self.show(figure, detail)).collect();
            if texts.iter().any(|text| font.width(text) >= cell_width - 2) {
                continue;
            }
            for (&(row, column, _), text) in self.cells.iter().zip(texts) {
                let centre = (column as f64, row as f64);
                axes.draw_series([Text::new(text, centre, font.anchored(HPos::Center))])?;
            }
            break;
        }
        Ok(())
    }

    fn show(&self, figure: f64, detail: Detail) -> String {
        match detail {
            Detail::Decimals => self.unit.tick(figure, 0.001),
            Detail::WholeNumber => self.unit.tick(figure, 1.0).replace('%', ""),
        }
    }
}

/// Each label with its number on the right, whichever way the label is written.
fn numbered(labels: &[String]) -> Vec<String> {
    let mut numbered = Vec::new();
    for (index, label) in labels.iter().enumerate() {
        numbered.push(format!("{label}{LEFT_TO_RIGHT_MARK}{WIDE_SPACE}{}", index + 1));
    }
    numbered
}

/// Blanks enough of the columns' labels that the rest do not touch.
fn thinned(mut labels: Vec<String>, cell_width: i32) -> Vec<String> {
    let every = ((TICKS.widest(&labels) + 6) / cell_width.max(1) + 1) as usize;
    for (index, label) in labels.iter_mut().enumerate() {
        if index % every != 0 {
            label.clear();
        }
    }
    labels
}
