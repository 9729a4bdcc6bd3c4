//! The tables of `compare`. polars sums those by score and by target from one long frame of counts.

use midnight_sim::{Figure, Rules, Score};

use super::compared::Compared;
use crate::report::commands::common::scores::score_number;
use crate::report::frame::{Columns, Frame};
use crate::report::frame_grid::{FrameGrid, TitledGrid};
use crate::report::unit::Unit;

const FIGURES: [Figure; 4] =
    [Figure::Mean, Figure::BustRate, Figure::MidnightRate, Figure::WinShare];

const WRITTEN_TARGET_COLUMNS: [&str; 13] = [
    "strategy",
    "target",
    "count",
    "win_share",
    "win_share_low",
    "win_share_high",
    "win_share_exact",
    "bust_rate",
    "bust_rate_low",
    "bust_rate_high",
    "bust_rate_exact",
    "target_is_bust",
    "best_win_share",
];

/// The name of a figure's column, and of its chart.
pub fn column(figure: Figure) -> &'static str {
    match figure {
        Figure::Mean => "mean",
        Figure::BustRate => "bust_rate",
        Figure::MidnightRate => "midnight_rate",
        _ => "win_share",
    }
}

pub fn summary(compared: &Compared<'_>) -> Frame {
    let summaries = compared.summaries;
    let players: Vec<usize> = (0..summaries.len()).collect();
    let mut columns = Columns::of(&players)
        .text("strategy", |&player| summaries[player].strategy.clone())
        .whole("turns", |&player| summaries[player].turns as i64);
    for figure in FIGURES {
        columns = columns.measure(column(figure), |&player| summaries[player].figure(figure));
    }
    compared.field.add_param_columns(columns).named("summary")
}

/// Each strategy less the first, in every figure that has a meaning.
pub fn differences(compared: &Compared<'_>) -> Frame {
    let baseline = &compared.summaries[0];
    let mut rows = Vec::new();
    for summary in &compared.summaries[1..] {
        for figure in FIGURES {
            if summary.figure(figure).exact.is_some() {
                rows.push((summary, figure));
            }
        }
    }
    Columns::of(&rows)
        .text("strategy", |(summary, _)| summary.strategy.clone())
        .text("baseline", |_| baseline.strategy.clone())
        .text("measure", |&(_, figure)| column(figure).to_owned())
        .measure("difference", |&(summary, figure)| summary.minus(0, figure))
        .named("differences")
}

/// How turns ended, by score and by target. Both have a `player`, a `bust` and a `drawn` share for
/// the charts.
pub struct Outcomes {
    pub scores: Frame,
    pub targets: Frame,
}

impl Outcomes {
    pub fn new(compared: &Compared<'_>) -> Self {
        let counts = counts(compared);
        let with_shares = |rows: Frame, keys: &[&str]| {
            let sums = counts.summed(keys, &["count", "share_exact"]);
            rows.joined(&sums, keys, keys).with_shares(compared.summaries[0].turns)
        };
        Self {
            scores: with_shares(score_rows(compared), &["player", "score_key"]),
            targets: with_shares(target_rows(compared), &["player", "target_key"]),
        }
    }

    pub fn scores_as_written(&self) -> Frame {
        self.scores.without(&["player", "score_key", "drawn"])
    }

    pub fn targets_as_written(&self) -> Frame {
        let is_bust = self.targets.column("bust").clone();
        self.targets.clone().with("target_is_bust", is_bust).select(&WRITTEN_TARGET_COLUMNS)
    }

    pub fn grids(&self) -> Vec<TitledGrid> {
        let by_target = FrameGrid::of(&self.targets)
            .text("strategy", "strategy")
            .score("target", "target", "bust")
            .figure("win share", "win_share", Unit::Percent)
            .figure("best play", "best_win_share", Unit::Percent)
            .figure("bust rate", "bust_rate", Unit::Percent)
            .figure("comes up", "share", Unit::Percent);
        let by_score = FrameGrid::of(&self.scores)
            .text("strategy", "strategy")
            .score("score", "score", "bust")
            .figure("share", "share", Unit::Percent)
            .count("turns", "count");
        vec![by_target.titled("By target"), by_score.titled("Scores")]
    }
}

/// What to group and join by. It tells a bust from a score with the same number.
fn key(rules: &Rules, score: Score) -> i64 {
    if score == Score::Bust { -1 } else { score_number(rules, score) }
}

/// A row for each player, target and score.
fn counts(compared: &Compared<'_>) -> Frame {
    let rules = compared.rules;
    let mut rows = Vec::new();
    for (player, summary) in compared.summaries.iter().enumerate() {
        rows.extend(summary.outcomes.iter().map(|outcome| (player, outcome)));
    }
    Columns::of(&rows)
        .whole("player", |&(player, _)| player as i64)
        .whole("target_key", |(_, outcome)| outcome.target.map_or(0, |target| key(rules, target)))
        .whole("score_key", |(_, outcome)| key(rules, outcome.score))
        .whole("count", |(_, outcome)| outcome.count as i64)
        .number("share_exact", |(_, outcome)| outcome.chance)
        .named("outcomes")
}

/// A row for each player and score, from the worst score to the best.
fn score_rows(compared: &Compared<'_>) -> Frame {
    let rules = compared.rules;
    // The outcomes against any one target list every score.
    let first_target = compared.summaries[0].outcomes[0].target;
    let mut rows = Vec::new();
    for (player, summary) in compared.summaries.iter().enumerate() {
        for outcome in &summary.outcomes {
            if outcome.target == first_target {
                rows.push((player, outcome.score));
            }
        }
    }
    Columns::of(&rows)
        .whole("player", |&(player, _)| player as i64)
        .whole("score_key", |&(_, score)| key(rules, score))
        .text("strategy", |&(player, _)| compared.summaries[player].strategy.clone())
        .whole("score", |&(_, score)| score_number(rules, score))
        .flag("bust", |&(_, score)| score == Score::Bust)
        .named("scores")
}

/// A row for each player and target.
fn target_rows(compared: &Compared<'_>) -> Frame {
    let rules = compared.rules;
    let mut rows = Vec::new();
    for (player, summary) in compared.summaries.iter().enumerate() {
        rows.extend(summary.targets.iter().map(|result| (player, result)));
    }
    Columns::of(&rows)
        .whole("player", |&(player, _)| player as i64)
        .whole("target_key", |(_, result)| key(rules, result.target))
        .text("strategy", |&(player, _)| compared.summaries[player].strategy.clone())
        .whole("target", |(_, result)| score_number(rules, result.target))
        .flag("bust", |(_, result)| result.target == Score::Bust)
        .measure("win_share", |(_, result)| result.win_share)
        .measure("bust_rate", |(_, result)| result.bust_rate)
        .number("best_win_share", |(_, result)| result.best_play)
        .named("targets")
}
