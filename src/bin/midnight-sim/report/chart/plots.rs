//! Several plots as panels in a grid, under one legend.

use super::canvas::{Area, Drawn, NARROW, width_of};
use super::legend::Legend;
use super::plot::Plot;

const LONE_PANEL_HEIGHT: i32 = 500;
const PANEL_HEIGHT: i32 = 360;
const STRIP_HEIGHT: i32 = 190;

pub(in crate::report) struct Plots {
    pub panels: Vec<Plot>,
    /// How many stand side by side, where there is room.
    pub across: usize,
}

impl From<Plot> for Plots {
    fn from(plot: Plot) -> Self {
        Self { panels: vec![plot], across: 1 }
    }
}

impl Plots {
    pub(super) fn height(&self, width: i32) -> i32 {
        let rows = self.panels.chunks(self.columns(width));
        let panels: i32 = rows.map(|row| self.row_height(row, width)).sum();
        self.legend(width).height() + panels
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let width = width_of(area);
        let legend = self.legend(width);
        legend.draw(area)?;

        // Panels above one another line up.
        let columns = self.columns(width);
        let mut label_width = 30;
        for row in self.panels.chunks(columns) {
            for panel in row {
                label_width =
                    label_width.max(panel.y_axis(self.row_height(row, width)).widest_label());
            }
        }
        let mut top = legend.height();
        for row in self.panels.chunks(columns) {
            let height = self.row_height(row, width);
            let cells = area.clone().shrink((0, top), (width, height)).split_evenly((1, columns));
            for (panel, cell) in row.iter().zip(&cells) {
                panel.draw(cell, label_width)?;
            }
            top += height;
        }
        Ok(())
    }

    fn legend(&self, width: i32) -> Legend {
        let mut entries = Vec::new();
        for entry in self.panels.iter().flat_map(Plot::legend_entries) {
            if !entry.label.is_empty() && !entries.contains(&entry) {
                entries.push(entry);
            }
        }
        Legend::new(entries, width)
    }

    fn columns(&self, width: i32) -> usize {
        if width > NARROW { self.across.max(1) } else { 1 }
    }

    fn row_height(&self, row: &[Plot], width: i32) -> i32 {
        if row[0].is_strip {
            STRIP_HEIGHT
        } else if self.panels.len() == 1 && width > NARROW {
            LONE_PANEL_HEIGHT
        } else {
            PANEL_HEIGHT
        }
    }
}
