//! The report of `judge`.

use std::collections::BTreeSet;

use midnight_sim::{Player, TableResult};

use super::common::phrases::name;
use super::common::tables::{Tables, sizes_frame, tell_of_dice};
use crate::report::content::Report;
use crate::report::screen::Screen;

pub(crate) fn judge(
    player: &Player,
    tables: &Tables,
    results: &[TableResult],
    seed: u64,
) -> Report<'static> {
    let label = name(player.label());
    let mean = TableResult::mean(results);
    let results_are = if mean.exact.is_some() { "Exact results" } else { "Results" };
    let heading = format!("{results_are} of {label}, {}", tables.setting());

    let mut details = Screen::default();
    tables.tell(results, &mut details);
    tell_of_dice(results, seed, &mut details);
    for why in reasons_for_gaps(results) {
        details.caption(&format!("A figure is left out: {why}."));
    }

    let goal = tables.goal_words();
    let of_sizes = if results.len() > 1 { ", as the mean over these sizes" } else { "" };
    let verdict =
        format!("{label} has a {} of {}{of_sizes}.", goal.result, goal.unit.show_measure(mean));
    Report::new(heading, details, verdict, sizes_frame(player.label(), results))
}

fn reasons_for_gaps(results: &[TableResult]) -> BTreeSet<&String> {
    let mut reasons = BTreeSet::new();
    for row in results {
        reasons.extend(row.benchmark.result.as_ref().err());
        reasons.extend(row.benchmark.as_opponents.as_ref().err());
    }
    reasons
}
