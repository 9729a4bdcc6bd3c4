//! The report of `tune`.

use super::Tables;
use super::phrases::{capitalised, goal_name, house_rules, name};
use super::shared_charts::{level, points};
use crate::report::chart::{Chart, Picture, Plot, Plots, Point, Series, inks};
use crate::report::frame::{Columns, Frame};
use crate::report::grid::{Grid, Shown};
use crate::report::unit::Unit;
use crate::report::{Figures, Report, Screen};
use crate::words::{counted, grouped};
use midnight_sim::{Player, Tuned};

/// What was asked for.
pub(crate) struct Tuner<'a> {
    pub player: &'a Player,
    pub table: &'a Tables,
    pub aim: Option<f64>,
}

pub(crate) fn tune<'a>(
    tuning: &'a Tuner<'a>,
    tuned: &'a Tuned,
    file: Vec<u8>,
    check: &str,
    seed: u64,
) -> Report<'a> {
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
    let mut details = details(tuning, tuned, unit, seed);
    details.paragraph("To confirm the result:").command(check);
    let report = Report::new(heading, details, verdict(tuning, tuned, unit), result(tuned));
    let report = report.with_page(format!("Tuning {}", name(tuning.player.label())), move |_| {
        figures(tuning, tuned, unit)
    });
    let name = if tuned.player.keep_text().is_some() { "tuned.keep" } else { "tuned.crowd" };
    Report { attachments: vec![(name.to_owned(), file)], ..report }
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

fn result(tuned: &Tuned) -> Frame {
    Columns::of(std::slice::from_ref(tuned))
        .number("before", |tuned| tuned.before)
        .number("after", |tuned| tuned.after)
        .number("optimal", |tuned| tuned.best_play.clone().ok())
        .number("against_best_play", |tuned| tuned.against_best_play.clone().ok())
        .number("lowest", |tuned| tuned.lowest)
        .number("highest", |tuned| tuned.highest)
        .flag("proven", |tuned| tuned.proven)
        .whole("tried", |tuned| tuned.tried as i64)
        .whole("skipped", |tuned| tuned.skipped as i64)
        .named("result")
}

fn figures(tuning: &Tuner<'_>, tuned: &Tuned, unit: Unit) -> Figures {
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
    let shown = [
        ("parameter", "name", Shown::Text),
        ("value", "value", Shown::Text),
        (goal_name(tuning.table), "result", Shown::Figure(unit)),
    ];
    let sizes = tuning.table.frame(tuned.player.label(), &tuned.tables);
    Figures {
        charts: [sweep_chart(tuning, tuned, &sweeps, unit)]
            .into_iter()
            .chain(tuning.table.chart(&sizes, &tuned.tables))
            .collect(),
        grids: vec![("Each parameter in turn", Grid::of(&sweeps, &shown))],
        frames: vec![params, sweeps, sizes],
    }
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
    if tuned.tables.len() > 1 {
        tuning.table.tell(&tuned.tables, &mut screen);
    }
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
    let (table, ink) = (tuning.table, inks(std::slice::from_ref(tuning.player))[0]);
    let best_play = tuned.best_play.as_ref().ok().map(|&result| ("best play", result));
    let yardstick = tuning.aim.map(|aim| ("aim", aim)).or(best_play);
    let ends = |frame: &Frame| {
        [false, true]
            .map(|most| frame.sorted("result", most).numbers("result")[0].unwrap_or(tuned.after))
    };
    let (mut panels, mut widest) = (Vec::new(), (0.0, ""));
    for own in sweeps.parts("name") {
        let Some(param) =
            tuned.player.params().iter().find(|param| own.texts("name")[0] == param.name)
        else {
            continue;
        };
        let [least, most] = ends(&own);
        if most - least >= widest.0 {
            widest = (most - least, &param.name);
        }
        let range = [param.range.start(), param.range.end()].map(|&end| end as f64);
        let mut series = vec![Series {
            label: tuning.player.label().to_owned(),
            ink,
            points: points(&own, "value", "result"),
        }];
        series.extend(yardstick.map(|(label, y)| level(label, y, range)));
        panels.push(Plot {
            x_label: format!("{} (moves it {})", param.name, unit.say_gap(most - least)),
            y_label: capitalised(goal_name(table)),
            unit,
            series,
            // One scale for all, so that a small effect looks small.
            reaches: ends(sweeps).into(),
            ring: Some(Point { x: Some(param.value as f64), y: tuned.after }),
            ..Plot::default()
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
         All panels have one scale."
    );
    Chart {
        name: "params",
        title,
        subtitle,
        picture: Picture::Plots(Plots { across: panels.len().min(2), panels }),
    }
}
