//! A summary's paragraphs and tables, and their layout in an 80-column terminal.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use midnight_sim::Measure;
use textwrap::core::display_width;

use super::grid::{Cell, Grid};
use super::labels::fit_apart;
use super::unit::Unit;
use crate::words::{printable, steers};

const WIDTH: usize = 80;
const GAP: usize = 2;

#[derive(Default)]
pub(crate) struct Screen(pub(super) Vec<Block>);

#[derive(Clone)]
pub(super) enum Block {
    /// Hangs from its marker. Each line of the text starts a line.
    Item { marker: String, text: String },
    /// With the column that matters most.
    Table(Grid, usize),
    /// Straight under what came last.
    Caption(String),
    /// The same, never wrapped, so that it can be pasted.
    Command(String),
}

impl Screen {
    fn push(&mut self, block: Block) -> &mut Self {
        self.0.push(block);
        self
    }

    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.item("", text)
    }

    pub fn item(&mut self, marker: &str, text: &str) -> &mut Self {
        let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
        self.push(Block::Item { marker: marker.to_owned(), text })
    }

    /// The first `texts` columns are aligned left, and are shortened if the table is too wide.
    pub fn table(&mut self, header: &[&str], rows: Vec<Vec<String>>, texts: usize) -> &mut Self {
        let rows =
            rows.iter().map(|row| row.iter().map(|cell| Cell::text(cell)).collect()).collect();
        self.grid(Grid { header: header.iter().map(|name| printable(name)).collect(), rows, texts })
    }

    pub(super) fn grid(&mut self, grid: Grid) -> &mut Self {
        let first_figure = grid.texts;
        self.push(Block::Table(grid, first_figure))
    }

    /// A table of labelled measures, of which the one at `headline` matters most.
    pub(super) fn measures(
        &mut self,
        header: &[&str],
        headline: usize,
        rows: impl IntoIterator<Item = (String, Vec<(Unit, Measure)>)>,
    ) -> &mut Self {
        let row = |(label, measures): (String, Vec<(Unit, Measure)>)| {
            let figures = measures.into_iter().map(|(unit, measure)| Cell::measure(unit, measure));
            [Cell::text(&label)].into_iter().chain(figures).collect()
        };
        let header = header.iter().map(|name| printable(name)).collect();
        self.push(Block::Table(
            Grid { header, rows: rows.into_iter().map(row).collect(), texts: 1 },
            1 + headline,
        ))
    }

    pub fn caption(&mut self, text: &str) -> &mut Self {
        self.push(Block::Caption(printable(text)))
    }

    pub fn command(&mut self, line: &str) -> &mut Self {
        self.push(Block::Command(printable(line)))
    }

    pub fn append(&mut self, more: &Self) -> &mut Self {
        self.0.extend_from_slice(&more.0);
        self
    }
}

/// `text` with its lines and tabs, and nothing else that steers a terminal.
pub(crate) fn printable_lines(text: &str) -> String {
    let is_harmless = |c: char| !steers(c) || matches!(c, '\n' | '\t');
    text.replace("\r\n", "\n")
        .chars()
        .map(|c| if is_harmless(c) { c } else { '\u{fffd}' })
        .collect()
}

/// Text that hangs from its marker.
pub(crate) fn wrapped(marker: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(marker));
    let options = textwrap::Options::new(WIDTH).initial_indent(marker).subsequent_indent(&indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Exact figures go on a line of their own, under the simulated ones.
fn lines(grid: &Grid) -> Vec<Vec<String>> {
    let mut lines = vec![grid.header.clone()];
    for row in &grid.rows {
        lines.push(row.iter().map(|cell| cell.text.clone()).collect());
        if row.iter().any(|cell| cell.exact.is_some()) {
            let exact = |cell: &Cell| {
                let margin =
                    cell.text.split_once(' ').map_or(0, |(_, margin)| 1 + display_width(margin));
                cell.exact
                    .as_ref()
                    .map(|exact| format!("{exact}{:margin$}", ""))
                    .unwrap_or_default()
            };
            lines.push(
                ["  exact".to_owned()].into_iter().chain(row[1..].iter().map(exact)).collect(),
            );
        }
    }
    lines
}

fn tabulated(grid: &Grid) -> String {
    let lines = lines(grid);
    let column = |index: usize| lines.iter().map(|line| line[index].clone()).collect();
    let mut columns: Vec<Vec<String>> = (0..grid.header.len()).map(column).collect();
    let width =
        |cells: &Vec<String>| cells.iter().map(|cell| display_width(cell)).fold(0, usize::max);
    let excess =
        (columns.iter().map(|cells| width(cells) + GAP).sum::<usize>()).saturating_sub(WIDTH + GAP);
    if let Some(widest) = columns[..grid.texts].iter_mut().max_by_key(|cells| width(cells)) {
        let room = width(widest).saturating_sub(excess).max(8);
        *widest = fit_apart(widest, |cell| display_width(cell) <= room);
    }
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows((0..lines.len()).map(|row| columns.iter().map(move |cells| &cells[row])));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, GAP as u16));
        column.set_cell_alignment(if index < grid.texts {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt()
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, block) in self.0.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            match block {
                Block::Item { marker, text } => writeln!(f, "{gap}{}", wrapped(marker, text)),
                Block::Table(grid, _) => writeln!(f, "{gap}{}", tabulated(grid)),
                Block::Caption(text) => writeln!(f, "{}", wrapped("", text)),
                Block::Command(line) => writeln!(f, "  {line}"),
            }?;
        }
        Ok(())
    }
}
