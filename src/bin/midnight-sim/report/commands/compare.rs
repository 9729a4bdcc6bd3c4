//! The report of `compare`.

use super::compare_charts;
use super::lead::Lead;
use super::phrases::{can_bust, house_rules, name, names, number, played, sign};
use crate::cli::Faced;
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::counted;
use midnight_sim::{Figure, Measure, Outcome, Rules, Score, Summary, Ties};

use super::compare_charts::{FIGURES, column, headline};

pub(crate) fn compare(rules: &Rules, faced: &Faced, summaries: &[Summary], seed: u64) -> Report {
    let tie = match rules.ties() {
        Some(Ties::Earlier) => "a tie loses",
        Some(Ties::Later) => "a tie wins",
        _ => "a tie counts as half a win",
    };
    let facing = match faced {
        Faced::Nothing => "solo play".to_owned(),
        Faced::Target(target) => format!("against a target of {target}; {tie}"),
        Faced::Opponent(opponent) => format!("rolling after {}; {tie}", name(opponent.label())),
    };
    let heading =
        format!("{}, {facing}.{}", played(summaries[0].turns, "turn", seed), house_rules(rules));
    let labels: Vec<String> = summaries.iter().map(|summary| summary.strategy.clone()).collect();
    let frames = frames(rules, summaries);
    let charts = compare_charts::charts(&frames, rules, summaries, &facing);
    Report::new(
        heading,
        details(&labels, rules, summaries),
        verdict(&labels, rules, summaries),
        frames.into(),
        charts,
    )
}

fn frames(rules: &Rules, summaries: &[Summary]) -> [Frame; 4] {
    let turns = summaries[0].turns;
    let summary = Columns::of(summaries)
        .text("strategy", |row| row.strategy.clone())
        .whole("turns", |row| row.turns as i64);
    let summary = FIGURES
        .into_iter()
        .fold(summary, |columns, figure| columns.measure(column(figure), |row| row.figure(figure)));
    let total = |summary: &Summary, wanted: &dyn Fn(&Outcome) -> bool| {
        let outcomes = summary.outcomes.iter().filter(|outcome| wanted(outcome));
        outcomes.fold((0, 0.0), |(count, chance), outcome| {
            (count + outcome.count, chance + outcome.chance)
        })
    };
    let first = &summaries[0].outcomes;
    let scores = || first.iter().take_while(|outcome| outcome.target == first[0].target);
    let scores: Vec<_> = summaries
        .iter()
        .flat_map(|row| scores().map(move |outcome| (row, outcome.score)))
        .collect();
    let scores = Columns::of(&scores)
        .text("strategy", |(row, _)| row.strategy.clone())
        .whole("score", |&(_, score)| number(rules, score))
        .flag("bust", |&(_, score)| score == Score::Bust)
        .frequency(turns, |&(row, score)| {
            let (count, chance) = total(row, &|outcome| outcome.score == score);
            (count, Some(chance))
        });
    let targets: Vec<_> = summaries
        .iter()
        .flat_map(|row| row.targets.iter().map(move |target| (row, target)))
        .collect();
    let targets = Columns::of(&targets)
        .text("strategy", |(row, _)| row.strategy.clone())
        .whole("target", |(_, own)| number(rules, own.target))
        .whole("count", |(row, own)| {
            (turns > 0).then(|| total(row, &|outcome| outcome.target == Some(own.target)).0 as i64)
        })
        .measure("win_share", |(_, own)| own.win_share)
        .measure("bust_rate", |(_, own)| own.bust_rate)
        .flag("target_is_bust", |(_, own)| own.target == Score::Bust)
        .number("best_win_share", |(_, own)| own.best_play);
    let gaps = summaries[1..].iter().flat_map(|row| FIGURES.map(|figure| (row, figure)));
    let gaps: Vec<_> = gaps.filter(|&(row, figure)| row.figure(figure).exact.is_some()).collect();
    let differences = Columns::of(&gaps)
        .text("strategy", |(row, _)| row.strategy.clone())
        .text("baseline", |_| summaries[0].strategy.clone())
        .text("measure", |&(_, figure)| column(figure).to_owned())
        .measure("difference", |&(row, figure)| row.minus(0, figure));
    [
        summary.named("summary"),
        scores.named("scores"),
        targets.named("targets"),
        differences.named("differences"),
    ]
}

fn details(labels: &[String], rules: &Rules, summaries: &[Summary]) -> Screen {
    let midnight = match rules.changes().is_empty() {
        true => "midnight".to_owned(),
        false => format!("scores {}", rules.best_score()),
    };
    let shown = [true, can_bust(rules), true, headline(summaries) == Figure::WinShare];
    let columns =
        FIGURES.into_iter().zip(["mean score", "bust rate", &midnight, "win share"]).zip(shown);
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
    let rows = summaries
        .iter()
        .map(|summary| row(&summary.strategy, |unit| unit, &|figure| summary.figure(figure)));
    screen.measures(&[&["strategy"], &names[..]].concat(), rows);
    if labels.len() > 1 {
        let differences = (1..labels.len()).map(|player| {
            row(&labels[player], Unit::of_gaps, &|figure| summaries[player].minus(0, figure))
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

fn verdict(labels: &[String], rules: &Rules, summaries: &[Summary]) -> String {
    let (headline, names) = (headline(summaries), names(labels));
    let of =
        |figure: Figure| summaries.iter().map(|summary| summary.figure(figure)).collect::<Vec<_>>();
    let (measures, unit, better_score) = (of(headline), Unit::of_figure(headline), sign(rules));
    let verb = if headline == Figure::Mean { "averages" } else { "wins" };
    let ceiling = format!("the ceiling, with best play, is {}", unit.show(summaries[0].best_play));
    if let [only] = measures[..] {
        let noun = if headline == Figure::Mean { "points" } else { "of rounds" };
        return format!(
            "{} {verb} {} {noun}; {ceiling}.",
            names[0],
            unit.show(only.value().unwrap_or(0.0))
        );
    }
    let sign = if headline == Figure::Mean { better_score } else { 1.0 };
    let lead = Lead::in_comparison(summaries, headline, sign);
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
        lead.verdict(&names, &measures, unit, &does, &counted(summaries[0].turns, "turn"))
    )
}
