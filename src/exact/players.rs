//! Players as the exact engine knows them: by their odds, or as playing best.

use std::sync::Arc;

use super::PolicyOdds;
use crate::game::Rules;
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
