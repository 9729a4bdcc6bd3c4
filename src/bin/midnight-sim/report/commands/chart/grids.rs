//! A section as a grid to draw, or to print.

use std::ops::Range;

use midnight_sim::{ChartedTurn, Rules};

use super::part::Part;
use super::section::{Joined, Section};
use super::signs::Signs;
use super::spans;
use crate::report::chart::{Difference, KeepCell, KeepGrid, KeepRow, RowGroup};
use crate::report::grid::{Cell, Grid};

/// What every grid of a chart has in common.
pub struct Sheet<'a> {
    pub rules: &'a Rules,
    /// Each strategy's turns.
    pub strategies: Vec<&'a [ChartedTurn]>,
    /// The first one's. They all face the same.
    pub turns: &'a [ChartedTurn],
    pub signs: Signs<'a>,
    /// How much each turn deserves a column of its own.
    pub weights: Vec<f64>,
}

impl<'a> Sheet<'a> {
    pub fn new(rules: &'a Rules, strategies: &[&'a [ChartedTurn]]) -> Self {
        let turns = strategies[0];
        Self {
            rules,
            strategies: strategies.to_vec(),
            turns,
            signs: Signs::new(rules, strategies),
            weights: spans::weights(rules, turns),
        }
    }

    /// That of the first `strategy` or of the second.
    pub(in crate::report) fn grid(
        &self,
        section: &Section,
        joined: &Joined,
        strategy: usize,
    ) -> KeepGrid {
        let mut groups: Vec<RowGroup> = Vec::new();
        for (place, span) in joined.rows.iter().enumerate() {
            let first = section.rows[span.start];
            if span.start == 0 || section.rows[span.start - 1].group != first.group {
                let label = self.signs.group(section.part, first.group);
                groups.push(RowGroup { label, rows: Vec::new() });
            }
            let mut cells = Vec::new();
            for (column, turns) in joined.columns.iter().enumerate() {
                cells.push(joined.cells[strategy].get(&(column, place)).map(|cell| KeepCell {
                    otherwise: 1.0 - cell.share,
                    difference: greatest_difference(section, turns, span),
                    ..self.signs.cell(cell.call)
                }));
            }
            let label = self.signs.row(section.part, first.count, section.rows[span.end - 1].count);
            if let Some(group) = groups.last_mut() {
                group.rows.push(KeepRow { label, cells });
            }
        }
        KeepGrid {
            heading: self.heading(section.part),
            column_title: self.column_title().to_owned(),
            columns: joined.columns.iter().map(|turns| self.column_label(turns)).collect(),
            groups,
        }
    }

    fn heading(&self, part: Part) -> String {
        let least = if self.rules.must_keep() { "your best die" } else { "nothing" };
        let if_qualified = if self.rules.qualifiers().is_empty() { "" } else { " that qualifies" };
        match part {
            Part::FirstRoll => {
                "First roll: what to keep, unless the next grid says to settle".to_owned()
            }
            Part::Settling => format!("Any roll{if_qualified}: when to settle, and keep all of it"),
            Part::LaterRolls => format!("Other rolls: keep up to these, or else {least}"),
        }
    }

    fn column_title(&self) -> &'static str {
        match self.turns[0] {
            ChartedTurn { to_go: Some(_), .. } => "to go",
            ChartedTurn { lead: Some(_), .. } => "lead",
            ChartedTurn { target: Some(_), .. } => "to beat",
            _ => "",
        }
    }

    fn column_label(&self, turns: &Range<usize>) -> String {
        let first = turn_label(&self.turns[turns.start]);
        let last = turn_label(&self.turns[turns.end - 1]);
        if turns.len() == 1 {
            first
        } else if first.starts_with('-') {
            format!("{first}…{last}")
        } else {
            format!("{first}–{last}")
        }
    }
}

fn turn_label(turn: &ChartedTurn) -> String {
    match turn {
        ChartedTurn { to_go: Some(to_go), .. } => to_go.to_string(),
        ChartedTurn { lead: Some(lead), .. } => lead.to_string(),
        ChartedTurn { target: Some(target), .. } => target.to_string(),
        _ => "keep".to_owned(),
    }
}

fn greatest_difference(section: &Section, turns: &Range<usize>, rows: &Range<usize>) -> Difference {
    let mut greatest = Difference::None;
    for turn in turns.clone() {
        for row in rows.clone() {
            greatest = greatest.max(section.difference(turn, row).unwrap_or_default());
        }
    }
    greatest
}

/// For a terminal, with `*` for a strip and square or round brackets for a frame or a corner.
pub(in crate::report) fn in_text(drawn: &KeepGrid) -> Grid {
    let mut labels = Vec::new();
    let mut rows = Vec::new();
    for group in &drawn.groups {
        for row in &group.rows {
            let mut parts = vec![group.label.to_text(), row.label.to_text()];
            parts.retain(|part| !part.is_empty());
            labels.push(Cell::text(&parts.join(", ")));
            rows.push(row);
        }
    }
    let mut grid = Grid::with_rows(rows.len());
    grid.add_text_column(&drawn.column_title, labels);
    for (column, heading) in drawn.columns.iter().enumerate() {
        grid.add_column(heading, rows.iter().map(|row| cell_in_text(row.cells[column].as_ref())));
    }
    grid
}

fn cell_in_text(cell: Option<&KeepCell>) -> Cell {
    let Some(cell) = cell else { return Cell::text("") };
    let keep = cell.keep.to_text() + if cell.is_mixed() { "*" } else { "" };
    Cell::text(&match cell.difference {
        Difference::None => keep,
        Difference::InSomeRolls => format!("({keep})"),
        Difference::InTheChoice => format!("[{keep}]"),
    })
}
