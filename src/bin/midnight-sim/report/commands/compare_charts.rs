//! The charts of `compare`. Each title speaks of the leader in the headline measure first.

use std::cmp::Ordering;

use midnight_sim::{Figure, Player, Rules, Summary};

use super::compare_tables::{Derived, column, headline};
use super::lead::Lead;
use super::phrases::{can_bust, labels, names, score_axis, sign};
use super::shared_charts::{among, not_rare, points};
use crate::report::chart::{
    Bar, Bars, Chart, Ink, Look, Mark, Picture, Plot, Plots, Point, Series, inks,
};
use crate::report::frame::Frame;
use crate::report::unit::Unit;

/// Targets rarer than this get no room.
const RARE_TARGET: f64 = 0.01;
/// If any target that is drawn came up less often, the exact odds are drawn in place of noise.
const FEWEST_TURNS: f64 = 1000.0;

pub(super) struct Charts<'a> {
    rules: &'a Rules,
    summaries: &'a [Summary],
    labels: Vec<String>,
    names: Vec<String>,
    inks: Vec<Ink>,
    /// Absent if there is only one strategy.
    lead: Option<Lead>,
    /// How the figures came about, to end each subtitle.
    source: &'a str,
}

impl<'a> Charts<'a> {
    pub fn new(
        rules: &'a Rules,
        players: &[Player],
        summaries: &'a [Summary],
        source: &'a str,
    ) -> Self {
        let (figure, labels) = (headline(summaries), labels(players));
        let sign = if figure == Figure::Mean { sign(rules) } else { 1.0 };
        let lead = (players.len() > 1).then(|| Lead::in_comparison(summaries, figure, sign));
        Self { rules, summaries, names: names(&labels), labels, inks: inks(players), lead, source }
    }

    pub fn all(&self, summary: &Frame, derived: &Derived) -> Vec<Chart> {
        let by_target = match self.summaries[0].targets.len() {
            0 => None,
            1 => Some(Chart { name: "by_target", ..self.headline(summary) }),
            _ => Some(self.by_target(&derived.targets)),
        };
        let scores = derived.scores.parts("player");
        let rest = [
            self.distribution(&derived.scores, &scores),
            self.rate(summary),
            self.at_least(&scores),
        ];
        [self.headline(summary)].into_iter().chain(by_target).chain(rest).collect()
    }

    fn series(&self, each: impl IntoIterator<Item = Vec<Point>>) -> Vec<Series> {
        let players = self.labels.iter().zip(&self.inks).zip(each);
        players
            .map(|((label, &ink), points)| Series { label: label.clone(), ink, points })
            .collect()
    }

    fn shown(&self, player: usize, figure: Figure) -> String {
        Unit::of_figure(figure).show(self.summaries[player].figure(figure).value().unwrap_or(0.0))
    }

    /// The leader's clause, and then the runner-up's.
    fn both(&self, first: impl Fn(usize) -> String, second: impl Fn(usize) -> String) -> String {
        let leader = self.lead.map_or(0, |lead| lead.first);
        let rival = self
            .lead
            .map(|lead| format!(", and {} {}", self.names[lead.second], second(lead.second)));
        format!("{} {}{}", self.names[leader], first(leader), rival.unwrap_or_default())
    }

    fn headline(&self, summary: &Frame) -> Chart {
        let figure = headline(self.summaries);
        let (measure, leads) = match figure {
            Figure::Mean => ("mean score", "has the best mean score"),
            _ => ("win share", "wins most"),
        };
        let title = match self.lead {
            None => format!("{} has a {measure} of {}", self.names[0], self.shown(0, figure)),
            Some(Lead { first, second, gap }) => {
                let [(leader, ahead), (next, behind)] =
                    [first, second].map(|player| (&self.names[player], self.shown(player, figure)));
                match gap {
                    Some(Ordering::Equal) => {
                        format!("{leader} and {next} are level for the best {measure}")
                    }
                    Some(_) => format!("{leader} {leads}: {ahead} against {behind} for {next}"),
                    None => format!("This run cannot separate {leader} and {next} on {measure}"),
                }
            }
        };
        let best = self.summaries[0].best_play;
        let yardstick = (best, format!("best play {}", Unit::of_figure(figure).show(best)));
        self.bars(summary, figure, title, score_axis_if(figure, self.rules), Some(yardstick))
    }

    /// The bust rate, or where nobody can bust the rate of the best score.
    fn rate(&self, summary: &Frame) -> Chart {
        let best = self.rules.best_score();
        let (figure, does, event) = match can_bust(self.rules) {
            true => (Figure::BustRate, "busts".to_owned(), "bust".to_owned()),
            false => (Figure::MidnightRate, format!("scores {best}"), format!("score {best}")),
        };
        let title = self.both(
            |player| format!("{does} in {} of turns", self.shown(player, figure)),
            |player| format!("in {}", self.shown(player, figure)),
        );
        self.bars(summary, figure, title, format!("Share of turns that {event}"), None)
    }

    fn bars(
        &self,
        summary: &Frame,
        figure: Figure,
        title: String,
        axis_label: String,
        yardstick: Option<(f64, String)>,
    ) -> Chart {
        let players = self.labels.iter().zip(&self.inks).zip(summary.measures(column(figure)));
        let rows = players.map(|((label, &ink), measure)| Bar {
            label: label.clone(),
            ink,
            mark: Mark::Measure(measure),
        });
        let bars =
            Bars { axis_label, unit: Unit::of_figure(figure), rows: rows.collect(), yardstick };
        let from = if self.summaries[0].turns > 0 { "With 95% intervals, from" } else { "From" };
        Chart {
            name: column(figure),
            title,
            subtitle: format!("{from} {}", self.source),
            picture: Picture::Bars(bars),
        }
    }

    fn distribution(&self, scores: &Frame, by_player: &[Frame]) -> Chart {
        let is_common = not_rare(scores, "score");
        let shares = by_player
            .iter()
            .map(|own| points(own, "score", "drawn").into_iter().filter(&is_common).collect());
        let means = self.summaries.iter().map(|summary| summary.mean.value().unwrap_or(0.0));
        let plot = Plot {
            x_label: score_axis(self.rules, "Score"),
            y_label: "Share of turns".into(),
            look: Look::Columns,
            series: self.series(shares),
            posts: means.zip(self.inks.iter().copied()).collect(),
            ..Plot::default()
        };
        let mean = |player| self.shown(player, Figure::Mean);
        Chart {
            name: "scores",
            title: self.both(|player| format!("averages {} points", mean(player)), mean),
            subtitle: format!(
                "How turns end, without the rarest scores. Dashed lines are the means. From {}",
                self.source
            ),
            picture: Picture::Plots(plot.into()),
        }
    }

    fn at_least(&self, by_player: &[Frame]) -> Chart {
        let chances = by_player.iter().map(|own| {
            // Rows run from the worst score to the best.
            let own = own.clone().with("chance", own.running_total("drawn", true));
            points(&own, "score", "chance").into_iter().filter(|point| point.x.is_some()).collect()
        });
        let series = self.series(chances);
        let chance = |player: usize, place: usize| series[player].points[place].y;
        let telling = |&place: &usize| match self.lead {
            Some(lead) => chance(lead.first, place) - chance(lead.second, place),
            None => -(chance(0, place) - 0.5).abs(),
        };
        let place = (0..series[0].points.len())
            .max_by(|a, b| telling(a).total_cmp(&telling(b)))
            .unwrap_or(0);
        let or_better = if self.rules.low_wins() { "or less" } else { "or more" };
        let (score, share) = (series[0].points[place].x.unwrap_or(0.0), |player| {
            Unit::Percent.show(chance(player, place))
        });
        let title = self.both(
            |player| format!("scores {score} {or_better} in {} of turns", share(player)),
            |player| format!("in {}", share(player)),
        );
        let (x_label, y_label) =
            (score_axis(self.rules, "Score"), format!("Chance of this score {or_better}"));
        Chart {
            name: "at_least",
            title,
            subtitle: format!("The chance of reaching each score, from {}", self.source),
            picture: Picture::Plots(
                Plot { x_label, y_label, series, reaches: vec![0.0], ..Plot::default() }.into(),
            ),
        }
    }

    fn by_target(&self, targets: &Frame) -> Chart {
        let by_player = targets.parts("player");
        let is_common = among(&points(
            &by_player[0].at_least("share_exact", RARE_TARGET),
            "target",
            "share_exact",
        ));
        let line = |own: &Frame, y: &str| {
            Vec::from_iter(points(own, "target", y).into_iter().filter(&is_common))
        };
        let is_noisy = line(&by_player[0], "count").iter().any(|point| point.y < FEWEST_TURNS);
        let ending = if is_noisy || self.summaries[0].turns == 0 { "_exact" } else { "" };
        let panel = |name: &str, y_label: &str| Plot {
            y_label: y_label.into(),
            series: self.series(by_player.iter().map(|own| line(own, &format!("{name}{ending}")))),
            reaches: vec![0.0],
            ..Plot::default()
        };
        let mut wins = panel("win_share", "Win share");
        let often = line(&by_player[0], &format!("share{ending}"));
        let title = self.target_title(&wins.series, &often);
        wins.series.push(Series {
            label: "best play".into(),
            ink: Ink::Yardstick,
            points: line(&by_player[0], "best_win_share"),
        });
        let strip = Plot {
            x_label: score_axis(self.rules, "Target"),
            y_label: "Comes up".into(),
            look: Look::Columns,
            series: vec![Series { label: String::new(), ink: Ink::Neutral, points: often }],
            is_strip: true,
            ..Plot::default()
        };
        let busts = can_bust(self.rules).then(|| panel("bust_rate", "Bust rate"));
        let source = if is_noisy {
            "exact odds, since the run is too short for each target. It had "
        } else {
            ""
        };
        Chart {
            name: "by_target",
            title,
            subtitle: format!(
                "By the score to beat, without rare targets at either end, from {source}{}",
                self.source
            ),
            picture: Picture::Plots(Plots {
                panels: [wins].into_iter().chain(busts).chain([strip]).collect(),
                across: 1,
            }),
        }
    }

    /// Names the target at which the leader gains most, or else the commonest one.
    fn target_title(&self, wins: &[Series], often: &[Point]) -> String {
        let share = |player: usize, place: usize| wins[player].points[place].y;
        let telling =
            |&place: &usize| match self.lead.filter(|lead| lead.gap.is_some_and(Ordering::is_ne)) {
                Some(lead) => share(lead.first, place) - share(lead.second, place),
                None => often[place].y,
            };
        let place = (0..often.len()).max_by(|a, b| telling(a).total_cmp(&telling(b))).unwrap_or(0);
        let target = often[place].x.map_or("a bust".to_owned(), |score| score.to_string());
        let shown = |player| Unit::Percent.show(share(player, place));
        format!(
            "Against {target}, {}",
            self.both(|player| format!("wins {}", shown(player)), shown)
        )
    }
}

fn score_axis_if(figure: Figure, rules: &Rules) -> String {
    if figure == Figure::Mean { score_axis(rules, "Mean score") } else { "Win share".to_owned() }
}
