//! A figure for each pair of a row and a column, coloured by how far it is from a middle value.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{Area, Drawn, width_of};
use super::direction::LEFT_TO_RIGHT_MARK;
use super::font::{Font, LABELS, TICKS};
use super::palette::{TEXT, WASH, diverging};
use crate::report::unit::Unit;

const AXIS: i32 = 64;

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

impl HeatMap {
    fn row_height(&self) -> i32 {
        (480 / self.rows.len() as i32).clamp(24, 100)
    }

    pub(super) fn height(&self) -> i32 {
        AXIS + self.rows.len() as i32 * self.row_height()
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let width = width_of(area);
        let mut rows = TICKS.fit_apart(&self.rows, width / 4);
        let label_width =
            |labels: &[String]| labels.iter().map(|label| TICKS.width(label)).fold(0, i32::max);
        let cell_width = (width - label_width(&rows) - 84) / self.columns.len() as i32;
        let mut columns = self.columns.clone();
        if self.rows == self.columns {
            columns.clone_from(&rows);
            if label_width(&columns) > cell_width - 8 {
                // Columns go by number where names would not fit.
                columns = (1..=rows.len()).map(|number| number.to_string()).collect();
                rows = rows
                    .iter()
                    .zip(&columns)
                    .map(|(label, number)| format!("{label}{LEFT_TO_RIGHT_MARK}\u{2002}{number}"))
                    .collect();
            }
        }
        let every = (label_width(&columns) + 6) as usize / cell_width.max(1) as usize + 1;
        let columns = columns
            .into_iter()
            .enumerate()
            .map(|(index, label)| if index % every == 0 { label } else { String::new() });
        let (x, y) =
            (Axis::places(self.columns.len(), columns), Axis::places(rows.len(), rows).downwards());
        let mut builder = ChartBuilder::on(area);
        builder.top_x_label_area_size(AXIS).y_label_area_size(y.widest_label() + 44);
        let mut chart = builder.build_cartesian_2d(x, y)?;
        chart.plotting_area().fill(&WASH)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh()
            .axis_style(TRANSPARENT)
            .label_style(TICKS.style())
            .axis_desc_style(LABELS.style());
        mesh.x_desc(LABELS.fit(&self.column_title, width / 2))
            .y_desc(LABELS.fit(&self.row_title, self.height() - AXIS))
            .draw()?;

        let reach = self.cells.iter().map(|cell| (cell.2 - self.middle).abs()).fold(1e-9, f64::max);
        chart.draw_series(self.cells.iter().map(|&(row, column, figure)| {
            let corner = |by: f64| (column as f64 + by, row as f64 + by);
            let mut cell = Rectangle::new(
                [corner(-0.5), corner(0.5)],
                diverging((figure - self.middle) / reach).filled(),
            );
            cell.set_margin(1, 1, 1, 1);
            cell
        }))?;
        let lettering = Font::plain(self.row_height().min(26) - 4, TEXT);
        let forms = |figure: f64| {
            [self.unit.tick(figure, 0.001), self.unit.tick(figure, 1.0).replace('%', "")]
        };
        let fits = |&form: &usize| {
            self.cells.iter().all(|cell| lettering.width(&forms(cell.2)[form]) < cell_width - 2)
        };
        if let Some(form) = (0..2).find(fits) {
            chart.draw_series(self.cells.iter().map(|&(row, column, figure)| {
                Text::new(
                    forms(figure)[form].clone(),
                    (column as f64, row as f64),
                    lettering.anchored(HPos::Center),
                )
            }))?;
        }
        Ok(())
    }
}
