//! Turning a comparison's counts and odds into figures.

use std::ops::RangeInclusive;

use super::convergence::Checkpoint;
use super::plan::ComparePlan;
use super::summary::{Figure, Figures, Outcome, Summary, TargetResult};
use crate::exact::PolicyOdds;
use crate::game::{Rank, Rules, Situation};
use crate::question::measure::{Measure, best_first};
use crate::sim::compare::{CompareTally, Gaps, Pair, Targets};
use crate::sim::{Estimate, Moments};

impl Figure {
    /// -1 where less is better, else 1.
    fn sign(self, rules: &Rules) -> f64 {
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

/// Some targets, each with its chance.
type Chances<'a> = &'a [(Option<Rank>, f64)];

impl ComparePlan {
    pub(super) fn results(&self, tally: &CompareTally) -> Vec<Summary> {
        let mut figures = Vec::new();
        for player in 0..self.labels.len() {
            figures.push(Figures::new(|figure| self.measure(tally, player, figure, &self.targets)));
        }
        let differences = self.differences(tally, &figures);
        let best_play = self.exact(&self.ceiling, self.headline(), &self.targets);
        let mut summaries = Vec::new();
        for (player, (own, differences)) in figures.iter().zip(differences).enumerate() {
            summaries.push(Summary {
                strategy: self.labels[player].clone(),
                turns: tally.turns,
                mean: own[Figure::Mean],
                bust_rate: own[Figure::BustRate],
                midnight_rate: own[Figure::MidnightRate],
                win_share: own[Figure::WinShare],
                best_play,
                outcomes: self.outcomes(tally, player),
                targets: self.target_results(tally, player).collect(),
                detail: None,
                differences,
            });
        }
        summaries
    }

    /// Each player's figures less each other's. Those of a pair get their sharper intervals.
    fn differences(&self, tally: &CompareTally, figures: &[Figures]) -> Vec<Vec<Figures>> {
        let mut differences: Vec<Vec<Figures>> = Vec::new();
        for own in figures {
            differences.push(figures.iter().map(|other| own.minus(other)).collect());
        }
        for (pair, &Pair { baseline, player }) in self.game.pairs.iter().enumerate() {
            for figure in Figure::ALL.into_iter().filter(|&figure| self.applies(figure)) {
                let paired = &mut differences[player][baseline][figure];
                paired.simulated = self.difference(tally, pair, figure);
                differences[baseline][player][figure] = paired.negated();
            }
        }
        differences
    }

    /// In the headline figure: of any pair's difference, or of a lone player's own.
    pub(super) fn widest_margin(&self, tally: &CompareTally) -> f64 {
        let figure = self.headline();
        let margin = |estimate: Option<Estimate>| estimate.map_or(f64::INFINITY, Estimate::margin);
        if self.game.pairs.is_empty() {
            let moments = self.moments(tally, 0, figure, &self.targets);
            return margin(moments.estimate(self.range(figure)));
        }
        let mut widest = 0.0;
        for pair in 0..self.game.pairs.len() {
            widest = margin(self.difference(tally, pair, figure)).max(widest);
        }
        widest
    }

    /// The best two players in a figure, by the exact odds.
    pub(super) fn leaders(&self, figure: Figure) -> Option<[usize; 2]> {
        let sign = figure.sign(&self.game.rules);
        let merit = |policy_odds| sign * self.exact(policy_odds, figure, &self.targets);
        best_first(self.policy_odds.iter().map(merit)).first_chunk().copied()
    }

    /// The sums of the headline figure.
    pub(super) fn checkpoint(&self, tally: &CompareTally) -> Checkpoint {
        let sums = |player| self.moments(tally, player, self.headline(), &self.targets);
        Checkpoint { turns: tally.turns, sums: (0..self.labels.len()).map(sums).collect() }
    }

    pub(super) fn headline(&self) -> Figure {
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

    pub(super) fn range(&self, figure: Figure) -> RangeInclusive<f64> {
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
            let odds = policy_odds.odds(Situation { target, ..Situation::SOLO });
            odds.iter().map(|(rank, chance)| chance * self.value(figure, target, rank)).sum::<f64>()
        };
        let total: f64 = targets.iter().map(|&(target, chance)| chance * given(target)).sum();
        // Rounding must not leave a certainty a hair above 1.
        total.min(*self.range(figure).end())
    }

    /// Paired turn by turn, so the luck that both strategies shared drops out.
    fn difference(&self, tally: &CompareTally, pair: usize, figure: Figure) -> Option<Estimate> {
        let Pair { baseline, player } = self.game.pairs[pair];
        let sum = |player| self.moments(tally, player, figure, &self.targets).sum;
        let squares = figure.squared_gaps(tally.gaps[pair]);
        let most = *self.range(figure).end();
        Moments { count: tally.turns, sum: sum(player) - sum(baseline), squares }
            .estimate(-most..=most)
    }

    fn outcomes(&self, tally: &CompareTally, player: usize) -> Vec<Outcome> {
        let rules = &self.game.rules;
        let scores = rules.outcomes();
        let mut outcomes = Vec::new();
        for &(target, weight) in &self.targets {
            let odds = self.policy_odds[player].odds(Situation { target, ..Situation::SOLO });
            let counts = &tally.players[player][target.unwrap_or_default().index()];
            outcomes.extend(scores.iter().map(|&rank| Outcome {
                target: target.map(|target| rules.score_at(target)),
                score: rules.score_at(rank),
                count: counts[rank.index()],
                chance: weight * odds.chance(rank),
            }));
        }
        outcomes
    }

    fn target_results(
        &self,
        tally: &CompareTally,
        player: usize,
    ) -> impl Iterator<Item = TargetResult> {
        self.targets.iter().filter_map(|&(target, _)| target).map(move |target| {
            let given = [(Some(target), 1.0)];
            TargetResult {
                target: self.game.rules.score_at(target),
                win_share: self.measure(tally, player, Figure::WinShare, &given),
                bust_rate: self.measure(tally, player, Figure::BustRate, &given),
                best_play: self.exact(&self.ceiling, Figure::WinShare, &given),
            }
        })
    }
}
