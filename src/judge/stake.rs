//! What each score is worth to the open seat, situation by situation.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::exact::Payoff;
use crate::game::Situation;

/// What a situation adds to the open seat's merit.
#[derive(Clone)]
pub(crate) struct Stake {
    pub situation: Situation,
    /// The chance of meeting it.
    pub reach: f64,
    /// What each score is worth there, times that chance.
    pub payoff: Payoff,
}

impl Stake {
    pub fn times(self, factor: f64) -> Self {
        Self { reach: self.reach * factor, payoff: self.payoff.times(factor), ..self }
    }

    pub fn add(&mut self, other: &Self) {
        self.reach += other.reach;
        self.payoff.add(&other.payoff);
    }

    /// How much the turn's score can matter: the gap between its best payoff and its worst.
    pub fn swing(&self) -> f64 {
        let figures = self.payoff.figures().iter().copied();
        let most = figures.clone().fold(f64::NEG_INFINITY, f64::max);
        most - figures.fold(f64::INFINITY, f64::min)
    }

    /// One for each situation, in their order.
    pub fn merged(stakes: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut sums: BTreeMap<Situation, Self> = BTreeMap::new();
        for stake in stakes {
            match sums.entry(stake.situation) {
                Entry::Occupied(mut sum) => sum.get_mut().add(&stake),
                Entry::Vacant(first) => {
                    first.insert(stake);
                }
            }
        }
        sums.into_values().collect()
    }
}
