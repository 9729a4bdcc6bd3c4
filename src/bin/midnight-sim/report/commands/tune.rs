//! The report of `tune`.

use super::phrases::{capitalised, goal_name, house_rules, name};
use super::shared_charts::{level, points};
use crate::report::chart::{Chart, Ink, Look, Plot, Plots, Series};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::{counted, grouped};
use midnight_sim::{Player, Table, Tuned};

/// What was asked for.
pub(crate) struct Tuner<'a> {
    pub player: &'a Player,
    pub table: &'a Table,
    pub aim: Option<f64>,
}

pub(crate) fn tune(
    tuning: &Tuner<'_>,
    tuned: &Tuned,
    file: Vec<u8>,
    check: &str,
    seed: u64,
) -> Report {
    let table = tuning.table;
    let (unit, goal) = (Unit::of_goal(table.goal), goal_name(table));
    let wanted = tuning
        .aim
        .map_or(format!("the best {goal}"), |aim| format!("a {goal} of {}", unit.show(aim)));
    let heading = format!(
        "Tuning {} for {wanted}, {table}.{}",
        name(tuning.player.label()),
        house_rules(&table.rules)
    );
    let frames = frames(tuning, tuned);
    let chart = sweep_chart(tuning, tuned, &frames[2], unit);
    let mut details = details(tuning, tuned, unit, seed);
    details.paragraph("To confirm the result:").command(check);
    let report =
        Report::new(heading, details, verdict(tuning, tuned, unit), frames.into(), vec![chart]);
    Report { attachments: vec![("tuned.keep".to_owned(), file)], ..report }
}

/// The keep file, with a note of what it was tuned for.
pub(crate) fn tuned_file(tuning: &Tuner<'_>, tuned: &Tuned) -> Vec<u8> {
    let table = tuning.table;
    let (unit, goal) = (Unit::of_goal(table.goal), goal_name(table));
    let aim = tuning
        .aim
        .map_or(format!("the best {goal}"), |aim| format!("a {goal} of {}", unit.show(aim)));
    let note = format!(
        "for {aim}, {table}.{} Result: {}.",
        house_rules(&table.rules),
        unit.show(tuned.after)
    );
    tuned.to_file(&note)
}

fn frames(tuning: &Tuner<'_>, tuned: &Tuned) -> [Frame; 3] {
    let result = Columns::of(std::slice::from_ref(tuned))
        .number("before", |tuned| tuned.before)
        .number("after", |tuned| tuned.after)
        .number("optimal", |tuned| tuned.best_play.clone().ok())
        .number("against_best_play", |tuned| tuned.against_best_play.clone().ok())
        .number("lowest", |tuned| tuned.lowest)
        .number("highest", |tuned| tuned.highest)
        .flag("proven", |tuned| tuned.proven)
        .whole("tried", |tuned| tuned.tried as i64)
        .whole("skipped", |tuned| tuned.skipped as i64)
        .named("result");
    let pairs: Vec<_> = tuning.player.params().iter().zip(tuned.player.params()).collect();
    let params = Columns::of(&pairs)
        .text("name", |(before, _)| before.name.clone())
        .whole("before", |(before, _)| before.value)
        .whole("after", |(_, after)| after.value)
        .named("params");
    let sweeps = Columns::of(&tuned.sweeps)
        .text("name", |point| pairs[point.param].0.name.clone())
        .whole("value", |point| point.value)
        .number("result", |point| point.result)
        .named("sweeps");
    [result, params, sweeps]
}

fn details(tuning: &Tuner<'_>, tuned: &Tuned, unit: Unit, seed: u64) -> Screen {
    let mut screen = Screen::default();
    let params = tuning.player.params().iter().zip(tuned.player.params());
    let rows = params.map(|(before, after)| {
        vec![before.name.clone(), before.value.to_string(), after.value.to_string()]
    });
    screen.table(&["parameter", "before", "after"], rows.collect(), 1);
    let figures = [
        ("before", tuned.before.ok_or("it keeps nothing in some position")),
        ("after", Ok(tuned.after)),
        ("best play", tuned.best_play.as_ref().copied().map_err(String::as_str)),
        (
            "after, if opponents switch to best play",
            tuned.against_best_play.as_ref().copied().map_err(String::as_str),
        ),
    ];
    let rows = figures.iter().map(|(label, figure)| {
        vec![(*label).to_owned(), figure.map_or("-".to_owned(), |figure| unit.show(figure))]
    });
    screen.table(&["", goal_name(tuning.table)], rows.collect(), 1);
    let mut notes = match tuned.proven {
        true => format!(
            "Every one of the {} was tried, so none is better.",
            counted(tuned.tried, "setting")
        ),
        false => format!(
            "A search (seed {seed}) tried {}, not all, so a better one may exist.",
            counted(tuned.tried, "setting")
        ),
    };
    if tuned.skipped > 0 {
        notes += &format!(" Skipped as unplayable: {}.", grouped(tuned.skipped));
    }
    for (label, why) in figures.iter().filter_map(|(label, figure)| Some((label, figure.err()?))) {
        notes += &format!(" No figure for \"{label}\": {why}.");
    }
    screen.paragraph(&notes);
    screen
}

fn verdict(tuning: &Tuner<'_>, tuned: &Tuned, unit: Unit) -> String {
    let (label, goal, after) =
        (name(tuning.player.label()), goal_name(tuning.table), unit.show(tuned.after));
    let (least, most) = (tuned.lowest, tuned.highest);
    let ceiling = tuned
        .best_play
        .as_ref()
        .map(|&ceiling| format!("; best play has {}", unit.show(ceiling)))
        .unwrap_or_default();
    match (tuning.aim, tuned.before) {
        (Some(aim), _) if !(least - 1e-9..=most + 1e-9).contains(&aim) => {
            let [aim, least, most] = [aim, least, most].map(|figure| unit.show(figure));
            match tuned.proven {
                true => format!(
                    "The aim of {aim} is out of reach: the reachable range of {label} is {least} to \
                 {most}, so the nearest is {after}."
                ),
                false => format!(
                    "No setting tried reaches the aim of {aim}: those of {label} that were tried \
                     run from {least} to {most}, and the nearest is {after}."
                ),
            }
        }
        (Some(aim), _) => format!(
            "Tuned, {label} has a {goal} of {after}, which is {} from the aim.",
            unit.say_gap(tuned.after - aim)
        ),
        (None, Some(before)) if (before - tuned.after).abs() < 1e-12 => {
            format!("No setting tried improves on {label}'s {goal} of {after}{ceiling}.")
        }
        (None, Some(before)) => {
            let [before, after] = unit.show_pair(before, tuned.after);
            format!("Tuning takes {label}'s {goal} from {before} to {after}{ceiling}.")
        }
        (None, None) => format!("Tuned, {label} has a {goal} of {after}{ceiling}."),
    }
}

fn sweep_chart(tuning: &Tuner<'_>, tuned: &Tuned, sweeps: &Frame, unit: Unit) -> Chart {
    let (table, names, values, results) =
        (tuning.table, sweeps.texts("name"), sweeps.numbers("value"), sweeps.numbers("result"));
    let yardstick = tuning.aim.map(|aim| ("aim", aim)).or(tuned
        .best_play
        .as_ref()
        .ok()
        .map(|&ceiling| ("best play", ceiling)));
    let (mut panels, mut widest) = (Vec::new(), (0.0, ""));
    for param in tuned.player.params().iter().filter(|param| names.contains(&param.name)) {
        let points = points(
            &values,
            &[],
            results.iter().zip(&names).map(|(result, name)| result.filter(|_| *name == param.name)),
        );
        let (least, most) =
            points.iter().fold((tuned.after, tuned.after), |(least, most), point| {
                (point.y.min(least), point.y.max(most))
            });
        if most - least >= widest.0 {
            widest = (most - least, &param.name);
        }
        let mut series =
            vec![Series { label: tuning.player.label().to_owned(), ink: Ink::Strategy(0), points }];
        series.extend(
            yardstick.map(|(label, y)| level(label, y, [*param.range.start(), *param.range.end()])),
        );
        panels.push(Plot {
            x_label: param.name.clone(),
            y_label: capitalised(goal_name(table)),
            unit,
            look: Look::Close(Some(param.value)),
            series,
        });
    }
    let title = match widest {
        (..1e-12, _) => format!("No one parameter moves the {}", goal_name(table)),
        (gap, param) => format!(
            "{} matters most: it moves the {} by {}",
            name(param),
            goal_name(table),
            unit.say_gap(gap)
        ),
    };
    let subtitle = format!(
        "Each parameter in turn, with the others as tuned, {table}. Rings mark the tuned values. \
         Each panel has its own scale."
    );
    Chart::new(
        "params",
        title,
        subtitle,
        Plots { across: [1, 1, 2, 3, 2].get(panels.len()).copied().unwrap_or(3), panels },
    )
}
