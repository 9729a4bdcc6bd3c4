//! One turn, shown roll by roll.

use super::phrases::{counts, house_rules, name, number, spaced};
use crate::report::frame::Columns;
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::{grouped, listed};
use midnight_sim::Player;
use midnight_sim::{Rules, Score};
use midnight_sim::{Trace, TracedRoll};

pub(crate) fn trace(
    player: &Player,
    rules: &Rules,
    trace: &Trace,
    turn: u64,
    seed: u64,
) -> Report<'static> {
    let member = trace.member.map(|member| &player.members()[member]);
    let lines = member.map_or(player, |member| &member.0).lines();
    let mut details = Screen::default();
    if let Some((member, share)) = member {
        details.item(
            "Drawn:  ",
            &format!("{}, who plays {} of turns", name(member.label()), Unit::Percent.show(*share)),
        );
    }
    for (TracedRoll { throw, keep, held, reasons, choices, draw, .. }, number) in
        trace.rolls.iter().zip(1..)
    {
        let mut text = format!("{throw}, keeps {}, and holds {}", spaced(*keep), spaced(*held));
        if let Some(draw) = draw {
            let choices =
                choices.iter().map(|(keep, weight)| format!("{keep} ({:.1}%)", 100.0 * weight));
            text +=
                &format!("\ndrew {:.1} out of 100, among {}", 100.0 * draw, listed(choices, "and"));
        }
        for same_line in reasons.chunk_by(|a, b| a.1 == b.1) {
            let (faces, line) =
                (listed(same_line.iter().map(|(face, _)| face), "and"), same_line[0].1);
            text += &format!(
                "\n{faces} by line {line}{}",
                lines.get(line - 1).map(|rule| format!(": {rule}")).unwrap_or_default()
            );
        }
        details.item(&format!("Roll {number}: "), &text);
    }
    let frame = Columns::of(&trace.rolls)
        .text("roll", |roll| roll.throw.to_string())
        .text("keep", |roll| roll.keep.to_string())
        .text("lines", |roll| {
            roll.reasons.iter().map(|(_, line)| line.to_string()).collect::<Vec<_>>().join(" ")
        })
        .whole("target", |_| trace.target.map(|target| number(rules, target)))
        .whole("score", |_| number(rules, trace.score))
        .number("draw", |roll| roll.draw)
        .number("weight", |roll| {
            roll.choices.iter().find(|choice| choice.0 == roll.keep).map(|choice| choice.1)
        })
        .text("member", |_| member.map_or("", |member| member.0.label()).to_owned())
        .named("rolls");

    let target = trace.target.map_or("no target".to_owned(), |target| format!("target {target}"))
        + &counts(None, trace.cap);
    let heading = format!(
        "Turn {} of {} (seed {seed}), {target}.{}",
        grouped(turn),
        name(player.label()),
        house_rules(rules)
    );
    let bust = if trace.score == Score::Bust { "Bust, score" } else { "Score" };
    let score = format!("{bust} {}", rules.to_number(trace.score));
    let outcome = match trace.target {
        None => "",
        Some(target) if target == trace.score => ": a tie",
        Some(target) if rules.beats(trace.score, target) => ": beats the target",
        Some(_) => ": short of the target",
    };
    Report::new(heading, details, format!("{score}{outcome}."), frame)
}
