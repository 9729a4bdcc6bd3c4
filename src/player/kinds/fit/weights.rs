//! A fit's weights, and the chances that they give to the keeps of a position.

use super::features::{Candidate, Features, MOODS, TRAITS};
use crate::strategy::{Choices, tidy_choices};

/// Keeps less likely than this are left out, which keeps the policies small.
const LEAST_CHANCE: f64 = 1e-4;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fit {
    /// The share of keeps that are drawn evenly, whatever their appeal.
    pub slips: f64,
    /// For each trait, its weight in each mood.
    pub weights: [[f64; MOODS.len()]; TRAITS.len()],
}

impl Fit {
    /// The keeps that it may make, likeliest first.
    pub fn weigh(&self, features: &Features) -> Choices {
        let mut choices = Choices::new();
        for (candidate, leaning) in features.candidates.iter().zip(self.leanings(features)) {
            let chance = self.with_slips(features, leaning);
            if chance >= LEAST_CHANCE {
                choices.push((candidate.keep, chance));
            }
        }
        tidy_choices(&mut choices);
        choices
    }

    /// The chance of each candidate, slips aside: a softmax of their appeals.
    pub fn leanings(&self, features: &Features) -> Vec<f64> {
        let weights = self.weights.map(|row| weight_in_moods(row, features));
        let mut leanings: Vec<f64> =
            features.candidates.iter().map(|candidate| appeal(candidate, &weights)).collect();
        let most = leanings.iter().copied().fold(f64::MIN, f64::max);
        for leaning in &mut leanings {
            *leaning = libm::exp(*leaning - most);
        }
        let total: f64 = leanings.iter().sum();
        for leaning in &mut leanings {
            *leaning /= total;
        }
        leanings
    }

    /// The whole chance of a candidate with this leaning.
    pub fn with_slips(&self, features: &Features, leaning: f64) -> f64 {
        (1.0 - self.slips) * leaning + self.slips / features.candidates.len() as f64
    }
}

/// One trait's weights, added up over the moods that hold.
fn weight_in_moods(row: [f64; MOODS.len()], features: &Features) -> f64 {
    row.iter().zip(features.moods).map(|(weight, holds)| weight * f64::from(holds)).sum()
}

fn appeal(candidate: &Candidate, weights: &[f64; TRAITS.len()]) -> f64 {
    candidate.traits.iter().zip(weights).map(|(&size, weight)| f64::from(size) * weight).sum()
}
