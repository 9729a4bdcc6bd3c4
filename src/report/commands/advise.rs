//! The report of `advise`.

use super::phrases::{can_bust, goal_name, house_rules, spaced};
use crate::analysis::advise::{Advice, Standing};
use crate::analysis::{Goal, Table};
use crate::game::Position;
use crate::report::frame::Columns;
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::counted;

pub(crate) fn advise(
    table: &Table,
    position: &Position<'_>,
    standing: Standing,
    keeps: &[Advice],
) -> Report {
    let (unit, goal, rules) = (Unit::of_goal(table.goal), goal_name(table), position.rules());
    let frame = Columns::of(keeps)
        .text("keep", |advice| advice.keep.to_string())
        .number("value", |advice| advice.value)
        .number("loss", |advice| advice.loss)
        .number("mean", |advice| advice.mean)
        .number("bust_rate", |advice| advice.bust_rate)
        .named("keeps");

    let kept =
        if position.kept().is_empty() { "nothing".to_owned() } else { spaced(position.kept()) };
    let stands = match (standing, position.target()) {
        (Standing::Race { totals: [mine, theirs] }, _) => format!(" at {mine} points to {theirs},"),
        (Standing::Round { tied: 1 }, Some(target)) => format!(" with {target} to beat,"),
        (Standing::Round { tied }, Some(target)) => format!(" with {tied} seats tied on {target},"),
        (Standing::Round { .. }, None) => String::new(),
    };
    let heading = format!(
        "Rolled {}, with {kept} kept. Playing for {goal}{stands} {table}.{}",
        spaced(position.roll()),
        house_rules(rules)
    );

    let shown = [true, true, true, table.goal != Goal::Score, can_bust(rules)];
    let row = |advice: &Advice| {
        let figures = [
            unit.show(advice.value),
            unit.show_gap(advice.loss),
            Unit::Points.show(advice.mean),
            Unit::Percent.show(advice.bust_rate),
        ];
        only([spaced(advice.keep)].into_iter().chain(figures), shown)
    };
    let mut details = Screen::default();
    details.table(
        &only(["keep", goal, "loss", "mean", "bust rate"], shown),
        keeps.iter().map(row).collect(),
        1,
    );

    let best = keeps[0];
    let rest = match position.roll().len() - best.keep.len() {
        0 => "and stop".to_owned(),
        dice => format!("and roll {}", counted(dice as u64, "die")),
    };
    let margin = match keeps.get(1) {
        None => "; there is no other choice".to_owned(),
        Some(next) if next.loss == 0.0 => {
            format!("; {} is as good for that, but no better for the mean score", spaced(next.keep))
        }
        Some(next) => format!(
            ", which is {} better than keeping {}",
            unit.show_gap(next.loss),
            spaced(next.keep)
        ),
    };
    let verdict =
        format!("Keep {} {rest}: {goal} {}{margin}.", spaced(best.keep), unit.show(best.value));
    Report::new(heading, details, verdict, vec![frame], Vec::new())
}

fn only<T>(cells: impl IntoIterator<Item = T>, shown: [bool; 5]) -> Vec<T> {
    cells.into_iter().zip(shown).filter_map(|(cell, shown)| shown.then_some(cell)).collect()
}
