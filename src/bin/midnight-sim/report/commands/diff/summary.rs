//! What `diff` prints: the runs, what was edited, what that did, and the verdict.

use super::changes::Change;
use super::edits::{Edit, Kind};
use super::later::Later;
use super::run::Run;
use crate::report::commands::common::phrases::name;
use crate::report::grid::{Grid, GridColumns};
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::{counted, listed, printable, shorten};

const MOST_LINES: usize = 30;
const LONGEST_LINE: usize = 200;
const MOST_NAMED: usize = 6;

pub fn heading(runs: &[Run]) -> String {
    let mut sentences = Vec::new();
    for (run, number) in runs.iter().zip(1..) {
        let stopped = if run.record.stopped_after.is_some() { ", stopped early" } else { "" };
        let path = shorten(&printable(&run.path.display().to_string()), LONGEST_LINE);
        sentences.push(format!("Run {number} is {path} ({}{stopped}).", run.record.command));
    }
    sentences.join("\n")
}

pub(in crate::report) fn details(first: &Run, laters: &[Later<'_>], changes: &[Change]) -> Screen {
    let mut screen = Screen::default();
    for later in laters {
        tell_edits(later, &mut screen);
        let notes = notes(first, later);
        if !notes.is_empty() {
            screen.paragraph(&notes.join(" "));
        }
    }
    for of_a_measure in changes.chunk_by(|a, b| a.measured == b.measured) {
        screen.grid(grid(of_a_measure, laters.len()));
    }
    if !changes.is_empty() {
        screen.caption(caption(changes));
    }
    screen
}

fn tell_edits(later: &Later<'_>, screen: &mut Screen) {
    let number = later.number;
    if later.edits.is_empty() {
        screen
            .paragraph(&format!("Run {number} has the same flags, rules and strategies as run 1."));
    }
    let is_one_list =
        |a: &Edit, b: &Edit| a.kind == b.kind && (a.kind != Kind::Strategy || a.name == b.name);
    for edits in later.edits.chunk_by(is_one_list) {
        let what = match edits[0].kind {
            Kind::Flag => "The command line".to_owned(),
            Kind::Rule => "The rules".to_owned(),
            Kind::Log => "The logs".to_owned(),
            Kind::Strategy => shorten(&edits[0].name, LONGEST_LINE),
        };
        let shown = edits.iter().take(MOST_LINES);
        let mut lines: Vec<String> = shown.map(|edit| shorten(&line(edit), LONGEST_LINE)).collect();
        if edits.len() > MOST_LINES {
            lines
                .push(format!("… and {}", counted((edits.len() - MOST_LINES) as u64, "more line")));
        }
        screen.paragraph(&format!("{what}, from run 1 to run {number}:")).listing(&lines);
    }
}

fn line(edit: &Edit) -> String {
    let or_unset = |value: &Option<String>| value.clone().unwrap_or("(not set)".to_owned());
    match (edit.line, &edit.before) {
        (Some(line), Some(text)) => format!("- {line}: {}", text.replace('\t', " ")),
        (Some(line), None) => format!("+ {line}: {}", or_unset(&edit.after).replace('\t', " ")),
        (None, _) => {
            format!("{}: {} → {}", edit.name, or_unset(&edit.before), or_unset(&edit.after))
        }
    }
}

/// Sentences about its question, and about whatever was not paired by its name.
fn notes(first: &Run, later: &Later<'_>) -> Vec<String> {
    let number = later.number;
    let mut notes = Vec::new();
    if !later.other_question.is_empty() {
        notes.push(format!(
            "Runs 1 and {number} answer different questions: they differ in {}.",
            listed(&later.other_question, "and")
        ));
    }
    let mut renamed = Vec::new();
    let mut added = Vec::new();
    let mut is_paired = vec![false; first.subjects.len()];
    for (subject, &pair) in later.run.subjects.iter().zip(&later.pairs) {
        let Some(place) = pair else {
            added.push(name(&subject.name));
            continue;
        };
        is_paired[place] = true;
        let baseline = &first.subjects[place].name;
        if *baseline != subject.name {
            renamed.push(format!("{} against {}", name(&subject.name), name(baseline)));
        }
    }
    let unpaired = first.subjects.iter().zip(is_paired).filter(|(_, is_paired)| !is_paired);
    let dropped = unpaired.map(|(subject, _)| name(&subject.name)).collect();
    for (opening, names) in [
        ("This sets".to_owned(), renamed),
        ("Only run 1 has".to_owned(), dropped),
        (format!("Only run {number} has"), added),
    ] {
        if !names.is_empty() {
            notes.push(format!("{opening} {}.", a_few(names)));
        }
    }
    notes
}

fn a_few(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED {
        let rest = names.split_off(MOST_NAMED - 1);
        names.push(counted(rest.len() as u64, "other"));
    }
    listed(names, "and")
}

/// With the strategy that it took the place of, and its run if there are several `later_runs`.
pub(in crate::report) fn label(change: &Change, later_runs: usize) -> String {
    let mut label = change.strategy.clone();
    if change.baseline != change.strategy {
        label = format!("{} → {label}", change.baseline);
    }
    if later_runs > 1 {
        label += &format!(", run {}", change.run);
    }
    label
}

fn grid(changes: &[Change], later_runs: usize) -> Grid {
    let measured = changes[0].measured;
    GridColumns::of(changes)
        .text(measured.words, |change| label(change, later_runs))
        .figure("before", |change| measured.unit.show(change.before))
        .figure("after", |change| measured.unit.show(change.after))
        .figure("change", shown_change)
        .headline()
        .finish()
        .abridged()
}

fn shown_change(change: &Change) -> String {
    let unit = change.measured.unit;
    let sign = if change.change < 0.0 { "-" } else { "+" };
    let size = format!("{sign}{}", unit.show_gap(change.change));
    match change.margin {
        None if change.is_shown => size,
        None => "none".to_owned(),
        Some(margin) if change.is_shown => format!("{size} ±{}", unit.show_gap(margin)),
        Some(margin) => format!("within ±{}", unit.show_gap(margin)),
    }
}

fn caption(changes: &[Change]) -> &'static str {
    if changes.iter().all(|change| change.margin.is_none()) {
        return "All these figures are exact. Changes in rates are in percentage points.";
    }
    "Changes in rates are in percentage points. A change without ± is exact. One that is within its \
     margin may be noise, and all the margins hold together 95% of the time."
}

/// A sentence, without its full stop, about the largest change shown in one measure.
pub(in crate::report) fn finding(changes: &[Change], unit: Unit) -> String {
    let words = changes[0].measured.words;
    let shown = changes.iter().filter(|change| change.is_shown);
    let Some(largest) = shown.max_by(|a, b| a.change.abs().total_cmp(&b.change.abs())) else {
        return no_change(changes, &format!("the {words}"));
    };
    let [before, after] = unit.show_pair(largest.before, largest.after);
    let after = if unit == Unit::PercentGap { format!("{after} percentage points") } else { after };
    let moves = if largest.change > 0.0 { "rises" } else { "falls" };
    let strategy = name(&largest.strategy);
    let run = largest.run;
    if largest.baseline == largest.strategy {
        return format!("The {words} of {strategy} {moves} from {before} to {after} in run {run}");
    }
    let baseline = name(&largest.baseline);
    format!(
        "The {words} {moves} from {before} for {baseline} to {after} for {strategy} in run {run}"
    )
}

fn no_change(changes: &[Change], what: &str) -> String {
    if changes.iter().all(|change| change.margin.is_none()) {
        return format!("There is no change in {what}");
    }
    format!("These runs show no change in {what} that is more than noise")
}

/// About the first measure that has changed.
pub(in crate::report) fn verdict(laters: &[Later<'_>], changes: &[Change]) -> String {
    let mut by_measure = changes.chunk_by(|a, b| a.measured == b.measured);
    let finding = match by_measure.find(|changes| changes.iter().any(|change| change.is_shown)) {
        Some(changed) => finding(changed, changed[0].measured.unit),
        None if changes.is_empty() => "There is no figure in common".to_owned(),
        None => no_change(changes, "any measure"),
    };
    let is_one_question = laters.iter().all(|later| later.other_question.is_empty());
    finding + if is_one_question { "." } else { "; the runs answer different questions." }
}
