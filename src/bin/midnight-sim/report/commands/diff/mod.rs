//! The report of `diff`: what differs between stored runs, and what that did to their results.

mod changes;
mod charts;
mod edits;
mod later;
mod measures;
mod pairing;
mod run;
mod summary;
mod table;

use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::words::counted;
use changes::Changes;
use later::Later;
pub(crate) use run::Run;

/// A decision table can have a million lines that differ.
const MOST_EDITS_OF_A_RUN: usize = 10_000;

/// There are two runs or more, and each is set against the first.
pub(crate) fn diff(runs: &mut [Run]) -> Report<'_> {
    run::name_seats(runs);
    let runs = &*runs;
    let first = &runs[0];
    let laters: Vec<Later<'_>> =
        runs[1..].iter().zip(2..).map(|(run, number)| Later::new(first, run, number)).collect();
    let table = Changes::new(first, &laters);
    let changes = table.of_later_runs();

    let details = summary::details(first, &laters, &changes);
    let verdict = summary::verdict(&laters, &changes);
    let title = format!("What changed between {}", counted(runs.len() as u64, "run"));
    Report::new(summary::heading(runs), details, verdict, table.as_written()).with_page(
        title,
        move |_| Figures {
            frames: vec![edit_frame(&laters)],
            charts: charts::all(&laters, &changes),
            grids: Vec::new(),
        },
    )
}

fn edit_frame(laters: &[Later<'_>]) -> Frame {
    let mut rows = Vec::new();
    for later in laters {
        rows.extend(later.edits.iter().take(MOST_EDITS_OF_A_RUN).map(|edit| (later.number, edit)));
    }
    Columns::of(&rows)
        .whole("run", |&(run, _)| run as i64)
        .text("kind", |(_, edit)| edit.kind.name().to_owned())
        .text("name", |(_, edit)| edit.name.clone())
        .whole("line", |(_, edit)| edit.line.map(|line| line as i64))
        .text("before", |(_, edit)| edit.before.clone())
        .text("after", |(_, edit)| edit.after.clone())
        .named("edits")
}
