//! The weights under which the logged keeps were likeliest.
//!
//! The model is a conditional logit, mixed with even slips. Each pass first asks how likely it is
//! that each keep was meant and no slip, and then takes a Newton step on the keeps weighted by
//! that. A keep that the weights give 1% among 10, with slips at 10%, was meant with a chance of
//! 0.9 × 0.01 / (0.9 × 0.01 + 0.1 / 10) = 47%.
//!
//! At the best weights, the meant keeps have the same total of each trait as the log. One trait is
//! the keep's value, so the fit gives away about as much as the players did.

use super::sample::Observation;
use crate::message::Result;
use crate::player::kinds::fit::features::{Candidate, MOODS, TRAITS};
use crate::player::kinds::fit::weights::Fit;
use crate::work::parallel;

/// How many weights there are. They are numbered trait by trait, and for each trait mood by mood.
const SIZE: usize = TRAITS.len() * MOODS.len();
const MOST_PASSES: usize = 40;
/// A step that gains nothing is halved, and tried at most so many times.
const MOST_TRIES: u32 = 12;
/// A pass that adds less than this to the log-likelihood is the last.
const LEAST_GAIN: f64 = 0.02;
/// How hard each mood's weights are pulled to 0, so that a habit seen once is not learnt as a law.
const RIDGE: [f64; MOODS.len()] = [0.03, 0.2, 0.2, 0.2, 0.2, 0.2];
/// Observations are added up so many at a time, so the sums are the same on any number of threads.
const CHUNK: usize = 1024;
/// A keep with a leaning up to this adds nothing worth having to the curvature.
const NEGLIGIBLE: f64 = 1e-7;

/// A number for each trait.
type ByTrait = [f64; TRAITS.len()];

/// A fit with its [merit](merit_of).
struct Scored {
    fit: Fit,
    merit: f64,
}

/// Improves `fit` until it stops gaining. `check` may stop it.
pub(super) fn climb(
    fit: Fit,
    observations: &[&Observation],
    check: impl Fn() -> Result<()>,
) -> Result<Fit> {
    let mut best = Scored { merit: merit_of(&fit, observations), fit };
    for _ in 0..MOST_PASSES {
        check()?;
        let Some(better) = newton_step(&best, observations) else { break };
        let gain = better.merit - best.merit;
        best = better;
        if gain < LEAST_GAIN {
            break;
        }
    }
    Ok(best.fit)
}

/// A better fit, if the step or some half of it leads to one.
fn newton_step(from: &Scored, observations: &[&Observation]) -> Option<Scored> {
    let slope = Slope::at(&from.fit, observations);
    let slips = slope.slips / (observations.len() + 1) as f64;
    let step = solve(slope.curvature, slope.gradient);
    for halvings in 0..MOST_TRIES {
        let mut fit = Fit { slips, ..from.fit.clone() };
        for (weight, change) in fit.weights.as_flattened_mut().iter_mut().zip(&step) {
            *weight += change / f64::from(1u32 << halvings);
        }
        let merit = merit_of(&fit, observations);
        if merit > from.merit {
            return Some(Scored { fit, merit });
        }
    }
    None
}

/// The log-likelihood, less the ridge's penalty.
fn merit_of(fit: &Fit, observations: &[&Observation]) -> f64 {
    let parts = parallel::map(observations.chunks(CHUNK), |chunk| {
        chunk.iter().map(|observation| libm::log(chance_of(observation, fit))).sum::<f64>()
    });
    let mut penalty = 0.0;
    for (index, weight) in fit.weights.as_flattened().iter().enumerate() {
        penalty += ridge(index) * weight * weight / 2.0;
    }
    parts.iter().sum::<f64>() - penalty
}

/// The chance that `fit` gives to the keep that was made.
fn chance_of(Observation { features, made, .. }: &Observation, fit: &Fit) -> f64 {
    fit.with_slips(features, fit.leanings(features)[*made])
}

/// That of the weight with this number.
fn ridge(index: usize) -> f64 {
    RIDGE[index % MOODS.len()]
}

/// How the merit changes with the weights.
struct Slope {
    /// How many of the keeps were slips, by expectation.
    slips: f64,
    gradient: Vec<f64>,
    /// The Hessian, negated, by rows.
    curvature: Vec<f64>,
}

impl Slope {
    fn flat() -> Self {
        Self { slips: 0.0, gradient: vec![0.0; SIZE], curvature: vec![0.0; SIZE * SIZE] }
    }

    fn at(fit: &Fit, observations: &[&Observation]) -> Self {
        let mut total = Self::flat();
        for (index, weight) in fit.weights.as_flattened().iter().enumerate() {
            total.gradient[index] = -ridge(index) * weight;
            total.curvature[index * SIZE + index] = ridge(index);
        }
        let parts = parallel::map(observations.chunks(CHUNK), |chunk| {
            let mut part = Self::flat();
            for observation in chunk {
                part.observe(fit, observation);
            }
            part
        });
        for part in parts {
            total.slips += part.slips;
            add_each(&mut total.gradient, &part.gradient);
            add_each(&mut total.curvature, &part.curvature);
        }
        total
    }

    /// The gradient of one keep is how far its traits are from those that the fit expected, and the
    /// curvature is their covariance. Both count in each mood that holds.
    fn observe(&mut self, fit: &Fit, Observation { features, made, .. }: &Observation) {
        let leanings = fit.leanings(features);
        let chance = fit.with_slips(features, leanings[*made]).max(f64::MIN_POSITIVE);
        let meant = (1.0 - fit.slips) * leanings[*made] / chance;
        let mean = mean_traits(&features.candidates, &leanings);
        let covariance = covariance(&features.candidates, &leanings, &mean);
        let surprise = deviation(&features.candidates[*made], &mean);
        let moods: Vec<usize> = (0..MOODS.len()).filter(|&mood| features.moods[mood]).collect();
        for own_trait in 0..TRAITS.len() {
            for &mood in &moods {
                let index = own_trait * MOODS.len() + mood;
                self.gradient[index] += meant * surprise[own_trait];
                let by_other_trait = self.curvature[index * SIZE..].chunks_mut(MOODS.len());
                for (cells, together) in by_other_trait.zip(covariance[own_trait]) {
                    for &other_mood in &moods {
                        cells[other_mood] += meant * together;
                    }
                }
            }
        }
        self.slips += 1.0 - meant;
    }
}

fn add_each(totals: &mut [f64], more: &[f64]) {
    for (total, more) in totals.iter_mut().zip(more) {
        *total += more;
    }
}

fn mean_traits(candidates: &[Candidate], leanings: &[f64]) -> ByTrait {
    let mut means = ByTrait::default();
    for (candidate, leaning) in candidates.iter().zip(leanings) {
        for (mean, &size) in means.iter_mut().zip(&candidate.traits) {
            *mean += leaning * f64::from(size);
        }
    }
    means
}

fn deviation(candidate: &Candidate, mean: &ByTrait) -> ByTrait {
    std::array::from_fn(|place| f64::from(candidate.traits[place]) - mean[place])
}

fn covariance(
    candidates: &[Candidate],
    leanings: &[f64],
    mean: &ByTrait,
) -> [ByTrait; TRAITS.len()] {
    let mut covariance = [ByTrait::default(); TRAITS.len()];
    for (candidate, &leaning) in candidates.iter().zip(leanings) {
        if leaning <= NEGLIGIBLE {
            continue;
        }
        let deviation = deviation(candidate, mean);
        for (row, first) in covariance.iter_mut().zip(deviation) {
            for (cell, second) in row.iter_mut().zip(deviation) {
                *cell += leaning * first * second;
            }
        }
    }
    covariance
}

/// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<f64>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..SIZE {
        for row in (0..SIZE).filter(|&row| row != pivot) {
            let factor = matrix[row * SIZE + pivot] / matrix[pivot * SIZE + pivot];
            for column in pivot..SIZE {
                matrix[row * SIZE + column] -= factor * matrix[pivot * SIZE + column];
            }
            right[row] -= factor * right[pivot];
        }
    }
    (0..SIZE).map(|row| right[row] / matrix[row * SIZE + row]).collect()
}
