//! What `tune` prints.

use midnight_sim::{Measure, Tuned, Yardstick};

use super::tuner::Tuner;
use crate::report::commands::common::benchmark;
use crate::report::commands::common::phrases::name;
use crate::report::commands::common::tables::tell_of_dice;
use crate::report::grid::GridColumns;
use crate::report::screen::Screen;
use crate::words::{counted, grouped};

/// A result to compare with the others, or why there is none.
struct ResultRow {
    label: &'static str,
    result: Result<Measure, String>,
}

pub fn details(tuner: &Tuner<'_>, tuned: &Tuned, seed: u64) -> Screen {
    let mut screen = Screen::default();
    let changes = GridColumns::of(&tuner.changes(tuned))
        .text("parameter", |change| change.name.to_owned())
        .figure("before", |change| change.before.to_string())
        .figure("after", |change| change.after.to_string())
        .finish();
    screen.grid(changes);

    let goal = tuner.goal_words();
    let rows = result_rows(tuned);
    let results = GridColumns::of(&rows)
        .text("", |row| row.label.to_owned())
        .figure(goal.result, |row| benchmark::show(goal.unit, &row.result))
        .finish();
    screen.grid(results);
    if tuned.tables.len() > 1 {
        tuner.table.tell(&tuned.tables, &mut screen);
    }
    tell_of_dice(&tuned.tables, seed, &mut screen);
    screen.paragraph(&notes(tuned, &rows, seed));
    screen
}

fn result_rows(tuned: &Tuned) -> [ResultRow; 4] {
    let before = tuned.measure_before.ok_or_else(|| "it keeps nothing in some position".to_owned());
    let switched = match tuned.benchmark.yardstick {
        Yardstick::BestPlay => "after, if opponents switch to best play",
        Yardstick::Planner => "after, if opponents switch to planner",
        _ => "after, if opponents switch to that benchmark",
    };
    [
        ResultRow { label: "before", result: before },
        ResultRow { label: "after", result: Ok(tuned.measure_after) },
        ResultRow {
            label: benchmark::name(&tuned.benchmark),
            result: tuned.benchmark.result.clone(),
        },
        ResultRow { label: switched, result: tuned.benchmark.as_opponents.clone() },
    ]
}

/// How thorough the search was, and why any result is missing.
fn notes(tuned: &Tuned, rows: &[ResultRow], seed: u64) -> String {
    let settings = counted(tuned.tried, "setting");
    let mut notes = if tuned.proven {
        format!("Every one of the {settings} was tried, so none is better.")
    } else if tuned.dialled && tuned.trial_games == 0 {
        format!("It took {settings} to close in on the aim from both ends of the dial.")
    } else if tuned.trial_games > 0 {
        format!(
            "A search (seed {seed}) simulated {settings}, for {} each, so a better one may exist. \
             The results before and after are from other games.",
            counted(tuned.trial_games, "game")
        )
    } else {
        format!("A search (seed {seed}) tried {settings}, not all, so a better one may exist.")
    };
    if tuned.skipped > 0 {
        notes += &format!(" Skipped as unplayable: {}.", grouped(tuned.skipped));
    }
    for row in rows {
        if let Err(why) = &row.result {
            notes += &format!(" No figure for \"{}\": {why}.", row.label);
        }
    }
    notes
}

pub fn verdict(tuner: &Tuner<'_>, tuned: &Tuned) -> String {
    match tuner.aim {
        Some(aim) => verdict_on_aim(tuner, tuned, aim),
        None => verdict_on_best(tuner, tuned),
    }
}

fn verdict_on_best(tuner: &Tuner<'_>, tuned: &Tuned) -> String {
    let label = name(tuner.player.label());
    let unit = tuner.goal_words().unit;
    let goal = tuner.goal_words().result;
    let after = unit.show_measure(tuned.measure_after);
    let ceiling = benchmark::clause(unit, &tuned.benchmark);
    let (Some(before), Some(measure_before)) = (tuned.before, tuned.measure_before) else {
        return format!("Tuned, {label} has a {goal} of {after}{ceiling}.");
    };
    if tuned.trial_games > 0 {
        let before = unit.show_measure(measure_before);
        return match tuned.measure_after.minus(measure_before).shown_sign() {
            Some(_) => format!("Tuning takes {label}'s {goal} from {before} to {after}{ceiling}."),
            None => format!("Tuning shows no clear gain on {label}'s {goal} of {before}{ceiling}."),
        };
    }
    if (before - tuned.after).abs() < 1e-12 {
        return format!("No setting tried improves on {label}'s {goal} of {after}{ceiling}.");
    }
    let [before, after] = unit.show_pair(before, tuned.after);
    format!("Tuning takes {label}'s {goal} from {before} to {after}{ceiling}.")
}

fn verdict_on_aim(tuner: &Tuner<'_>, tuned: &Tuned, aim: f64) -> String {
    let label = name(tuner.player.label());
    let unit = tuner.goal_words().unit;
    let goal = tuner.goal_words().result;
    let after = unit.show_measure(tuned.measure_after);
    let is_in_reach = (tuned.lowest - 1e-9..=tuned.highest + 1e-9).contains(&aim);
    if is_in_reach {
        let miss = unit.say_gap(tuned.after - aim);
        return format!("Tuned, {label} has a {goal} of {after}, which is {miss} from the aim.");
    }
    let aim = unit.show(aim);
    let range = format!("{} to {}", unit.show(tuned.lowest), unit.show(tuned.highest));
    if tuned.proven {
        format!(
            "The aim of {aim} is out of reach: the reachable range of {label} is {range}, so the \
             nearest is {after}."
        )
    } else if tuned.dialled && tuned.trial_games == 0 {
        format!(
            "The aim of {aim} is out of reach: from one end of its dial to the other, the range of \
             {label} is {range}, so the nearest is {after}."
        )
    } else {
        format!(
            "No setting tried reaches the aim of {aim}: those of {label} that were tried run from \
             {range}, and the nearest is {after}."
        )
    }
}
