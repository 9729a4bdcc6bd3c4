//! The report of `compare`.

use super::compare_charts;
use super::lead::Lead;
use super::phrases::{can_bust, house_rules, name, names, number, played};
use crate::analysis::compare::{Compared, Contest, Figure};
use crate::analysis::{Measure, Player};
use crate::game::{Rank, Rules};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::sim::compare::Targets;
use crate::words::counted;

pub(crate) fn compare(
    contest: &Contest,
    targets: &Targets<Player>,
    compared: &Compared,
    seed: u64,
) -> Report {
    let (rules, ties) = (&contest.game.rules, contest.game.ties);
    let tie =
        ["a tie loses", "a tie counts as half a win", "a tie wins"][usize::from(ties.halves())];
    let facing = match targets {
        Targets::None => "solo play".to_owned(),
        Targets::Fixed(target) => format!("against a target of {}; {tie}", rules.score_at(*target)),
        Targets::SetBy(opponent) => format!("rolling after {}; {tie}", name(&opponent.label)),
    };
    let heading =
        format!("{}, {facing}.{}", played(compared.turns, "turn", seed), house_rules(rules));
    let frames = frames(&contest.labels, rules, compared);
    let charts = compare_charts::charts(&frames, rules, compared, &facing);
    Report::new(
        heading,
        details(&contest.labels, rules, compared),
        verdict(&contest.labels, rules, compared),
        frames.into(),
        charts,
    )
}

fn frames(labels: &[String], rules: &Rules, compared: &Compared) -> [Frame; 4] {
    let summary = Columns::of(&compared.summaries)
        .text("strategy", |row| row.strategy.clone())
        .whole("turns", |row| row.turns as i64);
    let summary = Figure::ALL
        .into_iter()
        .fold(summary, |columns, figure| columns.measure(figure.name(), |row| figure.of(row)));
    let scores = Columns::of(&compared.scores)
        .text("strategy", |row| labels[row.player].clone())
        .whole("score", |row| number(rules, row.score))
        .flag("bust", |row| row.score == Rank::BUST)
        .frequency(compared.turns, |row| (row.count, Some(row.exact)));
    let targets = Columns::of(&compared.targets)
        .text("strategy", |row| labels[row.player].clone())
        .whole("target", |row| number(rules, row.target))
        .whole("count", |row| (compared.turns > 0).then_some(row.count as i64))
        .measure("win_share", |row| row.win_share)
        .measure("bust_rate", |row| row.bust_rate)
        .flag("target_is_bust", |row| row.target == Rank::BUST)
        .number("best_win_share", |row| row.ceiling);
    let from_first: Vec<_> = compared.differences.iter().filter(|row| row.baseline == 0).collect();
    let differences = Columns::of(&from_first)
        .text("strategy", |row| labels[row.player].clone())
        .text("baseline", |_| labels[0].clone())
        .text("measure", |row| row.figure.name().to_owned())
        .measure("difference", |row| row.measure);
    [
        summary.named("summary"),
        scores.named("scores"),
        targets.named("targets"),
        differences.named("differences"),
    ]
}

fn details(labels: &[String], rules: &Rules, compared: &Compared) -> Screen {
    let midnight = match rules.changes().is_empty() {
        true => "midnight".to_owned(),
        false => format!("scores {}", rules.number(rules.midnight())),
    };
    let shown = [true, can_bust(rules), true, compared.headline == Figure::WinShare];
    let columns =
        Figure::ALL.into_iter().zip(["mean score", "bust rate", &midnight, "win share"]).zip(shown);
    let (figures, names): (Vec<Figure>, Vec<&str>) =
        columns.filter(|(_, shown)| *shown).map(|(column, _)| column).unzip();
    let row = |label: &String, unit: fn(Unit) -> Unit, measure: &dyn Fn(Figure) -> Measure| {
        (
            label.clone(),
            figures
                .iter()
                .map(|&figure| (unit(Unit::of_figure(figure)), measure(figure)))
                .collect(),
        )
    };
    let mut screen = Screen::default();
    let summaries = compared
        .summaries
        .iter()
        .map(|summary| row(&summary.strategy, |unit| unit, &|figure| figure.of(summary)));
    screen.measures(&[&["strategy"], &names[..]].concat(), summaries);
    if labels.len() > 1 {
        let differences = (1..labels.len()).map(|player| {
            row(&labels[player], Unit::of_gaps, &|figure| compared.difference(player, 0, figure))
        });
        screen
            .measures(
                &[&[format!("minus {}", labels[0]).as_str()], &names[..]].concat(),
                differences,
            )
            .caption("Differences between rates are in percentage points.");
    }
    screen
}

fn verdict(labels: &[String], rules: &Rules, compared: &Compared) -> String {
    let (headline, names) = (compared.headline, names(labels));
    let of = |figure: Figure| {
        compared.summaries.iter().map(|summary| figure.of(summary)).collect::<Vec<_>>()
    };
    let (measures, unit, better_score) = (of(headline), Unit::of_figure(headline), rules.sign());
    let verb = if headline == Figure::Mean { "averages" } else { "wins" };
    let ceiling = format!("the ceiling, with best play, is {}", unit.show(compared.ceiling));
    if let [only] = measures[..] {
        let noun = if headline == Figure::Mean { "points" } else { "of rounds" };
        return format!(
            "{} {verb} {} {noun}; {ceiling}.",
            names[0],
            unit.show(only.value().unwrap_or(0.0))
        );
    }
    let sign = if headline == Figure::Mean { better_score } else { 1.0 };
    let lead = Lead::in_comparison(compared, headline, sign);
    let means = of(Figure::Mean);
    let given_up =
        better_score * means[lead.second].minus(means[lead.first]).truest().unwrap_or(0.0);
    let does = match headline {
        Figure::Mean => "has the best mean score".to_owned(),
        _ if given_up >= 0.005 => {
            format!("gives up {given_up:.2} points a turn and wins more rounds")
        }
        _ => "wins more rounds".to_owned(),
    };
    format!(
        "{}; {ceiling}.",
        lead.verdict(&names, &measures, unit, &does, &counted(compared.turns, "turn"))
    )
}
