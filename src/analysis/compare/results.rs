//! Turning a comparison's counts and odds into figures.

use std::ops::RangeInclusive;

use super::Contest;
use crate::analysis::{Measure, best_first};
use crate::exact::PolicyOdds;
use crate::game::{Rank, Rules, Situation};
use crate::sim::compare::{CompareTally, Gaps, Targets};
use crate::sim::{Estimate, Moments};

/// One strategy's results in a [`Comparison`](super::Comparison).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The player's label.
    pub strategy: String,
    /// How many turns were simulated.
    pub turns: u64,
    /// The mean score. A bust counts as 0, or where low wins as the worst score plus 1.
    pub mean: Measure,
    /// The share of turns that fail to qualify.
    pub bust_rate: Measure,
    /// The share of turns with the best possible score.
    pub midnight_rate: Measure,
    /// Wins against the target, with a tie as a half unless the tie rule gives it to one seat.
    pub win_share: Measure,
}

/// What is measured of each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Mean,
    BustRate,
    MidnightRate,
    WinShare,
}

impl Figure {
    pub const ALL: [Self; 4] = [Self::Mean, Self::BustRate, Self::MidnightRate, Self::WinShare];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::BustRate => "bust_rate",
            Self::MidnightRate => "midnight_rate",
            Self::WinShare => "win_share",
        }
    }

    pub fn of(self, summary: &Summary) -> Measure {
        match self {
            Self::Mean => summary.mean,
            Self::BustRate => summary.bust_rate,
            Self::MidnightRate => summary.midnight_rate,
            Self::WinShare => summary.win_share,
        }
    }

    /// -1 where less is better, else 1.
    pub fn sign(self, rules: &Rules) -> f64 {
        match self {
            Self::Mean => rules.sign(),
            Self::BustRate => -1.0,
            Self::MidnightRate | Self::WinShare => 1.0,
        }
    }

    fn squared_gaps(self, gaps: Gaps) -> f64 {
        match self {
            Self::Mean => gaps.points as f64,
            Self::BustRate => gaps.busts as f64,
            Self::MidnightRate => gaps.midnights as f64,
            Self::WinShare => gaps.half_wins as f64 / 4.0,
        }
    }
}

pub(crate) struct Compared {
    pub turns: u64,
    /// The figure that decides which strategy is better.
    pub headline: Figure,
    pub summaries: Vec<Summary>,
    pub scores: Vec<ScoreRow>,
    pub targets: Vec<TargetRow>,
    pub differences: Vec<Difference>,
    /// Best play's headline figure.
    pub ceiling: f64,
    /// The widest side of the intervals that `precision` is about.
    pub margin: f64,
}

impl Compared {
    /// A player's figure less another's. Everybody is paired with the first player, and the two
    /// leaders in each figure with one another.
    pub fn difference(&self, player: usize, baseline: usize, figure: Figure) -> Measure {
        let find = |pair| {
            let mut rows = self.differences.iter();
            rows.find(|row| ([row.player, row.baseline], row.figure) == (pair, figure))
        };
        let reversed = || find([baseline, player]).map(|row| row.measure.negated());
        find([player, baseline]).map(|row| row.measure).or_else(reversed).unwrap_or_default()
    }
}

pub(crate) struct ScoreRow {
    pub player: usize,
    pub score: Rank,
    pub count: u64,
    pub exact: f64,
}

pub(crate) struct TargetRow {
    pub player: usize,
    pub target: Rank,
    pub count: u64,
    pub win_share: Measure,
    pub bust_rate: Measure,
    /// Best play's win share against this target.
    pub ceiling: f64,
}

/// A player's figure less an earlier player's.
pub(crate) struct Difference {
    pub player: usize,
    pub baseline: usize,
    pub figure: Figure,
    pub measure: Measure,
}

type Chances<'a> = &'a [(Option<Rank>, f64)];

impl Contest {
    pub(super) fn results(&self, tally: &CompareTally) -> Compared {
        let players = 0..self.labels.len();
        let summary = |player: usize| {
            let [mean, bust_rate, midnight_rate, win_share] =
                Figure::ALL.map(|figure| self.measure(tally, player, figure, &self.targets));
            Summary {
                strategy: self.labels[player].clone(),
                turns: tally.turns,
                mean,
                bust_rate,
                midnight_rate,
                win_share,
            }
        };
        let summaries: Vec<Summary> = players.clone().map(summary).collect();
        let mut differences = Vec::new();
        for (pair, &[baseline, player]) in self.game.pairs.iter().enumerate() {
            for figure in Figure::ALL.into_iter().filter(|&figure| self.applies(figure)) {
                let exact =
                    figure.of(&summaries[player]).minus(figure.of(&summaries[baseline])).exact;
                let measure = Measure { simulated: self.difference(tally, pair, figure), exact };
                differences.push(Difference { player, baseline, figure, measure });
            }
        }
        Compared {
            turns: tally.turns,
            headline: self.headline(),
            summaries,
            scores: players.clone().flat_map(|player| self.score_rows(tally, player)).collect(),
            targets: players.flat_map(|player| self.target_rows(tally, player)).collect(),
            differences,
            ceiling: self.exact(&self.ceiling, self.headline(), &self.targets),
            margin: self.widest_margin(tally),
        }
    }

    pub(super) fn widest_margin(&self, tally: &CompareTally) -> f64 {
        let figure = self.headline();
        let margin = |estimate: Option<Estimate>| estimate.map_or(f64::INFINITY, Estimate::margin);
        let pairs = 0..self.game.pairs.len();
        let widest =
            pairs.map(|pair| margin(self.difference(tally, pair, figure))).reduce(f64::max);
        widest.unwrap_or_else(|| {
            margin(self.moments(tally, 0, figure, &self.targets).estimate(self.range(figure)))
        })
    }

    /// The best two players in a figure, by the exact odds.
    pub(super) fn leaders(&self, figure: Figure) -> Option<[usize; 2]> {
        let sign = figure.sign(&self.game.rules);
        let merit = |policy_odds| sign * self.exact(policy_odds, figure, &self.targets);
        best_first(self.policy_odds.iter().map(merit)).first_chunk().copied()
    }

    fn headline(&self) -> Figure {
        if self.applies(Figure::WinShare) { Figure::WinShare } else { Figure::Mean }
    }

    fn applies(&self, figure: Figure) -> bool {
        figure != Figure::WinShare || !matches!(self.game.targets, Targets::None)
    }

    fn value(&self, figure: Figure, target: Option<Rank>, rank: Rank) -> f64 {
        match figure {
            Figure::Mean => self.game.rules.number(rank).into(),
            Figure::BustRate => (rank == Rank::BUST).into(),
            Figure::MidnightRate => (rank == self.game.rules.midnight()).into(),
            Figure::WinShare => self.game.ties.win_share(rank, target.unwrap_or_default()),
        }
    }

    fn range(&self, figure: Figure) -> RangeInclusive<f64> {
        let rules = &self.game.rules;
        match figure {
            Figure::Mean => 0.0..=f64::from(rules.most_points().max(rules.number(Rank::BUST))),
            _ => 0.0..=1.0,
        }
    }

    fn measure(
        &self,
        tally: &CompareTally,
        player: usize,
        figure: Figure,
        targets: Chances<'_>,
    ) -> Measure {
        if !self.applies(figure) {
            return Measure::default();
        }
        Measure {
            simulated: self.moments(tally, player, figure, targets).estimate(self.range(figure)),
            exact: Some(self.exact(&self.policy_odds[player], figure, targets)),
        }
    }

    fn moments(
        &self,
        tally: &CompareTally,
        player: usize,
        figure: Figure,
        targets: Chances<'_>,
    ) -> Moments {
        Moments::of_counts(targets.iter().flat_map(|&(target, _)| {
            let counts = &tally.players[player][target.unwrap_or_default().index()];
            self.game
                .rules
                .ranks()
                .map(move |rank| (self.value(figure, target, rank), counts[rank.index()]))
        }))
    }

    fn exact(&self, policy_odds: &PolicyOdds, figure: Figure, targets: Chances<'_>) -> f64 {
        let given = |target| {
            let odds = policy_odds.odds(Situation { target, after: 0 });
            odds.iter().map(|(rank, chance)| chance * self.value(figure, target, rank)).sum::<f64>()
        };
        let total: f64 = targets.iter().map(|&(target, chance)| chance * given(target)).sum();
        // Rounding must not leave a certainty a hair above 1.
        total.min(*self.range(figure).end())
    }

    /// Paired turn by turn, so the luck that both strategies shared drops out.
    fn difference(&self, tally: &CompareTally, pair: usize, figure: Figure) -> Option<Estimate> {
        let [baseline, player] = self.game.pairs[pair];
        let sum = |player| self.moments(tally, player, figure, &self.targets).sum;
        let squares = figure.squared_gaps(tally.gaps[pair]);
        let most = *self.range(figure).end();
        Moments { count: tally.turns, sum: sum(player) - sum(baseline), squares }
            .estimate(-most..=most)
    }

    fn score_rows(&self, tally: &CompareTally, player: usize) -> impl Iterator<Item = ScoreRow> {
        self.game.rules.outcomes().into_iter().map(move |score| {
            let chance = |target| {
                self.policy_odds[player].odds(Situation { target, after: 0 }).chance(score)
            };
            let exact = self.targets.iter().map(|&(target, weight)| weight * chance(target)).sum();
            let count = tally.players[player].iter().map(|counts| counts[score.index()]).sum();
            ScoreRow { player, score, count, exact }
        })
    }

    fn target_rows(&self, tally: &CompareTally, player: usize) -> impl Iterator<Item = TargetRow> {
        self.targets.iter().filter_map(|&(target, _)| target).map(move |target| {
            let given = [(Some(target), 1.0)];
            TargetRow {
                player,
                target,
                count: tally.players[player][target.index()].iter().sum(),
                win_share: self.measure(tally, player, Figure::WinShare, &given),
                bust_rate: self.measure(tally, player, Figure::BustRate, &given),
                ceiling: self.exact(&self.ceiling, Figure::WinShare, &given),
            }
        })
    }
}
