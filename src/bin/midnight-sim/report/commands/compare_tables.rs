//! The tables of `compare`, which polars derives from one long frame of counts.

use midnight_sim::{Figure, Rules, Score, Summary};

use super::Field;
use super::phrases::number;
use crate::report::frame::{Columns, Frame};

pub(super) const FIGURES: [Figure; 4] =
    [Figure::Mean, Figure::BustRate, Figure::MidnightRate, Figure::WinShare];

pub(super) fn column(figure: Figure) -> &'static str {
    ["mean", "bust_rate", "midnight_rate", "win_share"][figure as usize]
}

/// The figure that decides which strategy is better.
pub(super) fn headline(summaries: &[Summary]) -> Figure {
    if summaries[0].targets.is_empty() { Figure::Mean } else { Figure::WinShare }
}

pub(super) fn summary(field: &Field, summaries: &[Summary]) -> Frame {
    let rows: Vec<(usize, &Summary)> = summaries.iter().enumerate().collect();
    let columns = Columns::of(&rows)
        .text("strategy", |row| row.1.strategy.clone())
        .whole("turns", |row| row.1.turns as i64);
    let columns = FIGURES.into_iter().fold(columns, |columns, figure| {
        columns.measure(column(figure), |row| row.1.figure(figure))
    });
    field.add_columns(columns, |row| row.0).named("summary")
}

/// Both have a `player`, a `bust` and a `drawn` share for the charts.
pub(super) struct Derived {
    pub scores: Frame,
    pub targets: Frame,
}

impl Derived {
    pub fn new(rules: &Rules, summaries: &[Summary]) -> Self {
        // Tells a bust from a score with the same number.
        let key = |score: Score| if score == Score::Bust { -1 } else { number(rules, score) };
        let players = || summaries.iter().zip(0i64..);
        let rows: Vec<_> = players()
            .flat_map(|(own, player)| own.outcomes.iter().map(move |row| (player, row)))
            .collect();
        let outcomes = Columns::of(&rows)
            .whole("player", |row| row.0)
            .whole("faced", |row| row.1.target.map_or(0, key))
            .whole("ended", |row| key(row.1.score))
            .whole("count", |row| row.1.count as i64)
            .number("share_exact", |row| row.1.chance)
            .named("outcomes");
        let by = |keys: &[&str], rows: Frame| {
            let sums = outcomes.summed(keys, &["count", "share_exact"]);
            rows.joined(&sums, keys, keys).with_shares(summaries[0].turns)
        };

        let first_target = summaries[0].outcomes[0].target;
        let endings: Vec<_> = rows.iter().filter(|row| row.1.target == first_target).collect();
        let scores = Columns::of(&endings)
            .whole("player", |row| row.0)
            .whole("ended", |row| key(row.1.score))
            .text("strategy", |row| summaries[row.0 as usize].strategy.clone())
            .whole("score", |row| number(rules, row.1.score))
            .flag("bust", |row| row.1.score == Score::Bust);
        let faced: Vec<_> = players()
            .flat_map(|(own, player)| own.targets.iter().map(move |row| (player, row)))
            .collect();
        let targets = Columns::of(&faced)
            .whole("player", |row| row.0)
            .whole("faced", |row| key(row.1.target))
            .text("strategy", |row| summaries[row.0 as usize].strategy.clone())
            .whole("target", |row| number(rules, row.1.target))
            .flag("bust", |row| row.1.target == Score::Bust)
            .measure("win_share", |row| row.1.win_share)
            .measure("bust_rate", |row| row.1.bust_rate)
            .number("best_win_share", |row| row.1.best_play);
        Self {
            scores: by(&["player", "ended"], scores.named("scores")),
            targets: by(&["player", "faced"], targets.named("targets")),
        }
    }

    /// The tables as they are written.
    pub fn tables(&self, summaries: &[Summary]) -> Vec<Frame> {
        let targets =
            self.targets.clone().with("target_is_bust", self.targets.column("bust").clone());
        let columns = "strategy target count win_share win_share_low win_share_high win_share_exact bust_rate \
                       bust_rate_low bust_rate_high bust_rate_exact target_is_bust best_win_share";
        vec![
            self.scores.without(&["player", "ended", "drawn"]),
            targets.select(&Vec::from_iter(columns.split(' '))),
            differences(summaries),
        ]
    }
}

fn differences(summaries: &[Summary]) -> Frame {
    let gaps = summaries[1..].iter().flat_map(|row| FIGURES.map(|figure| (row, figure)));
    let gaps: Vec<_> = gaps.filter(|&(row, figure)| row.figure(figure).exact.is_some()).collect();
    Columns::of(&gaps)
        .text("strategy", |(row, _)| row.strategy.clone())
        .text("baseline", |_| summaries[0].strategy.clone())
        .text("measure", |&(_, figure)| column(figure).to_owned())
        .measure("difference", |&(row, figure)| row.minus(0, figure))
        .named("differences")
}
