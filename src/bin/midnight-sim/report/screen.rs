//! Text that fits an 80-column terminal.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use textwrap::core::display_width;

use super::labels::fit_apart;
use super::unit::Unit;
use crate::words::printable;
use midnight_sim::Measure;

const WIDTH: usize = 80;
const GAP: usize = 2;

/// Paragraphs and tables, with an empty line between them.
#[derive(Default)]
pub(crate) struct Screen(Vec<String>);

impl Screen {
    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.item("", text)
    }

    /// A paragraph that hangs from `marker`. Each line of `text` starts a line.
    pub fn item(&mut self, marker: &str, text: &str) -> &mut Self {
        let indent = " ".repeat(display_width(marker));
        let options =
            textwrap::Options::new(WIDTH).initial_indent(marker).subsequent_indent(&indent);
        let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
        self.0.push(textwrap::fill(
            &text,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        ));
        self
    }

    /// The first `texts` columns are aligned left, and are shortened if the table is too wide.
    pub fn table(&mut self, header: &[&str], rows: Vec<Vec<String>>, texts: usize) -> &mut Self {
        let header = header.iter().map(|&name| name.to_owned()).collect();
        let rows = rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect());
        let rows: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
        let width =
            |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
        let mut widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        let excess =
            (widths.iter().sum::<usize>() + GAP * (widths.len() - 1)).saturating_sub(WIDTH);
        if let Some(widest) = widths[..texts].iter_mut().max() {
            *widest = widest.saturating_sub(excess).max(8).min(*widest);
        }
        let fitted = |(column, &width): (usize, &usize)| {
            let cells: Vec<String> = rows.iter().map(|row| row[column].clone()).collect();
            fit_apart(&cells, |cell| display_width(cell) <= width)
        };
        let columns: Vec<Vec<String>> = widths.iter().enumerate().map(fitted).collect();
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.add_rows((0..rows.len()).map(|row| columns.iter().map(move |cells| &cells[row])));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, GAP as u16));
            column.set_cell_alignment(if index < texts {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        self.0.push(table.trim_fmt());
        self
    }

    /// A table of labelled measures. Exact figures go under simulated ones.
    pub(super) fn measures(
        &mut self,
        header: &[&str],
        rows: impl IntoIterator<Item = (String, Vec<(Unit, Measure)>)>,
    ) -> &mut Self {
        let mut lines = Vec::new();
        for (label, measures) in rows {
            let shown: Vec<String> =
                measures.iter().map(|&(unit, measure)| unit.show_measure(measure)).collect();
            let exact = |(&(unit, measure), above): (&(Unit, Measure), &String)| {
                let margin =
                    above.split_once(' ').map_or(0, |(_, margin)| 1 + display_width(margin));
                measure
                    .simulated
                    .and(measure.exact)
                    .map(|exact| unit.show(exact) + &" ".repeat(margin))
                    .unwrap_or_default()
            };
            let below: Vec<String> = ["  exact".to_owned()]
                .into_iter()
                .chain(measures.iter().zip(&shown).map(exact))
                .collect();
            lines.push([label].into_iter().chain(shown).collect());
            if measures
                .iter()
                .any(|(_, measure)| measure.simulated.is_some() && measure.exact.is_some())
            {
                lines.push(below);
            }
        }
        self.table(header, lines, 1)
    }

    /// A line straight under what came last.
    pub fn caption(&mut self, text: &str) -> &mut Self {
        self.0.iter_mut().rev().take(1).for_each(|last| *last += &format!("\n{text}"));
        self
    }

    /// A line that is never wrapped, so that it can be pasted.
    pub fn command(&mut self, line: &str) -> &mut Self {
        self.caption(&format!("  {}", printable(line)))
    }

    pub fn append(&mut self, more: &Self) -> &mut Self {
        self.0.extend_from_slice(&more.0);
        self
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.join("\n\n"))
    }
}
