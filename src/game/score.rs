//! How a turn ends.

use std::fmt;

/// More than any rules can have: a bust, and 0 to 60 points.
pub(crate) const MOST_RANKS: usize = 64;

/// The result of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// The turn ended without every qualifier. It loses to any points.
    Bust,
    /// The turn qualified, and its other dice are worth this much.
    Points(u8),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bust => f.pad("bust"),
            Self::Points(points) => points.fmt(f),
        }
    }
}

/// A score's place from worst (a bust) to best, so that greater wins under any rules.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[repr(transparent)]
pub(crate) struct Rank(pub u8);

impl Rank {
    pub const BUST: Self = Self(0);

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}
