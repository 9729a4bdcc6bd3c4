//! A section as a grid to draw, or to print.

use std::ops::Range;

use midnight_sim::{ChartedTurn, Rules};

use super::part::Part;
use super::runs;
use super::section::{Joined, Section};
use super::signs::Signs;
use crate::report::chart::{KeepCell, KeepGrid, KeepRow, RowGroup};
use crate::report::grid::{Cell, Grid};

/// What every grid of a chart has in common.
pub struct Sheet<'a> {
    pub rules: &'a Rules,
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
            turns,
            signs: Signs::new(rules, strategies),
            weights: runs::weights(rules, turns),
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
        for (place, run) in joined.rows.iter().enumerate() {
            let first = section.rows[run.start];
            if run.start == 0 || section.rows[run.start - 1].group != first.group {
                let label = self.signs.group(section.part, first.group);
                groups.push(RowGroup { label, rows: Vec::new() });
            }
            let mut cells = Vec::new();
            for (column, turns) in joined.columns.iter().enumerate() {
                cells.push(joined.cells[strategy].get(&(column, place)).map(|cell| KeepCell {
                    otherwise: 1.0 - cell.share,
                    is_framed: any_differs(section, turns, run),
                    ..self.signs.cell(cell.call)
                }));
            }
            let label = self.signs.row(section.part, first.count, section.rows[run.end - 1].count);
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

fn any_differs(section: &Section, turns: &Range<usize>, rows: &Range<usize>) -> bool {
    turns.clone().any(|turn| rows.clone().any(|row| section.differs(turn, row) == Some(true)))
}

/// For a terminal, with `*` for a strip and brackets for a frame.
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
    Cell::text(&if cell.is_framed { format!("[{keep}]") } else { keep })
}
