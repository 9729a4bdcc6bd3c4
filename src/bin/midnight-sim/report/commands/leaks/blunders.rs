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
    with_harmless: f64,
}

fn rows(rates: &BlunderRates) -> Vec<Row> {
    let mut rows = vec![Row {
        kind: 0,
        blunder: "Any".to_owned(),
        rate: rates.any(),
        with_harmless: rates.any_with_harmless(),
    }];
    for &kind in Blunder::ALL {
        rows.push(Row {
            kind: kind.number(),
            blunder: kind.to_string(),
            rate: rates.of(kind),
            with_harmless: rates.of_with_harmless(kind),
        });
    }
    rows
}

/// `turns` says which were looked at, as in "greedy's turns".
pub(super) fn tell(rates: &BlunderRates, turns: &str, screen: &mut Screen) {
    let blunder = "a blunder, a keep that no person would make";
    if rates.any_with_harmless() == 0.0 {
        screen.paragraph(&format!("None of {turns} has {blunder}."));
        return;
    }
    let mut sentence = format!("Of {turns}, {} have {blunder}.", show(rates.any()));
    let mut kinds = rows(rates);
    kinds.retain(|row| row.kind > 0 && row.with_harmless > 0.0);
    let mut columns = GridColumns::of(&kinds)
        .text("blunder", |row| row.blunder.clone())
        .figure("turns", |row| show(row.rate));
    let with_harmless = show(rates.any_with_harmless());
    if with_harmless != show(rates.any()) {
        sentence += &format!(
            " With the harmless ones, which look as bad but lose nothing, it is {with_harmless}."
        );
        columns = columns.figure("with harmless", |row| show(row.with_harmless));
    }
    screen.paragraph(&sentence).grid(columns.finish());
}

fn show(rate: f64) -> String {
    let is_tiny = rate > 0.0 && rate < LEAST_SHOWN;
    if is_tiny { "under 0.01%".to_owned() } else { Unit::Percent.show(rate) }
}

pub(super) fn frame(rates: &BlunderRates) -> Frame {
    Columns::of(&rows(rates))
        .whole("kind", |row| row.kind as i64)
        .number("blunder_rate", |row| row.rate)
        .number("with_harmless", |row| row.with_harmless)
        .text("blunder", |row| row.blunder.clone())
        .named("blunders")
}
