//! What a comparison finds.

use crate::game::Score;
use crate::question::Measure;

/// One strategy's results in a [`Comparison`](super::Comparison).
#[derive(Clone, Debug)]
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
    /// Best play's win share against the same targets, or solo its mean score.
    pub best_play: f64,
    /// Every way that a turn can end: by target and then by score, worst first.
    pub outcomes: Vec<Outcome>,
    /// The results against each target that can come up, worst first.
    pub targets: Vec<TargetResult>,
    /// Each figure less each player's.
    pub(super) differences: Vec<[Measure; 4]>,
}

/// A player's results are the same whoever else was in the run.
impl PartialEq for Summary {
    fn eq(&self, other: &Self) -> bool {
        let figures = |summary: &Self| Figure::ALL.map(|figure| summary.figure(figure));
        (&self.strategy, self.turns, figures(self))
            == (&other.strategy, other.turns, figures(other))
    }
}

impl Summary {
    /// One of the four figures.
    pub fn figure(&self, figure: Figure) -> Measure {
        [self.mean, self.bust_rate, self.midnight_rate, self.win_share][figure as usize]
    }

    /// A figure less that of the player with this index in the same run.
    ///
    /// Differences from the first player, and between the best two in any figure, are paired turn
    /// by turn and so are far sharper. With a precision, all are.
    pub fn minus(&self, player: usize, figure: Figure) -> Measure {
        self.differences.get(player).map(|gaps| gaps[figure as usize]).unwrap_or_default()
    }
}

/// What a [`Summary`] measures of each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// [`Summary::mean`].
    Mean,
    /// [`Summary::bust_rate`].
    BustRate,
    /// [`Summary::midnight_rate`].
    MidnightRate,
    /// [`Summary::win_share`].
    WinShare,
}

/// The turns that faced one target and ended on one score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Absent in solo play.
    pub target: Option<Score>,
    /// How they ended.
    pub score: Score,
    /// How many were simulated.
    pub count: u64,
    /// The exact chance of both together.
    pub chance: f64,
}

/// One strategy's results against one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TargetResult {
    /// The score to beat.
    pub target: Score,
    /// The share of wins against it.
    pub win_share: Measure,
    /// The share of busts against it.
    pub bust_rate: Measure,
    /// Best play's share of wins against it.
    pub best_play: f64,
}
