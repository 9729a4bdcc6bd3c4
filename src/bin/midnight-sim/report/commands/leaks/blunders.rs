//! How many of a strategy's turns have a keep that no person would make.

use midnight_sim::{Blunder, BlunderRates};

use crate::report::frame::{Columns, Frame};
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::report::unit::Unit;

/// Rates below this would be shown as 0.00%.
const LEAST_SHOWN: f64 = 0.00005;

struct Row {
    /// 0 is any kind.
    kind: usize,
    blunder: String,
    rate: f64,
}

fn rows(rates: &BlunderRates) -> Vec<Row> {
    let mut rows = vec![Row { kind: 0, blunder: "Any".to_owned(), rate: rates.any() }];
    for &kind in Blunder::ALL {
        rows.push(Row { kind: kind.number(), blunder: kind.to_string(), rate: rates.of(kind) });
    }
    rows
}

/// `turns` says which were looked at, as in "greedy's turns".
pub(super) fn tell(rates: &BlunderRates, turns: &str, screen: &mut Screen) {
    let blunder = "a blunder, a keep that no person would make";
    if rates.any() == 0.0 {
        screen.paragraph(&format!("None of {turns} has {blunder}."));
        return;
    }
    screen.paragraph(&format!("Of {turns}, {} have {blunder}:", show(rates.any())));
    let mut kinds = rows(rates);
    kinds.retain(|row| row.kind > 0 && row.rate > 0.0);
    let grid = GridColumns::of(&kinds)
        .text("blunder", |row| row.blunder.clone())
        .figure("turns", |row| show(row.rate))
        .finish();
    screen.grid(grid);
}

fn show(rate: f64) -> String {
    if rate < LEAST_SHOWN { "under 0.01%".to_owned() } else { Unit::Percent.show(rate) }
}

pub(super) fn frame(rates: &BlunderRates) -> Frame {
    Columns::of(&rows(rates))
        .whole("kind", |row| row.kind as i64)
        .number("blunder_rate", |row| row.rate)
        .text("blunder", |row| row.blunder.clone())
        .named("blunders")
}
