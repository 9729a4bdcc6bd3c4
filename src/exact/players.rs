//! Players as the exact engine knows them: by their odds, or as playing best.

use std::sync::Arc;

use super::{Odds, PolicyOdds};
use crate::game::{Rules, Situation};
use crate::strategy::Policy;

/// How the seats of one id play.
#[derive(Clone, Debug)]
pub(crate) enum ExactPlayer {
    Fixed(Arc<PolicyOdds>),
    /// Best play, given how all the other seats play.
    Best(Prize),
}

impl ExactPlayer {
    pub fn of_policy(policy: &Policy, rules: &Rules) -> Self {
        Self::Fixed(Arc::new(PolicyOdds::of_policy(policy, rules)))
    }

    pub fn plays_best(&self) -> bool {
        matches!(self, Self::Best(_))
    }

    /// Whether `planner` plays any of its turns.
    pub fn plans(&self) -> bool {
        matches!(self, Self::Fixed(odds) if odds.planned_share > 0.0)
    }

    /// Whether its turns in a race or match are solved for how the game stands.
    pub fn solves_turns(&self) -> bool {
        self.plays_best() || self.plans()
    }

    /// Its odds, if in a race or match they depend on no other seat's total.
    pub fn apart(&self) -> Option<&Arc<PolicyOdds>> {
        match self {
            Self::Fixed(odds) if !self.plans() && !odds.sight.sees_others() => Some(odds),
            Self::Fixed(_) | Self::Best(_) => None,
        }
    }

    /// Whether the two are known to be one player, in a race or match.
    pub fn plays_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fixed(own), Self::Fixed(other)) => Arc::ptr_eq(own, other),
            _ => self.plays_best() && other.plays_best(),
        }
    }

    /// Gives `visit` the odds that a turn of a race or match may be played with, each with its
    /// chance. `solved` are those of whoever plays best or plans.
    #[inline]
    pub fn each_in_contest(
        &self,
        situation: Situation,
        solved: &Odds,
        mut visit: impl FnMut(f64, &Odds),
    ) {
        match self {
            Self::Best(_) => visit(1.0, solved),
            Self::Fixed(odds) if self.plans() => {
                visit(odds.planned_share, solved);
                for (share, member) in &odds.beside_planner {
                    visit(*share, member.odds(situation));
                }
            }
            Self::Fixed(odds) => visit(1.0, odds.odds(situation)),
        }
    }
}

/// What best play is after, when others are after it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prize {
    Pot,
    Money,
}

/// An index into a table's players. Seats of one id share their playoffs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerId(pub usize);
