//! What the leaks of a race or a match cost, by how the game stood.

use midnight_sim::{Footing, Phase, PhaseCost, Table};

use crate::report::frame::{Columns, Frame};
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::report::unit::{MISSING, Unit};

/// The turns of one phase, or of the whole game.
struct Row<'a> {
    name: String,
    parts: &'a [PhaseCost],
}

/// A grid with a row for each phase and a column for each footing.
pub(super) fn tell(phases: &[PhaseCost], table: &Table, screen: &mut Screen) {
    let mut rows = Vec::new();
    for parts in phases.chunk_by(|a, b| a.phase == b.phase) {
        rows.push(Row { name: parts[0].phase.to_string(), parts });
    }
    if rows.len() > 1 {
        rows.push(Row { name: "whole game".to_owned(), parts: phases });
    }

    let turns = |row: &Row<'_>| row.parts.iter().map(|part| part.turns).sum::<f64>();
    let mut columns = GridColumns::of(&rows)
        .text("when", |row| row.name.clone())
        .figure("turns a game", |row| format!("{:.2}", turns(row)));
    for &footing in Footing::ALL {
        columns = columns.figure(&footing.to_string(), |row| {
            cost(row.parts.iter().filter(|part| part.footing == footing))
        });
    }
    let grid = columns.figure("in all", |row| cost(row.parts.iter())).finish();
    screen.paragraph("The cost in percentage points, by how the game stood before the turn:");
    screen.grid(grid).caption(&key(phases, table));
}

fn cost<'a>(parts: impl Iterator<Item = &'a PhaseCost>) -> String {
    let cost = parts.map(|part| part.cost).reduce(|sum, cost| sum + cost);
    cost.map_or(MISSING.to_owned(), |cost| Unit::PercentGap.show(cost))
}

/// What the grid's words mean.
fn key(phases: &[PhaseCost], table: &Table) -> String {
    let close = Footing::close_chances(table.opponents.len() + 1);
    let mut key = format!(
        "Close is a chance of winning from {} to {}.",
        Unit::Percent.show(*close.start()),
        Unit::Percent.show(*close.end())
    );
    if phases.iter().any(|part| !matches!(part.phase, Phase::Early | Phase::LastTurn)) {
        key += " Near the goal is within one turn's best score of it.";
    }
    key
}

pub(super) fn frame(phases: &[PhaseCost]) -> Frame {
    Columns::of(phases)
        .text("phase", |row| row.phase.to_string())
        .text("footing", |row| row.footing.to_string())
        .number("turns", |row| row.turns)
        .number("cost", |row| row.cost)
        .named("phases")
}
