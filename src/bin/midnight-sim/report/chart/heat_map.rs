//! A share for each ordered pair, coloured by how far it is from a half.

use super::canvas::Canvas;
use super::lettering::{Align, LABELS, Lettering, TICKS};
use super::palette::{GRID, TEXT, diverging};
use super::{MARGIN, Picture, WIDTH};

const HEADER: i32 = 62;
const KEY: i32 = 70;

pub(in crate::report) struct HeatMap {
    /// For both the rows and the columns.
    pub labels: Vec<String>,
    pub row_title: &'static str,
    pub column_title: &'static str,
    /// A row, a column and a share.
    pub cells: Vec<(usize, usize, f64)>,
}

impl HeatMap {
    fn row_height(&self) -> i32 {
        (520 / self.labels.len() as i32).clamp(18, 110)
    }
}

impl Picture for HeatMap {
    fn height(&self) -> i32 {
        HEADER + self.labels.len() as i32 * self.row_height() + KEY
    }

    fn draw(&self, canvas: &Canvas<'_>, top: i32) {
        let (count, height) = (self.labels.len() as i32, self.row_height());
        let names = Lettering::plain(height.min(22) - 4, TEXT);
        // Columns go by number where names would not fit.
        let rows: Vec<String> = names
            .fit_apart(self.labels.iter().cloned(), 280)
            .iter()
            .zip(1..)
            .map(|(label, number)| format!("{number}. {label}"))
            .collect();
        let left = MARGIN + 40 + rows.iter().map(|row| names.width(row)).fold(0, i32::max);
        let (width, top) = ((WIDTH - MARGIN - left) / count, top + HEADER);
        let (right, bottom) = (left + count * width, top + count * height);
        let names_fit = rows.iter().all(|row| names.width(row) < width - 8);
        canvas.text(self.column_title, ((left + right) / 2, top - 46), LABELS, Align::Centre);
        canvas.text(self.row_title, (MARGIN + 8, (top + bottom) / 2), LABELS, Align::Upright);
        canvas.fill((left, top), (right, bottom), GRID);
        for (row, index) in rows.iter().zip(0..) {
            canvas.text(row, (MARGIN + 30, top + index * height + height / 2), names, Align::Left);
            if width >= 24 || index % 2 == 0 {
                let name = if names_fit { row.clone() } else { (index + 1).to_string() };
                canvas.text(
                    &name,
                    (left + index * width + width / 2, top - 16),
                    names,
                    Align::Centre,
                );
            }
        }
        let reach = self.cells.iter().map(|&(.., share)| (share - 0.5).abs()).fold(0.02, f64::max);
        for &(row, column, share) in &self.cells {
            let (x, y) = (left + column as i32 * width, top + row as i32 * height);
            canvas.fill(
                (x + 1, y + 1),
                (x + width - 1, y + height - 1),
                diverging((share - 0.5) / reach),
            );
            let mut texts =
                [format!("{:.1}%", 100.0 * share), format!("{:.0}", 100.0 * share)].into_iter();
            if let Some(text) = texts.find(|text| names.width(text) < width - 4) {
                canvas.text(&text, (x + width / 2, y + height / 2), names, Align::Centre);
            }
        }
        let centre = (left + right) / 2;
        for step in -150..=150 {
            canvas.fill(
                (centre + step, bottom + 24),
                (centre + step, bottom + 40),
                diverging(f64::from(step) / 150.0),
            );
        }
        for side in -1..=1 {
            let label = format!("{:.0}%", 100.0 * (0.5 + f64::from(side) * reach));
            canvas.text(&label, (centre + side * 150, bottom + 56), TICKS, Align::Centre);
        }
    }
}
