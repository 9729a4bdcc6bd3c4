//! A grid laid out in a terminal.

use comfy_table::{CellAlignment, presets};
use textwrap::core::display_width;

use super::grid::{Cell, Grid};
use super::labels::fit_apart;

/// The spaces between two columns.
const GAP: usize = 2;
/// No column of text is squeezed further.
const NARROWEST: usize = 8;

/// In `width` columns of the terminal, if shortening the widest column of text can do that.
pub(super) fn tabulated(grid: &Grid, width: usize) -> String {
    let mut columns = columns(grid);
    let needed: usize = columns.iter().map(|cells| width_of(cells) + GAP).sum();
    let excess = needed.saturating_sub(width + GAP);
    if let Some(widest) = columns[..grid.texts].iter_mut().max_by_key(|cells| width_of(cells)) {
        let room = width_of(widest).saturating_sub(excess).max(NARROWEST);
        *widest = fit_apart(widest, |cell| display_width(cell) <= room);
    }

    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    for line in 0..columns[0].len() {
        table.add_row(columns.iter().map(|cells| &cells[line]));
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        let alignment = if index < grid.texts { CellAlignment::Left } else { CellAlignment::Right };
        column.set_cell_alignment(alignment);
        column.set_padding((0, GAP as u16));
    }
    table.trim_fmt()
}

/// Each column's lines. Exact figures go on a line of their own, under the simulated ones.
fn columns(grid: &Grid) -> Vec<Vec<String>> {
    let mut columns: Vec<Vec<String>> =
        grid.header.iter().map(|heading| vec![heading.clone()]).collect();
    for row in &grid.rows {
        for (column, cell) in columns.iter_mut().zip(row) {
            column.push(cell.text.clone());
        }
        if row.iter().any(|cell| cell.exact.is_some()) {
            columns[0].push("  exact".to_owned());
            for (column, cell) in columns.iter_mut().zip(row).skip(1) {
                column.push(exact_line(cell));
            }
        }
    }
    columns
}

/// Padded to stand under the simulated figure, and not under its margin.
fn exact_line(cell: &Cell) -> String {
    let Some(exact) = &cell.exact else { return String::new() };
    let padding = cell.text.split_once(' ').map_or(0, |(_, margin)| 1 + display_width(margin));
    format!("{exact}{:padding$}", "")
}

fn width_of(cells: &[String]) -> usize {
    cells.iter().map(|cell| display_width(cell)).max().unwrap_or(0)
}
