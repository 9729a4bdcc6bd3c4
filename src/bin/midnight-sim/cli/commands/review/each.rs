//! The file of `review --each`, with a row a turn.

use std::ops::ControlFlow;

use midnight_sim::{GradedTurn, Log, LogFile, Review};

use crate::cli::replacing::EACH_COLUMNS;
use crate::csv_writer::CsvWriter;
use crate::failure::Result;
use crate::report::{FileFault, Staged};

/// How many rows are written at a time.
const ROWS_AT_ONCE: usize = 10_000;

/// Gives any fault in writing, which need not cost the user the review.
pub(super) fn write(review: &Review, log: &Log, mut file: Staged) -> Result<Option<FileFault>> {
    let mut labels = Vec::new();
    for label in log.files().iter().flat_map(LogFile::labels) {
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    let mut csv = CsvWriter::new();
    csv.row(EACH_COLUMNS.iter().chain(&labels).copied());

    let mut rows: usize = 0;
    let mut fault = None;
    let graded = review.each_turn(log, |turn| {
        add_row(&mut csv, &turn, &labels);
        rows += 1;
        if rows.is_multiple_of(ROWS_AT_ONCE) {
            fault = flush(&mut csv, &mut file).err();
        }
        if fault.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if fault.is_some() {
        return Ok(fault);
    }
    graded?;
    Ok(flush(&mut csv, &mut file).and_then(|()| file.finish(true)).err())
}

fn add_row(csv: &mut CsvWriter, turn: &GradedTurn<'_>, labels: &[&str]) {
    csv.text(turn.player);
    csv.whole(turn.file + 1);
    csv.whole(turn.line);
    csv.value(turn.par);
    csv.optional(turn.luck);
    csv.optional(turn.loss);
    csv.optional(turn.result);
    for label in labels {
        csv.text(turn.label(label));
    }
    csv.end_row();
}

fn flush(csv: &mut CsvWriter, file: &mut Staged) -> Result<(), FileFault> {
    let mut bytes = Vec::new();
    csv.move_to(&mut bytes);
    file.append(|out| out.write_all(&bytes))
}
