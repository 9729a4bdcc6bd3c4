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
const SMALLEST_PRINT: i32 = 17;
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

/// The steps that figures may be rounded to, to fit their cells: the finest first.
const STEPS: [f64; 4] = [0.001, 0.01, 0.1, 1.0];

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
        let largest = self.row_height().min(26) - 4;
        let fonts = [largest, SMALLEST_PRINT].map(|size| Font::plain(size, TEXT));
        for texts in self.wordings() {
            let Some(font) = fonts.iter().find(|font| font.widest(&texts) < cell_width - 2) else {
                continue;
            };
            for (&(row, column, _), text) in self.cells.iter().zip(texts) {
                let centre = (column as f64, row as f64);
                axes.draw_series([Text::new(text, centre, font.anchored(HPos::Center))])?;
            }
            break;
        }
        Ok(())
    }

    /// The cells' texts, from the longest to the shortest that still tells some of them apart.
    fn wordings(&self) -> Vec<Vec<String>> {
        let mut wordings = vec![self.texts(|figure| self.unit.tick(figure, STEPS[0]))];
        let spread = self.spread();
        // A coarser step would round most of the figures to one.
        for step in STEPS.into_iter().filter(|&step| step <= spread / 4.0) {
            wordings.push(self.texts(|figure| brief(&self.unit.tick(figure, step))));
        }
        wordings
    }

    /// From the least figure to the greatest.
    fn spread(&self) -> f64 {
        let figures = self.cells.iter().map(|&(_, _, figure)| figure);
        figures.clone().fold(f64::MIN, f64::max) - figures.fold(f64::MAX, f64::min)
    }

    fn texts(&self, show: impl Fn(f64) -> String) -> Vec<String> {
        self.cells.iter().map(|&(_, _, figure)| show(figure)).collect()
    }
}

/// `-.04` for `-0.04`, and `52` for `52%`.
fn brief(figure: &str) -> String {
    let bare = figure.trim_start_matches('+').trim_end_matches('%');
    let (sign, digits) = bare.split_at(usize::from(bare.starts_with('-')));
    match digits.strip_prefix("0.") {
        Some(decimals) => format!("{sign}.{decimals}"),
        None => bare.to_owned(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::chart::{Chart, NARROW, Picture};

    #[test]
    fn small_figures_in_narrow_cells_do_not_all_read_as_zero() {
        let nets = (0..8).map(|seat| (0, seat, 0.03 * seat as f64 - 0.1));
        let map = HeatMap {
            rows: vec!["8".into()],
            columns: (1..=8).map(|seat| seat.to_string()).collect(),
            row_title: String::new(),
            column_title: String::new(),
            cells: nets.collect(),
            middle: 0.0,
            unit: Unit::Antes,
        };
        let picture = Picture::HeatMap(map);
        let chart = Chart { name: "", title: String::new(), subtitle: String::new(), picture };
        let svg = chart.to_svg(NARROW);
        assert!(svg.contains("\n-.04") && svg.contains("\n.11") && !svg.contains("\n0\n"), "{svg}");
    }
}
