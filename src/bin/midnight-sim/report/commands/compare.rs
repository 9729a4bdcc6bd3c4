//! The report of `compare`.

use midnight_sim::{Figure, Measure, Player, Rules, Score, Summary, Ties};

use super::compare_charts::Charts;
use super::compare_tables::{self, Derived, FIGURES, headline};
use super::lead::Lead;
use super::phrases::{basis, can_bust, house_rules, labels, matchup, name, names, played, sign};
use super::sweeps::{Field, Results};
use crate::report::grid::{Grid, Shown};
use crate::report::unit::Unit;
use crate::report::{Figures, Report, Screen};
use crate::words::counted;

/// Where a comparison's targets come from.
pub(crate) enum Targets {
    /// There are none.
    Solo,
    Fixed(Score),
    /// The score of this opponent, who rolls first.
    SetBy(Player),
}

pub(crate) fn compare<'a>(
    rules: &'a Rules,
    targets: &Targets,
    field: &'a Field,
    summaries: &'a [Summary],
    seed: u64,
) -> Report<'a> {
    let tie = match rules.ties() {
        Some(Ties::Earlier) => "a tie loses",
        Some(Ties::Later) => "a tie wins",
        _ => "a tie counts as half a win",
    };
    let facing = match targets {
        Targets::Solo => "solo play".to_owned(),
        Targets::Fixed(target) => format!("against a target of {target}; {tie}"),
        Targets::SetBy(opponent) => format!("rolling after {}; {tie}", name(opponent.label())),
    };
    let heading =
        format!("{}, {facing}.{}", played(summaries[0].turns, "turn", seed), house_rules(rules));
    let players = &field.players;
    let (labels, summary) = (labels(players), compare_tables::summary(field, summaries));
    let source = format!("{}, {facing}.{}", basis(summaries[0].turns, "turn"), house_rules(rules));
    let report = Report::new(
        heading,
        details(&labels, rules, summaries),
        verdict(&labels, rules, summaries),
        summary,
    );
    report.with_page(matchup(players, "strategy"), move |summary| {
        let derived = Derived::new(rules, summaries);
        let figure = headline(summaries);
        let swept = field.charts(&Results {
            measures: summary.measures(compare_tables::column(figure)),
            name: if figure == Figure::Mean { "mean score" } else { "win share" },
            unit: Unit::of_figure(figure),
            less_is_better: figure == Figure::Mean && rules.low_wins(),
            source: &source,
        });
        let mut charts = Charts::new(rules, players, summaries, &source).all(summary, &derived);
        charts.splice(0..0, swept);
        Figures { frames: derived.tables(summaries), charts, grids: grids(&derived) }
    })
}

fn grids(derived: &Derived) -> Vec<(&'static str, Grid)> {
    let (strategy, rate) = (("strategy", "strategy", Shown::Text), Shown::Figure(Unit::Percent));
    let targets = [
        strategy,
        ("target", "target", Shown::Score("bust")),
        ("win share", "win_share", rate),
        ("best play", "best_win_share", rate),
        ("bust rate", "bust_rate", rate),
        ("comes up", "share", rate),
    ];
    let scores = [
        strategy,
        ("score", "score", Shown::Score("bust")),
        ("share", "share", rate),
        ("turns", "count", Shown::Count),
    ];
    vec![
        ("By target", Grid::of(&derived.targets, &targets)),
        ("Scores", Grid::of(&derived.scores, &scores)),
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
    let lead = figures.iter().position(|&figure| figure == headline(summaries)).unwrap_or(0);
    let rows = summaries
        .iter()
        .map(|summary| row(&summary.strategy, |unit| unit, &|figure| summary.figure(figure)));
    screen.measures(&[&["strategy"], &names[..]].concat(), lead, rows);
    if labels.len() > 1 {
        let differences = (1..labels.len()).map(|player| {
            row(&labels[player], Unit::of_gaps, &|figure| summaries[player].minus(0, figure))
        });
        screen
            .measures(
                &[&[format!("minus {}", labels[0]).as_str()], &names[..]].concat(),
                lead,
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
