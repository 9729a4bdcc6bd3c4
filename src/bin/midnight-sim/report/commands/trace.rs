//! The report of `trace`: one turn, shown roll by roll.

use midnight_sim::{Player, Rules, Score, Trace, TracedRoll};

use super::common::game_words::{house_rules, roll_and_cap};
use super::common::phrases::{name, spaced};
use super::common::scores::score_number;
use crate::report::content::Report;
use crate::report::frame::{Columns, Frame};
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::{grouped, listed};

pub(crate) fn trace(
    player: &Player,
    rules: &Rules,
    trace: &Trace,
    turn: u64,
    seed: u64,
) -> Report<'static> {
    let target = match trace.target {
        Some(target) => format!("target {target}"),
        None => "no target".to_owned(),
    };
    let heading = format!(
        "Turn {} of {} (seed {seed}), {target}{}.{}",
        grouped(turn),
        name(player.label()),
        roll_and_cap(None, trace.cap),
        house_rules(rules)
    );

    let mut details = Screen::default();
    let mut drawn_member = None;
    if let Some(index) = trace.member {
        let (member, share) = &player.members()[index];
        let share = Unit::Percent.show(*share);
        details.item("Drawn:  ", &format!("{}, who plays {share} of turns", name(member.label())));
        drawn_member = Some(member);
    }
    let keep_file = drawn_member.unwrap_or(player).lines();
    for (roll, number) in trace.rolls.iter().zip(1..) {
        details.item(&format!("Roll {number}: "), &describe(roll, &keep_file));
    }
    Report::new(heading, details, verdict(rules, trace), frame(rules, trace, drawn_member))
}

/// What was kept, and then a line for any draw and for each rule that kept something.
fn describe(roll: &TracedRoll, keep_file: &[String]) -> String {
    let mut text =
        format!("{}, keeps {}, and holds {}", roll.throw, spaced(roll.keep), spaced(roll.held));
    if let Some(draw) = roll.draw {
        let choices =
            roll.choices.iter().map(|(keep, weight)| format!("{keep} ({:.1}%)", 100.0 * weight));
        text += &format!("\ndrew {:.1} out of 100, among {}", 100.0 * draw, listed(choices, "and"));
    }
    for reasons in roll.reasons.chunk_by(|(_, line), (_, next_line)| line == next_line) {
        let (_, line) = reasons[0];
        let faces = listed(reasons.iter().map(|(face, _)| face), "and");
        text += &format!("\n{faces} by line {line}");
        if let Some(rule) = keep_file.get(line - 1) {
            text += &format!(": {rule}");
        }
    }
    text
}

fn verdict(rules: &Rules, trace: &Trace) -> String {
    let score = if trace.score == Score::Bust { "Bust, score" } else { "Score" };
    let outcome = match trace.target {
        None => "",
        Some(target) if target == trace.score => ": a tie",
        Some(target) if rules.beats(trace.score, target) => ": beats the target",
        Some(_) => ": short of the target",
    };
    format!("{score} {}{outcome}.", rules.to_number(trace.score))
}

fn frame(rules: &Rules, trace: &Trace, drawn_member: Option<&Player>) -> Frame {
    Columns::of(&trace.rolls)
        .text("roll", |roll| roll.throw.to_string())
        .text("keep", |roll| roll.keep.to_string())
        .text("lines", line_numbers)
        .whole("target", |_| trace.target.map(|target| score_number(rules, target)))
        .whole("score", |_| score_number(rules, trace.score))
        .number("draw", |roll| roll.draw)
        .number("weight", weight_of_keep)
        .text("member", |_| drawn_member.map_or("", Player::label).to_owned())
        .named("rolls")
}

fn line_numbers(roll: &TracedRoll) -> String {
    let numbers: Vec<String> = roll.reasons.iter().map(|(_, line)| line.to_string()).collect();
    numbers.join(" ")
}

fn weight_of_keep(roll: &TracedRoll) -> Option<f64> {
    let (_, weight) = roll.choices.iter().find(|(keep, _)| *keep == roll.keep)?;
    Some(*weight)
}
