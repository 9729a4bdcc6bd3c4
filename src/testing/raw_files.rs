//! Raw files, as logs in which the truth is known.

use std::ops::ControlFlow;

use crate::{Player, RoundResults, Rounds, Rules};

pub fn collect(csv: &mut String) -> impl FnMut(&[u8]) -> ControlFlow<()> {
    |rows| {
        csv.push_str(str::from_utf8(rows).unwrap());
        ControlFlow::Continue(())
    }
}

/// The players change seats from round to round.
pub fn raw_rounds(rules: &Rules, players: &[Player], rounds: u64) -> (String, RoundResults) {
    let mut csv = String::new();
    let question = Rounds::new(rules.clone()).rounds(rounds).rotate(true).seed(1);
    let results = question.run_logged(players, collect(&mut csv)).unwrap();
    (csv, results)
}

/// The same file with these columns under headings that mean nothing.
pub fn without_columns(csv: &str, names: &[&str]) -> String {
    let (header, rows) = csv.split_once('\n').unwrap();
    let headings =
        header.split(',').map(|name| if names.contains(&name) { "unknown" } else { name });
    format!("{}\n{rows}", headings.collect::<Vec<_>>().join(","))
}
