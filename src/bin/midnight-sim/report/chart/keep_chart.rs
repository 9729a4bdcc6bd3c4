//! A strategy as grids of keeps above their key, on one page or down a phone's screen.

use std::ops::Range;

use super::canvas::{Area, Drawn, NARROW, height_of, width_of};
use super::font::Font;
use super::keep_grid::{KeepCell, KeepGrid, Layout, Patch};
use super::lines::Lines;
use super::palette::TEXT;

/// The heights that a row may have on a page.
const ROW_HEIGHTS: Range<i32> = 16..48;
/// A phone's narrow cells need room for two lines of dice.
const ROW_HEIGHT_ON_A_PHONE: i32 = 46;
const MOST_COLUMNS_ON_A_PHONE: usize = 6;
const ABOVE_A_GRID: i32 = 10;
const SAMPLE_WIDTH: i32 = 62;
const SAMPLE_HEIGHT: i32 = 25;

pub(in crate::report) struct KeepChart {
    pub grids: Vec<KeepGrid>,
    /// Sample cells, each with its meaning.
    pub key: Vec<(KeepCell, String)>,
}

impl KeepChart {
    pub(super) fn height(&self, width: i32, room: i32) -> i32 {
        self.height_in(self.layout(width, room))
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let layout = self.layout(width_of(area), height_of(area));
        let mut top = 0;
        for grid in &self.grids {
            let heading = heading(grid, layout);
            heading.draw(area, 0, top)?;
            top += heading.height();
            for columns in column_bands(grid, layout) {
                grid.draw(area, layout, columns, top)?;
                top += grid.lines(layout) * layout.row_height + ABOVE_A_GRID;
            }
        }
        self.draw_key(area, layout, top)
    }

    /// With the tallest rows that fit the `room` on a page.
    fn layout(&self, width: i32, room: i32) -> Layout {
        if width < NARROW {
            return Layout {
                width,
                row_height: ROW_HEIGHT_ON_A_PHONE,
                group_width: 0,
                label_width: 96,
            };
        }
        let with_rows_of =
            |row_height| Layout { width, row_height, group_width: 186, label_width: 92 };
        let fits = |layout: &Layout| self.height_in(*layout) <= room;
        ROW_HEIGHTS.rev().map(with_rows_of).find(fits).unwrap_or(with_rows_of(ROW_HEIGHTS.start))
    }

    fn height_in(&self, layout: Layout) -> i32 {
        let mut height = 0;
        for grid in &self.grids {
            let one_band = grid.lines(layout) * layout.row_height + ABOVE_A_GRID;
            height +=
                heading(grid, layout).height() + column_bands(grid, layout).len() as i32 * one_band;
        }
        for row in self.key.chunks(key_columns(layout)) {
            height += key_row_height(row, layout);
        }
        height
    }

    fn draw_key(&self, area: &Area<'_>, layout: Layout, mut top: i32) -> Drawn {
        for row in self.key.chunks(key_columns(layout)) {
            for (column, (sample, words)) in row.iter().enumerate() {
                let left = column as i32 * key_width(layout);
                sample
                    .draw(area, Patch { left, top, width: SAMPLE_WIDTH, height: SAMPLE_HEIGHT })?;
                meaning(words, layout).draw(area, left + SAMPLE_WIDTH + 8, top + 1)?;
            }
            top += key_row_height(row, layout);
        }
        Ok(())
    }
}

fn heading(grid: &KeepGrid, layout: Layout) -> Lines {
    let mut lines = Lines::default();
    lines.add(&grid.heading, Font::bold(22, TEXT), layout.width);
    lines
}

/// All the columns, or on a phone a few at a time.
fn column_bands(grid: &KeepGrid, layout: Layout) -> Vec<Range<usize>> {
    let count = grid.columns.len();
    let bands = if layout.width < NARROW { count.div_ceil(MOST_COLUMNS_ON_A_PHONE) } else { 1 };
    (0..bands).map(|band| band * count / bands..(band + 1) * count / bands).collect()
}

fn key_columns(layout: Layout) -> usize {
    if layout.width < NARROW { 1 } else { 2 }
}

fn key_width(layout: Layout) -> i32 {
    layout.width / key_columns(layout) as i32
}

fn key_row_height(row: &[(KeepCell, String)], layout: Layout) -> i32 {
    let heights = row.iter().map(|(_, words)| meaning(words, layout).height());
    heights.fold(SAMPLE_HEIGHT, i32::max) + 3
}

fn meaning(words: &str, layout: Layout) -> Lines {
    let mut lines = Lines::default();
    lines.add(words, Font::plain(19, TEXT), key_width(layout) - SAMPLE_WIDTH - 16);
    lines
}
