//! Each measure before and after.

use super::changes::Change;
use super::later::Later;
use super::summary::{finding, label};
use crate::report::chart::{Bar, Bars, Chart, Ink, Mark, Picture, inks_of_labels};
use crate::report::commands::common::phrases::capitalised;
use crate::report::grid::MOST_ROWS;
use crate::report::unit::Unit;

/// No command has more measures.
const NAMES: [&str; 4] = ["changes", "changes_2", "changes_3", "changes_4"];

pub(in crate::report) fn all(laters: &[Later<'_>], changes: &[Change]) -> Vec<Chart> {
    let by_measure = changes.chunk_by(|a, b| a.measured == b.measured);
    NAMES.into_iter().zip(by_measure).map(|(name, changes)| chart(name, laters, changes)).collect()
}

fn chart(name: &'static str, laters: &[Later<'_>], changes: &[Change]) -> Chart {
    let measured = changes[0].measured;
    let mut subtitle = "A ring is run 1, and a dot is the later run.".to_owned();
    if changes.iter().any(|change| !change.is_shown) {
        subtitle += " Grey is no change, or none that is more than noise.";
    }
    if laters.iter().any(|later| !later.other_question.is_empty()) {
        subtitle += " The runs answer different questions.";
    }
    let mut drawn = changes.to_vec();
    if drawn.len() > MOST_ROWS {
        drawn.sort_by(|a, b| {
            b.is_shown.cmp(&a.is_shown).then(b.change.abs().total_cmp(&a.change.abs()))
        });
        drawn.truncate(MOST_ROWS);
        subtitle += &format!(" These are {MOST_ROWS} of {}, largest changes first.", changes.len());
    }

    let mut strategies: Vec<String> = drawn.iter().map(|change| change.strategy.clone()).collect();
    strategies.sort_unstable();
    strategies.dedup();
    let inks = inks_of_labels(&strategies);
    let mut rows = Vec::new();
    for change in &drawn {
        let own_ink = strategies.binary_search(&change.strategy).ok().map(|place| inks[place]);
        let after = if change.change == 0.0 { change.before } else { change.after };
        rows.push(Bar {
            label: label(change, laters.len()),
            ink: own_ink.filter(|_| change.is_shown).unwrap_or(Ink::Neutral),
            mark: Mark::Change { before: change.before, after },
        });
    }
    let mut axis_label = capitalised(measured.words);
    if measured.unit == Unit::PercentGap {
        axis_label += " (percentage points)";
    }
    let bars = Bars { axis_label, unit: measured.unit, rows, yardstick: None };
    let title = finding(changes, measured.unit.in_a_title());
    Chart { name, title, subtitle, picture: Picture::Bars(bars) }
}
