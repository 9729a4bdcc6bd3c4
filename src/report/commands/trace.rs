//! One turn, shown roll by roll.

use super::phrases::{house_rules, name, number, spaced};
use crate::analysis::Player;
use crate::analysis::trace::{Trace, TracedRoll};
use crate::game::{Rank, Rules};
use crate::report::frame::Columns;
use crate::report::{Report, Screen};
use crate::words::{grouped, listed};

pub(crate) fn trace(player: &Player, rules: &Rules, trace: &Trace, turn: u64, seed: u64) -> Report {
    let lines = player.keep_file().map(|file| file.lines()).unwrap_or_default();
    let mut details = Screen::default();
    for (TracedRoll { throw, keep, held, reasons }, number) in trace.rolls.iter().zip(1..) {
        let mut text = format!("{throw}, keeps {}, and holds {}", spaced(*keep), spaced(*held));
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
        .named("rolls");

    let target = trace
        .target
        .map_or("no target".to_owned(), |target| format!("target {}", rules.score_at(target)));
    let heading = format!(
        "Turn {} of {} (seed {seed}), {target}.{}",
        grouped(turn),
        name(&player.label),
        house_rules(rules)
    );
    let score = if trace.score == Rank::BUST {
        format!("Bust, score {}", rules.number(Rank::BUST))
    } else {
        format!("Score {}", rules.number(trace.score))
    };
    let outcome = match trace.target.map(|target| trace.score.cmp(&target)) {
        None => "",
        Some(std::cmp::Ordering::Less) => ": short of the target",
        Some(std::cmp::Ordering::Equal) => ": a tie",
        Some(std::cmp::Ordering::Greater) => ": beats the target",
    };
    Report::new(heading, details, format!("{score}{outcome}."), vec![frame], Vec::new())
}
