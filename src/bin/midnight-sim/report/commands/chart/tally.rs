//! How often one strategy follows each call in each cell of one part, and so the likeliest calls.
//!
//! A keep may follow several calls: taking one qualifier from a roll with no six follows both
//! "a qualifier" and "a qualifier and all sixes". So a cell's calls need not add up to its total.

use std::collections::BTreeMap;

use midnight_sim::{ChartedTurn, Rules};
use rayon::prelude::*;

use super::call::Call;
use super::part::{KeepInRow, Part, Row};
use crate::report::frame::{Columns, Frame, Order};

/// Shares are rounded to one part in so many before they are ranked, so that equals are equal.
const PARTS: f64 = 1e10;

/// A turn's rolls of one row.
struct Counts {
    total: f64,
    by_call: Vec<f64>,
}

pub struct Tally {
    /// `turn`, `row`, `call` and the `frequency` of following it.
    followed: Frame,
    /// `turn`, `row` and the `total` frequency of such rolls.
    totals: Frame,
}

/// The likeliest call for some rolls.
#[derive(Clone, Copy, Debug)]
pub struct Likeliest {
    pub call: Call,
    /// Of those rolls, the share from which it is followed.
    pub share: f64,
    /// How often they come up.
    pub frequency: f64,
}

/// By the place of a turn or a span of turns, and then by that of a row or a span of rows.
pub type Cells = BTreeMap<(usize, usize), Likeliest>;

/// Counts each strategy's `turns`. Gives the rows that any of them meets, and a tally for each.
pub fn tally(
    rules: &Rules,
    part: Part,
    calls: &[Call],
    strategies: &[&[ChartedTurn]],
) -> (Vec<Row>, Vec<Tally>) {
    let mut counted = Vec::new();
    let mut rows = Vec::new();
    for turns in strategies {
        let by_turn: Vec<_> =
            turns.par_iter().map(|turn| count(rules, part, calls, turn)).collect();
        rows.extend(by_turn.iter().flat_map(BTreeMap::keys));
        counted.push(by_turn);
    }
    rows.sort_unstable();
    rows.dedup();
    let tallies = counted.iter().map(|by_turn| Tally::new(by_turn, &rows)).collect();
    (rows, tallies)
}

fn count(rules: &Rules, part: Part, calls: &[Call], turn: &ChartedTurn) -> BTreeMap<Row, Counts> {
    let mut by_row = BTreeMap::new();
    for KeepInRow { made, scene, row } in part.keeps(rules, turn) {
        let counts = by_row
            .entry(row)
            .or_insert_with(|| Counts { total: 0.0, by_call: vec![0.0; calls.len()] });
        counts.total += made.frequency;
        for (call, frequency) in calls.iter().zip(&mut counts.by_call) {
            if call.is_followed(rules, &scene) {
                *frequency += made.frequency;
            }
        }
    }
    by_row
}

/// The places of a turn and a row, with the counts there.
struct Cell<'a> {
    turn: usize,
    row: usize,
    counts: &'a Counts,
}

impl Tally {
    fn new(by_turn: &[BTreeMap<Row, Counts>], rows: &[Row]) -> Self {
        let mut cells = Vec::new();
        for (turn, by_row) in by_turn.iter().enumerate() {
            for (row, key) in rows.iter().enumerate() {
                cells.extend(by_row.get(key).map(|counts| Cell { turn, row, counts }));
            }
        }
        let mut calls = Vec::new();
        for cell in &cells {
            for (call, &frequency) in cell.counts.by_call.iter().enumerate() {
                // The first call stands in where none is ever followed.
                if frequency > 0.0 || call == 0 {
                    calls.push((cell, call));
                }
            }
        }
        let followed = Columns::of(&calls)
            .whole("turn", |(cell, _)| cell.turn as i64)
            .whole("row", |(cell, _)| cell.row as i64)
            .whole("call", |&(_, call)| call as i64)
            .number("frequency", |&(cell, call)| cell.counts.by_call[call])
            .named("followed");
        let totals = Columns::of(&cells)
            .whole("turn", |cell| cell.turn as i64)
            .whole("row", |cell| cell.row as i64)
            .number("total", |cell| cell.counts.total)
            .named("totals");
        Self { followed, totals }
    }

    /// For each turn and row by itself.
    pub fn likeliest(&self, calls: &[Call]) -> Cells {
        likeliest(&self.followed, &self.totals, calls)
    }

    /// For spans of them taken together. The lists give the span that each turn and each row is in.
    pub fn likeliest_in_spans(
        &self,
        calls: &[Call],
        turn_spans: &[usize],
        row_spans: &[usize],
    ) -> Cells {
        let in_spans =
            |frame: &Frame| frame.renumbered("turn", turn_spans).renumbered("row", row_spans);
        let followed = in_spans(&self.followed).summed(&["turn", "row", "call"], &["frequency"]);
        let totals = in_spans(&self.totals).summed(&["turn", "row"], &["total"]);
        likeliest(&followed, &totals, calls)
    }
}

fn likeliest(followed: &Frame, totals: &Frame, calls: &[Call]) -> Cells {
    let cell = ["turn", "row"];
    let joined = followed.joined(totals, &cell, &cell);
    let shares = joined.ratio("frequency", "total", PARTS);
    let best = joined
        .with("share", shares)
        .sorted("call", Order::Ascending)
        .greatest_of_each(&cell, "share");

    let rows = best.places("row");
    let best_calls = best.places("call");
    let shares = best.numbers("share");
    let totals = best.numbers("total");
    let mut cells = Cells::new();
    for (index, turn) in best.places("turn").into_iter().enumerate() {
        let call = calls[best_calls[index]];
        let share = shares[index].unwrap_or(0.0);
        let frequency = totals[index].unwrap_or(0.0);
        cells.insert((turn, rows[index]), Likeliest { call, share, frequency });
    }
    cells
}
