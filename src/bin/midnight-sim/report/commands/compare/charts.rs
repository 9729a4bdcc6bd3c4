//! The charts of `compare`. Each title speaks of the leader in the headline measure first.

use std::cmp::Ordering;

use midnight_sim::Figure;

use super::compared::{Compared, most_telling};
use super::frames::{Outcomes, column};
use super::target_chart::target_chart;
use super::untangle;
use crate::report::chart::{Bars, Chart, Look, Picture, Plot, Point};
use crate::report::commands::common::pictures::{Window, bar, one_panel, points};
use crate::report::commands::common::scores::{can_bust, or_better, score_axis};
use crate::report::commands::common::sweep_charts::{SweptFigure, sweep_charts};
use crate::report::frame::Frame;
use crate::report::unit::Unit;

pub fn all(compared: &Compared<'_>, summary: &Frame, outcomes: &Outcomes) -> Vec<Chart> {
    let headline = &compared.headline;
    let swept = SweptFigure {
        measures: &summary.measures(column(headline.figure)),
        name: headline.name,
        unit: headline.unit,
        better: headline.better,
        source: &compared.source,
    };
    let mut charts = sweep_charts(compared.field, &swept);
    charts.push(headline_chart(compared, summary));
    match compared.summaries[0].targets.len() {
        0 => {}
        1 => charts.push(Chart { name: "by_target", ..headline_chart(compared, summary) }),
        _ => charts.push(target_chart(compared, &outcomes.targets)),
    }
    let scores_by_player = outcomes.scores.parts("player");
    charts.push(score_chart(compared, &outcomes.scores, &scores_by_player));
    charts.push(rate_chart(compared, summary));
    charts.push(at_least_chart(compared, &scores_by_player));
    charts
}

fn headline_chart(compared: &Compared<'_>, summary: &Frame) -> Chart {
    let headline = &compared.headline;
    let axis_label = if compared.is_solo() {
        score_axis(compared.rules, "Mean score")
    } else {
        "Win share".to_owned()
    };
    let best = compared.summaries[0].best_play;
    let mut bars = bars(compared, summary, headline.figure, axis_label);
    bars.yardstick = Some((best, format!("best play {}", headline.unit.show(best))));
    bar_chart(compared, headline.figure, headline_title(compared), bars)
}

fn headline_title(compared: &Compared<'_>) -> String {
    let figure = compared.headline.figure;
    let measure = compared.headline.name;
    let Some(lead) = compared.lead else {
        return format!("{} has a {measure} of {}", compared.names[0], compared.shown(0, figure));
    };
    let leader = &compared.names[lead.first];
    let next = &compared.names[lead.second];
    match lead.gap {
        None => format!("This run cannot separate {leader} and {next} on {measure}"),
        Some(Ordering::Equal) => format!("{leader} and {next} are level for the best {measure}"),
        Some(_) => {
            let leads = if compared.is_solo() { "has the best mean score" } else { "wins most" };
            let [ahead, behind] = compared
                .headline
                .unit
                .in_a_title()
                .show_pair(compared.value(lead.first, figure), compared.value(lead.second, figure));
            format!("{leader} {leads}: {ahead} against {behind} for {next}")
        }
    }
}

/// The bust rate, or where nobody can bust the rate of the best score.
fn rate_chart(compared: &Compared<'_>, summary: &Frame) -> Chart {
    let chart_of = |figure: Figure, one_does: &str, turns_do: &str| {
        let title = compared.of_the_leaders(
            |player| format!("{one_does} in {} of turns", compared.shown(player, figure)),
            |player| format!("in {}", compared.shown(player, figure)),
        );
        let bars = bars(compared, summary, figure, format!("Share of turns that {turns_do}"));
        bar_chart(compared, figure, title, bars)
    };
    if can_bust(compared.rules) {
        return chart_of(Figure::BustRate, "busts", "bust");
    }
    let best = compared.rules.best_score();
    chart_of(Figure::MidnightRate, &format!("scores {best}"), &format!("score {best}"))
}

fn bars(compared: &Compared<'_>, summary: &Frame, figure: Figure, axis_label: String) -> Bars {
    let inks = compared.inks();
    let mut rows = Vec::new();
    for (player, measure) in summary.measures(column(figure)).into_iter().enumerate() {
        rows.push(bar(&compared.labels[player], inks[player], measure));
    }
    Bars { axis_label, unit: Unit::of_figure(figure), rows, yardstick: None }
}

fn bar_chart(compared: &Compared<'_>, figure: Figure, title: String, bars: Bars) -> Chart {
    let from = if compared.sample.is_empty() { "From" } else { "With 95% intervals, from" };
    let subtitle = format!("{from} {}", compared.source);
    Chart { name: column(figure), title, subtitle, picture: Picture::Bars(bars) }
}

fn score_chart(compared: &Compared<'_>, scores: &Frame, by_player: &[Frame]) -> Chart {
    let window = Window::without_rare_ends(scores, "score");
    let series = compared.series(|player| window.points(&by_player[player], "score", "drawn"));
    let mut means = Vec::new();
    for player in untangle::featured(compared) {
        means.push((compared.value(player, Figure::Mean), series[player].ink));
    }
    Chart {
        name: "scores",
        title: compared.of_the_leaders(
            |player| format!("averages {} points", compared.shown(player, Figure::Mean)),
            |player| compared.shown(player, Figure::Mean),
        ),
        subtitle: format!(
            "How turns end, without the rarest scores. Triangles mark the means. From {}{}",
            compared.source,
            untangle::note(compared)
        ),
        picture: one_panel(Plot {
            x_label: score_axis(compared.rules, "Score"),
            y_label: "Share of turns".into(),
            look: Look::Columns,
            posts: means,
            ..untangle::plot(compared, series)
        }),
    }
}

/// The title names the score at which the leader gains most, or else the one nearest the median.
fn at_least_chart(compared: &Compared<'_>, by_player: &[Frame]) -> Chart {
    let series = compared.series(|player| chances_of_reaching(&by_player[player]));
    let chance = |player: usize, place: usize| series[player].points[place].y;
    let place = most_telling(series[0].points.len(), |place| match compared.lead {
        Some(lead) => chance(lead.first, place) - chance(lead.second, place),
        None => -(chance(0, place) - 0.5).abs(),
    });
    let score = series[0].points[place].x.unwrap_or(0.0);
    let or_better = or_better(compared.rules);
    let share = |player| Unit::Percent.show(chance(player, place));
    let title = compared.of_the_leaders(
        |player| format!("scores {score} {or_better} in {} of turns", share(player)),
        |player| format!("in {}", share(player)),
    );
    Chart {
        name: "at_least",
        title,
        subtitle: format!(
            "The chance of reaching each score, from {}{}",
            compared.source,
            untangle::note(compared)
        ),
        picture: one_panel(Plot {
            x_label: score_axis(compared.rules, "Score"),
            y_label: format!("Chance of this score {or_better}"),
            reaches: vec![0.0],
            ..untangle::plot(compared, series)
        }),
    }
}

/// One player's chance of each score or a better one. The rows run from the worst to the best.
fn chances_of_reaching(scores: &Frame) -> Vec<Point> {
    let scores = scores.clone().with("chance", scores.total_from_here("drawn"));
    let mut points = points(&scores, "score", "chance");
    points.retain(|point| point.x.is_some());
    points
}
