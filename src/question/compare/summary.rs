//! What a comparison finds.

use std::ops::{Index, IndexMut};

use crate::game::Score;
use crate::question::measure::Measure;
use crate::sim::Estimate;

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
    /// How its turns went, if the comparison was [detailed](super::Comparison::detailed).
    pub detail: Option<Detail>,
    /// Each figure less each player's.
    pub(super) differences: Vec<Figures>,
}

/// A player's results are the same whoever else was in the run.
impl PartialEq for Summary {
    fn eq(&self, other: &Self) -> bool {
        self.strategy == other.strategy
            && self.turns == other.turns
            && Figure::ALL.into_iter().all(|figure| self.figure(figure) == other.figure(figure))
    }
}

impl Summary {
    /// One of the four figures.
    pub fn figure(&self, figure: Figure) -> Measure {
        match figure {
            Figure::Mean => self.mean,
            Figure::BustRate => self.bust_rate,
            Figure::MidnightRate => self.midnight_rate,
            Figure::WinShare => self.win_share,
        }
    }

    /// A figure less that of the player with this index in the same run.
    ///
    /// Differences from the first player, and between the best two in any figure, are paired turn
    /// by turn and so are far sharper. With a precision, all are.
    pub fn minus(&self, player: usize, figure: Figure) -> Measure {
        self.differences.get(player).map(|gaps| gaps[figure]).unwrap_or_default()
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

impl Figure {
    pub(crate) const ALL: [Self; 4] =
        [Self::Mean, Self::BustRate, Self::MidnightRate, Self::WinShare];
}

/// A measure for each [`Figure`].
#[derive(Clone, Debug)]
pub(super) struct Figures([Measure; Figure::ALL.len()]);

impl Figures {
    pub fn new(measure: impl Fn(Figure) -> Measure) -> Self {
        Self(Figure::ALL.map(measure))
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self::new(|figure| self[figure].minus(other[figure]))
    }
}

impl Index<Figure> for Figures {
    type Output = Measure;

    fn index(&self, figure: Figure) -> &Measure {
        &self.0[figure as usize]
    }
}

impl IndexMut<Figure> for Figures {
    fn index_mut(&mut self, figure: Figure) -> &mut Measure {
        &mut self.0[figure as usize]
    }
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

/// How one strategy's turns went, and how its figure settled as they were played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// The run's first turns in order, up to 20,000.
    pub first_turns: Vec<TurnRolls>,
    /// The exact chance of each [`TurnRolls::rolls`], indexed from 0.
    pub rolls_used: Vec<f64>,
    /// The exact chance of each [`TurnRolls::qualified_by`], likewise.
    pub qualified_by: Vec<f64>,
    /// The win share (solo: the mean score) after so many turns, at up to 20 points that end with
    /// the whole run.
    pub running: Vec<(u64, Estimate)>,
}

/// How long one turn took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnRolls {
    /// How many rolls it used.
    pub rolls: u8,
    /// The roll from which it kept its last qualifier, or 0 if it never did.
    pub qualified_by: u8,
}
