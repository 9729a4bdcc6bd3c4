//! The charts of `compare`, drawn from its frames.

use super::lead::Lead;
use super::phrases::{basis, can_bust, house_rules, name, names, score_axis, sign};
use super::shared_charts::points;
use crate::report::chart::{Bar, Bars, Chart, Ink, Look, Plot, Plots, Point, Series};
use crate::report::frame::Frame;
use crate::report::unit::Unit;
use midnight_sim::Rules;
use midnight_sim::{Figure, Measure, Summary};
use std::cmp::Ordering;

/// A target met less often than this is drawn from the exact odds, since its rates are noise.
const FEWEST_TURNS: f64 = 1000.0;

pub(super) const FIGURES: [Figure; 4] =
    [Figure::Mean, Figure::BustRate, Figure::MidnightRate, Figure::WinShare];

pub(super) fn column(figure: Figure) -> &'static str {
    ["mean", "bust_rate", "midnight_rate", "win_share"][figure as usize]
}

/// The figure that decides which strategy is better.
pub(super) fn headline(summaries: &[Summary]) -> Figure {
    if summaries[0].targets.is_empty() { Figure::Mean } else { Figure::WinShare }
}

struct Charts<'a> {
    rules: &'a Rules,
    compared: &'a [Summary],
    labels: Vec<String>,
    /// How the figures came about, to end each subtitle.
    source: String,
}

pub(super) fn charts(
    [summary, scores, targets, _]: &[Frame; 4],
    rules: &Rules,
    compared: &[Summary],
    facing: &str,
) -> Vec<Chart> {
    let source = format!("{}, {facing}.{}", basis(compared[0].turns, "turn"), house_rules(rules));
    let charts = Charts { rules, compared, labels: summary.texts("strategy"), source };
    let by_target = match compared[0].targets.len() {
        0 => None,
        1 => Some(charts.one_target(summary)),
        _ => Some(charts.by_target(summary, targets)),
    };
    by_target
        .into_iter()
        .chain([
            charts.distribution(summary, scores),
            charts.rate(summary),
            charts.at_least(scores),
        ])
        .collect()
}

impl Charts<'_> {
    fn name(&self, label: &str) -> String {
        let index = self.labels.iter().position(|known| known == label);
        names(&self.labels).swap_remove(index.unwrap_or(0))
    }

    /// One series a strategy, from a frame with a stretch of rows for each.
    fn series(&self, frame: &Frame, [x, bust]: [&str; 2], ys: &[Option<f64>]) -> Vec<Series> {
        let (xs, busts, rows) = (frame.numbers(x), frame.flags(bust), ys.len() / self.labels.len());
        let series = |(index, label): (usize, &String)| {
            let own = index * rows..(index + 1) * rows;
            Series {
                label: label.clone(),
                ink: Ink::Strategy(index),
                points: points(&xs[own.clone()], &busts[own.clone()], ys[own].to_vec()),
            }
        };
        self.labels.iter().enumerate().map(series).collect()
    }

    /// Says who leads in a figure, as in `chase busts least: 4.33% against 14.81% for greedy`.
    fn title(
        &self,
        summary: &Frame,
        figure: Figure,
        sign: f64,
        [leads, measure]: [&str; 2],
    ) -> String {
        let (measures, unit) = (summary.measures(column(figure)), Unit::of_figure(figure));
        let show = |index: usize| unit.show(measures[index].value().unwrap_or(0.0));
        if measures.len() == 1 {
            return format!("{} has a {measure} of {}", name(&self.labels[0]), show(0));
        }
        let Lead { first, second, gap } = Lead::in_comparison(self.compared, figure, sign);
        let [leader, next] = [first, second].map(|index| self.name(&self.labels[index]));
        match gap {
            Some(Ordering::Less | Ordering::Greater) => {
                format!("{leader} {leads}: {} against {} for {next}", show(first), show(second))
            }
            Some(Ordering::Equal) => {
                format!("{leader} and {next} are level for the best {measure}")
            }
            None => format!("This run cannot separate {leader} and {next} on {measure}"),
        }
    }

    fn distribution(&self, summary: &Frame, scores: &Frame) -> Chart {
        let sign = sign(self.rules);
        let title =
            self.title(summary, Figure::Mean, sign, ["has the best mean score", "mean score"]);
        let series = self.series(scores, ["score", "bust"], &scores.shares());
        let plot = Plot {
            x_label: score_axis(self.rules, "Score"),
            y_label: "Share of turns".into(),
            unit: Unit::Percent,
            look: Look::Columns,
            series,
        };
        Chart::new(
            "scores",
            title,
            format!("How turns end, from {}", self.source),
            Plots::from(plot),
        )
    }

    /// The bust rate, or where nobody can bust the rate of the best score.
    fn rate(&self, summary: &Frame) -> Chart {
        let best = self.rules.best_score();
        let (figure, title, event) = if can_bust(self.rules) {
            let title = self.title(summary, Figure::BustRate, -1.0, ["busts least", "bust rate"]);
            (Figure::BustRate, title, "bust".to_owned())
        } else {
            let [leads, chance] =
                [format!("scores {best} most often"), format!("chance of scoring {best}")];
            let title = self.title(summary, Figure::MidnightRate, 1.0, [&leads, &chance]);
            (Figure::MidnightRate, title, format!("score {best}"))
        };
        let measures = summary.measures(column(figure));
        self.bars(column(figure), title, format!("Share of turns that {event}"), &measures, None)
    }

    fn one_target(&self, summary: &Frame) -> Chart {
        let shares = summary.measures("win_share");
        let title = self.title(summary, Figure::WinShare, 1.0, ["wins most", "win share"]);
        self.bars(
            "by_target",
            title,
            "Win share".into(),
            &shares,
            Some((self.compared[0].best_play, "best play")),
        )
    }

    fn bars(
        &self,
        name: &'static str,
        title: String,
        axis_label: String,
        measures: &[Measure],
        yardstick: Option<(f64, &'static str)>,
    ) -> Chart {
        let bar = |(index, &figure): (usize, &Measure)| Bar {
            label: self.labels[index].clone(),
            ink: Ink::Strategy(index),
            figure,
        };
        let bars = Bars {
            axis_label,
            unit: Unit::Percent,
            rows: measures.iter().enumerate().map(bar).collect(),
            yardstick,
        };
        let whiskers = if measures[0].simulated.is_some() {
            "Whiskers are 95% intervals, from"
        } else {
            "From"
        };
        Chart::new(name, title, format!("{whiskers} {}", self.source), bars)
    }

    fn at_least(&self, scores: &Frame) -> Chart {
        // Each strategy's rows run from its worst score to its best.
        let mut chances = scores.shares();
        let rows = chances.len() / self.labels.len();
        for own in chances.chunks_mut(rows) {
            (1..rows)
                .rev()
                .for_each(|row| own[row - 1] = own[row - 1].zip(own[row]).map(|(a, b)| a + b));
        }
        let mut series = self.series(scores, ["score", "bust"], &chances);
        series.iter_mut().for_each(|series| series.points.retain(|point| point.x.is_some()));
        let or_better = if self.rules.low_wins() { "or less" } else { "or more" };
        let spread = |place: &usize| {
            let chances = series.iter().map(|series| series.points[*place].y);
            let (least, most) =
                chances.fold((1.0, 0.0), |(least, most), y| (y.min(least), y.max(most)));
            if series.len() == 1 { -(most - 0.5f64).abs() } else { most - least }
        };
        let place =
            (0..series[0].points.len()).max_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
        let mut order: Vec<(&Series, Point)> =
            series.iter().map(|series| (series, series.points[place])).collect();
        order.sort_by(|a, b| b.1.y.total_cmp(&a.1.y));
        let ((top, high), (bottom, low)) = (order[0], order[order.len() - 1]);
        let [high_text, low_text] = [high, low].map(|point| Unit::Percent.show(point.y));
        let rival = if high_text == low_text {
            String::new()
        } else {
            format!(", and {} in {low_text}", self.name(&bottom.label))
        };
        let title = format!(
            "{} scores {} {or_better} in {high_text} of turns{rival}",
            self.name(&top.label),
            high.x.unwrap_or(0)
        );
        let y_label = format!("Chance of this score {or_better}");
        let plot = Plot {
            x_label: score_axis(self.rules, "Score"),
            y_label,
            unit: Unit::Percent,
            look: Look::Lines,
            series,
        };
        Chart::new(
            "at_least",
            title,
            format!("The chance of reaching each score, from {}", self.source),
            Plots::from(plot),
        )
    }

    fn by_target(&self, summary: &Frame, targets: &Frame) -> Chart {
        let (counts, axis) = (targets.numbers("count"), ["target", "target_is_bust"]);
        let is_rare = |count: &Option<f64>| count.is_some_and(|count| count < FEWEST_TURNS);
        let panel = |column: &str, y_label: &str| {
            let rate = |(measure, count): (Measure, _)| {
                if is_rare(count) { measure.exact } else { measure.value() }
            };
            let rates: Vec<Option<f64>> =
                targets.measures(column).into_iter().zip(&counts).map(rate).collect();
            let x_label = score_axis(self.rules, "Target");

            Plot {
                x_label,
                y_label: y_label.into(),
                unit: Unit::Percent,
                look: Look::Lines,
                series: self.series(targets, axis, &rates),
            }
        };
        let mut wins = panel("win_share", "Win share");
        let best = self.series(targets, axis, &targets.numbers("best_win_share")).swap_remove(0);
        wins.series.push(Series {
            label: format!(
                "best play ({} overall)",
                Unit::Percent.show(self.compared[0].best_play)
            ),
            ink: Ink::Yardstick,
            ..best
        });
        let panels = [wins]
            .into_iter()
            .chain(can_bust(self.rules).then(|| panel("bust_rate", "Bust rate")))
            .collect();
        let title = self.title(summary, Figure::WinShare, 1.0, ["wins most", "win share"]);
        let rare = if counts.iter().any(is_rare) {
            " Targets that came up fewer than 1,000 times are drawn from the exact odds."
        } else {
            ""
        };
        Chart::new(
            "by_target",
            title,
            format!("By the score to beat, from {}{rare}", self.source),
            Plots { panels, across: 1 },
        )
    }
}
