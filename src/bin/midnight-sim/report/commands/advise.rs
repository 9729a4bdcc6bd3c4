//! The report of `advise`.

use super::phrases::{advised, can_bust, counts, goal_name, house_rules, name, spaced};
use crate::report::frame::Columns;
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::counted;
use midnight_sim::{Advice, Dice, Goal, Player, Position, Table};

/// How the game stands when the roll is made.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    /// `tied` seats hold the position's target, if it has one.
    Round { tied: usize },
    /// The points that the player and the opponent have.
    Race { totals: [u32; 2] },
}

/// A chance this near to 1 differs from it only by rounding.
const CERTAIN: f64 = 1e-13;

pub(crate) fn advise(
    table: &Table,
    position: &Position<'_>,
    standing: Standing,
    keeps: &[Advice],
    played: Option<(&Player, &[(Dice, f64)])>,
) -> Report<'static> {
    let weight = |advice: &Advice| {
        Some(played?.1.iter().find(|choice| choice.0 == advice.keep).map_or(0.0, |choice| choice.1))
    };
    let (unit, goal, rules) = (Unit::of_goal(table.goal), value_name(table), position.rules());
    let frame = Columns::of(keeps)
        .text("keep", |advice| advice.keep.to_string())
        .number("value", |advice| advice.value)
        .number("loss", |advice| advice.loss)
        .number("mean", |advice| advice.mean)
        .number("bust_rate", |advice| advice.bust_rate);
    let frame =
        if played.is_some() { frame.number("weight", weight) } else { frame }.named("keeps");

    let (kept, counts) = (
        spaced(position.kept()),
        counts(position.roll_number().filter(|_| rules.counts_rolls()), position.cap()),
    );
    let stands = match (standing, position.target()) {
        (Standing::Race { totals: [mine, theirs] }, _) => format!(" at {mine} points to {theirs},"),
        (Standing::Round { tied: 1 }, Some(target)) => format!(" with {target} to beat,"),
        (Standing::Round { tied }, Some(target)) => format!(" with {tied} seats tied on {target},"),
        (Standing::Round { .. }, None) => String::new(),
    };
    let heading = format!(
        "Rolled {}{counts}, with {kept} kept. Playing for {goal}{stands} {table}.{}",
        spaced(position.roll()),
        house_rules(rules)
    );

    let shown = [true, true, true, table.goal != Goal::Score, can_bust(rules), played.is_some()];
    let row = |advice: &Advice| {
        let figures = [
            unit.show(advice.value),
            unit.show_gap(advice.loss),
            Unit::Points.show(advice.mean),
            Unit::Percent.show(advice.bust_rate),
            weight(advice)
                .filter(|&weight| weight > 0.0)
                .map_or(String::new(), |weight| Unit::Percent.show(weight)),
        ];
        only([spaced(advice.keep)].into_iter().chain(figures), shown)
    };
    let hopeless = |advice: &&Advice| unit == Unit::Percent && advice.value == 0.0;
    let unplayed = keeps.iter().rev().take_while(|advice| weight(advice).unwrap_or(0.0) == 0.0);
    let folded = if hopeless(&&keeps[0]) { 0 } else { unplayed.filter(hopeless).count() };
    let listed = &keeps[..keeps.len() - if folded > 1 { folded } else { 0 }];
    let mut details = Screen::default();
    details.table(
        &only(["keep", goal, "loss", "mean", "bust rate", "played"], shown),
        listed.iter().map(row).collect(),
        1,
    );
    if unit == Unit::Percent {
        details.caption("Loss is in percentage points.");
    }
    if listed.len() < keeps.len() {
        details.caption(&format!("The other {folded} keeps have no chance."));
    }
    let mut verdict = verdict(table, position, keeps);
    if let Some((player, choices)) = played {
        let loss: f64 = keeps.iter().filter_map(|advice| Some(weight(advice)? * advice.loss)).sum();
        let often = if choices.len() > 1 {
            format!(" {} of the time", Unit::Percent.show(choices[0].1))
        } else {
            String::new()
        };
        let cost = if loss > 0.0 {
            format!("gives up {} here", unit.say_gap(loss))
        } else {
            "gives up nothing here".to_owned()
        };
        verdict += &format!(
            " {} keeps {}{often}, and {cost}.",
            name(player.label()),
            spaced(choices[0].0)
        );
    }
    let report = Report::new(heading, details, verdict, frame);
    Report { answers_first: true, ..report }
}

fn value_name(table: &Table) -> &'static str {
    if table.race { goal_name(table) } else { advised(table.goal, &table.rules) }
}

fn verdict(table: &Table, position: &Position<'_>, keeps: &[Advice]) -> String {
    let (unit, goal, best) = (Unit::of_goal(table.goal), value_name(table), keeps[0]);
    if keeps.iter().all(|advice| advice.bust_rate > 1.0 - CERTAIN) {
        return "This hand is already bust: no keep can qualify, so keep anything.".to_owned();
    }
    let rest = match position.roll().len() - best.keep.len() {
        0 => "and stop".to_owned(),
        dice => format!("and roll {}", counted(dice as u64, "die")),
    };
    let action = format!("Keep {} {rest}", spaced(best.keep));
    let wins = |advice: &Advice| advice.value > 1.0 - CERTAIN;
    let banks = keeps.iter().any(|advice| advice.keep == position.roll() && wins(advice));
    let won = if table.rules.loser_pays() && !table.race { "safe" } else { "won" };
    let margin = match keeps.get(1) {
        _ if table.goal == Goal::Win && banks && best.keep == position.roll() => {
            return format!("{action}: this hand is already {won}.");
        }
        _ if table.goal == Goal::Win && banks => {
            return format!(
                "This hand is already {won}: keep everything. {action} wins too, with a better mean score."
            );
        }
        _ if table.goal == Goal::Win && best.value == 0.0 => {
            return format!("This hand is already lost. {action} for the best mean score.");
        }
        None => "; there is no other choice".to_owned(),
        Some(next) if next.loss == 0.0 => {
            format!("; {} is as good for that, but no better for the mean score", spaced(next.keep))
        }
        Some(next) => {
            format!(", {} better than keeping {}", unit.say_gap(next.loss), spaced(next.keep))
        }
    };
    format!("{action}: {goal} {}{margin}.", unit.show(best.value))
}

fn only<T>(cells: impl IntoIterator<Item = T>, shown: [bool; 6]) -> Vec<T> {
    cells.into_iter().zip(shown).filter_map(|(cell, shown)| shown.then_some(cell)).collect()
}
