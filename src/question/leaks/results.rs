//! What an audit finds.

use super::blunders::BlunderRates;
use super::leak::Leak;
use super::lessons::Lesson;
use super::phase::PhaseCost;
use crate::sim::Estimate;

/// What an [`Audit`](crate::Audit) finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaks {
    /// Costliest first.
    pub leaks: Vec<Leak>,
    /// The same, grouped by habit. Costliest first.
    pub lessons: Vec<Lesson>,
    /// The strategy's result, in the goal's own terms.
    pub result: f64,
    /// Best play's, with the other seats' play and the worth of a tie held as they are. The costs
    /// add up to how much better this is, which for a score where low wins is how much lower. With
    /// a [sample](Self::sample) it is only the result plus the costs.
    pub reference: f64,
    /// The same when those change with it, or why that is not known.
    pub reference_in_play: Result<f64, String>,
    /// How many of the strategy's turns have a blunder. The turns of playoffs are left out.
    pub blunders: BlunderRates,
    /// In a race or a match, the costs by how the game stood. A round has none.
    pub phases: Vec<PhaseCost>,
    /// Set for a race or a match of more than two. The turns are then those of sampled games, and
    /// their values are [`planner`](crate::Player::planner)'s and not best play's.
    pub sample: Option<LeakSample>,
}

/// The games whose turns were audited.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeakSample {
    /// How many were played.
    pub games: u64,
    /// The strategy's share of them.
    pub win_rate: Estimate,
    /// What all the leaks cost in a game. The interval allows for the sampling, and not for any
    /// error in the values.
    pub cost: Estimate,
}
