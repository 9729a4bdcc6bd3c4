//! Giving each row of a decision table its true weight, once the whole table shows the notation.

use std::ops::Range;

use super::lookup::{DecisionTable, Row};
use crate::message::Mistake;
use crate::sheet::weight::{Notation, Weight};

/// Of several faults, the first in `text` is refused.
pub(super) fn settle(
    table: &mut DecisionTable,
    notation: &Notation,
    text: &str,
) -> Result<(), Mistake> {
    let mut positions: Vec<&mut Vec<Row>> = table.rows.values_mut().collect();
    positions.sort_unstable_by_key(|rows| rows[0].line);
    for rows in positions {
        // A row with no alternative is played whatever its weight, which may be some other note.
        if rows.iter().all(|row| row.keep == rows[0].keep) {
            rows.truncate(1);
            rows[0].weight = 1.0;
        } else {
            *rows = settled(rows, notation, text)?;
        }
    }
    Ok(())
}

/// One position's alternatives, with one row for each keep.
fn settled(rows: &[Row], notation: &Notation, text: &str) -> Result<Vec<Row>, Mistake> {
    if rows.iter().all(|row| row.weight == 0.0) {
        return Err(Mistake::new(
            span_of(rows[0].line, text),
            "this row and its alternatives all have a weight of 0",
            "give one of them a weight above 0",
        ));
    }
    let written: Vec<Weight> =
        rows.iter().map(|row| Weight { number: row.weight, scale: row.scale }).collect();
    let sizes = notation
        .settle(&written)
        .map_err(|doubt| doubt.at(span_of(rows[doubt.place].line, text)))?;
    let mut settled: Vec<Row> = Vec::with_capacity(rows.len());
    for (row, weight) in rows.iter().zip(sizes) {
        match settled.iter_mut().find(|same| same.keep == row.keep) {
            Some(same) => same.weight += weight,
            None => settled.push(Row { weight, ..*row }),
        }
    }
    Ok(settled)
}

/// From the start of a line, which is counted from 1, to the end of the text.
fn span_of(line: u32, text: &str) -> Range<usize> {
    let start = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
    start..text.len()
}
