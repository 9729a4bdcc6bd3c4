//! The report of `judge`.

use std::collections::BTreeSet;

use midnight_sim::{Player, TableResult};

use super::Tables;
use super::phrases::{goal_name, house_rules, name};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};

pub(crate) fn judge(player: &Player, tables: &Tables, results: &[TableResult]) -> Report<'static> {
    let label = name(player.label());
    let heading = format!("Exact results of {label}, {tables}.{}", house_rules(&tables.rules));

    let mut details = Screen::default();
    tables.tell(results, &mut details);
    let figures = results.iter().flat_map(|row| [&row.best_play, &row.against_best_play]);
    let reasons: BTreeSet<&String> = figures.filter_map(|figure| figure.as_ref().err()).collect();
    for why in reasons {
        details.caption(&format!("A figure is left out: {why}."));
    }

    let mean = results.iter().map(|row| row.result).sum::<f64>() / results.len() as f64;
    let verdict = format!(
        "{label} has a {} of {}{}.",
        goal_name(tables),
        Unit::of_goal(tables.goal).show(mean),
        if results.len() > 1 { ", as the mean over these sizes" } else { "" }
    );
    Report::new(heading, details, verdict, tables.frame(player.label(), results))
}
