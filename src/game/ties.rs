//! What happens when the best score is shared.

use std::fmt;
use std::str::FromStr;

use super::Rank;
use crate::message::typos::choice;
use crate::message::{Error, Result};

/// A tie rule.
///
/// ```
/// use midnight_sim::{Rules, Ties};
///
/// assert_eq!(Rules::default().with_ties("later".parse()?).ties(), Some(Ties::Later));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// The tied seats play another round among themselves.
    Playoff,
    /// They share the pot.
    Split,
    /// The pot stays, everybody antes again, and the whole table replays.
    Carry,
    /// The first of them wins.
    Earlier,
    /// The last of them wins.
    Later,
}

impl Ties {
    pub(crate) const ALL: [Self; 5] =
        [Self::Playoff, Self::Split, Self::Carry, Self::Earlier, Self::Later];

    /// Whether a tie leads to another heat.
    pub(crate) fn are_replayed(self) -> bool {
        matches!(self, Self::Playoff | Self::Carry)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Playoff => "playoff",
            Self::Split => "split",
            Self::Carry => "carry",
            Self::Earlier => "earlier",
            Self::Later => "later",
        }
    }

    /// The rule in words, as in "ties played off".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Playoff => "ties played off",
            Self::Split => "ties split",
            Self::Carry => "ties carried",
            Self::Earlier => "ties to the earlier seat",
            Self::Later => "ties to the later seat",
        }
    }

    /// Halves of a win that a tie is worth to the second of two seats, with no replay.
    pub(crate) fn halves(self) -> u8 {
        match self {
            Self::Earlier => 0,
            Self::Playoff | Self::Split | Self::Carry => 1,
            Self::Later => 2,
        }
    }

    /// The second seat's share of a win when it scores `rank` against `target`.
    pub(crate) fn win_share(self, rank: Rank, target: Rank) -> f64 {
        if rank == target { f64::from(self.halves()) / 2.0 } else { f64::from(rank > target) }
    }
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Ties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choice(text, "a tie rule", &Self::ALL, Self::name)
    }
}
