//! The weights under which the logged keeps were likeliest.
//!
//! The model is a conditional logit, mixed with even slips. Each pass first asks how likely it is
//! that each keep was meant and no slip, and then takes a Newton step on the keeps weighted by
//! that. A keep that the weights give 1% among 10, with slips at 10%, was meant with a chance of
//! 0.9 × 0.01 / (0.9 × 0.01 + 0.1 / 10) = 47%.
//!
//! At the best weights, the meant keeps have the same total of each trait as the log. One trait is
//! the keep's value, so the fit gives away about as much as the players did.

use super::eye::Sight;
use crate::message::Result;
use crate::player::fit::{Fit, MOODS, TRAITS};
use crate::work::parallel;

const SIZE: usize = TRAITS.len() * MOODS.len();
const MOST_PASSES: usize = 40;
/// How hard each mood's weights are pulled to 0, so that a habit seen once is not learnt as a law.
const RIDGE: [f64; MOODS.len()] = [0.03, 0.2, 0.2, 0.2, 0.2, 0.2];

/// A logged decision, and the place of the keep that was made.
pub(super) struct Seen {
    pub sight: Sight,
    pub made: usize,
    pub is_best: bool,
}

struct Slope {
    slips: f64,
    gradient: Vec<f64>,
    /// The Hessian, negated, by rows.
    curvature: Vec<f64>,
}

impl Seen {
    pub fn chance(&self, fit: &Fit) -> f64 {
        self.sight.with_slips(fit, self.sight.leanings(fit)[self.made])
    }
}

/// Improves `fit` until it stops gaining. `check` may stop it.
pub(super) fn climb(mut fit: Fit, seen: &[&Seen], check: impl Fn() -> Result<()>) -> Result<Fit> {
    let mut merit = merit_of(&fit, seen);
    for _ in 0..MOST_PASSES {
        check()?;
        let slope = slope(&fit, seen);
        let (slips, step) =
            (slope.slips / (seen.len() + 1) as f64, solve(slope.curvature, slope.gradient));
        let moved = |halvings: i32| {
            let mut next = Fit { slips, ..fit.clone() };
            let weights = next.weights.as_flattened_mut().iter_mut();
            for (weight, step) in weights.zip(&step) {
                *weight += step / f64::from(1 << halvings);
            }
            (merit_of(&next, seen), next)
        };
        let Some((better, next)) = (0..12).map(moved).find(|tried| tried.0 > merit) else { break };
        let gain = better - std::mem::replace(&mut merit, better);
        fit = next;
        if gain < 0.02 {
            break;
        }
    }
    Ok(fit)
}

/// The log-likelihood, less the ridge's penalty.
fn merit_of(fit: &Fit, seen: &[&Seen]) -> f64 {
    let parts = parallel::map(seen.chunks(1024), |seen| {
        seen.iter().map(|one| libm::log(one.chance(fit))).sum::<f64>()
    });
    let weights = fit.weights.as_flattened().iter().zip(RIDGE.iter().cycle());
    parts.iter().sum::<f64>()
        - weights.map(|(weight, ridge)| ridge * weight * weight / 2.0).sum::<f64>()
}

fn slope(fit: &Fit, seen: &[&Seen]) -> Slope {
    let flat =
        || Slope { slips: 0.0, gradient: vec![0.0; SIZE], curvature: vec![0.0; SIZE * SIZE] };
    let mut total = flat();
    for (index, (weight, ridge)) in
        fit.weights.as_flattened().iter().zip(RIDGE.iter().cycle()).enumerate()
    {
        (total.gradient[index], total.curvature[index * SIZE + index]) = (-ridge * weight, *ridge);
    }
    for part in parallel::map(seen.chunks(1024), |seen| {
        seen.iter().fold(flat(), |slope, one| slope.with(fit, one))
    }) {
        total.slips += part.slips;
        total.gradient.iter_mut().zip(part.gradient).for_each(|(total, more)| *total += more);
        total.curvature.iter_mut().zip(part.curvature).for_each(|(total, more)| *total += more);
    }
    total
}

impl Slope {
    fn with(mut self, fit: &Fit, Seen { sight, made, .. }: &Seen) -> Self {
        let leanings = sight.leanings(fit);
        let meant = (1.0 - fit.slips) * leanings[*made]
            / sight.with_slips(fit, leanings[*made]).max(f64::MIN_POSITIVE);
        let (mut mean, mut spread) = ([0.0; TRAITS.len()], [[0.0; TRAITS.len()]; TRAITS.len()]);
        for ((_, traits), leaning) in sight.keeps.iter().zip(&leanings) {
            mean.iter_mut()
                .zip(traits)
                .for_each(|(mean, &size)| *mean += leaning * f64::from(size));
        }
        let apart = |keep: usize| {
            std::array::from_fn::<_, { TRAITS.len() }, _>(|own| {
                f64::from(sight.keeps[keep].1[own]) - mean[own]
            })
        };
        for (keep, leaning) in leanings.iter().enumerate().filter(|(_, leaning)| **leaning > 1e-7) {
            let apart = apart(keep);
            for (row, first) in spread.iter_mut().zip(apart) {
                row.iter_mut()
                    .zip(apart)
                    .for_each(|(cell, second)| *cell += leaning * first * second);
            }
        }
        let (surprise, moods) =
            (apart(*made), Vec::from_iter((0..MOODS.len()).filter(|&mood| sight.moods[mood])));
        for (own, mood) in
            (0..TRAITS.len()).flat_map(|own| moods.iter().map(move |mood| (own, mood)))
        {
            let index = own * MOODS.len() + mood;
            self.gradient[index] += meant * surprise[own];
            for (cells, spread) in
                self.curvature[index * SIZE..].chunks_mut(MOODS.len()).zip(spread[own])
            {
                moods.iter().for_each(|&other| cells[other] += meant * spread);
            }
        }
        self.slips += 1.0 - meant;
        self
    }
}

/// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<f64>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..SIZE {
        for row in (0..SIZE).filter(|&row| row != pivot) {
            let factor = matrix[row * SIZE + pivot] / matrix[pivot * SIZE + pivot];
            (pivot..SIZE).for_each(|column| {
                matrix[row * SIZE + column] -= factor * matrix[pivot * SIZE + column]
            });
            right[row] -= factor * right[pivot];
        }
    }
    (0..SIZE).map(|row| right[row] / matrix[row * SIZE + row]).collect()
}
