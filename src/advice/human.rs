//! A fallible player, from beginner to perfect.
//!
//! It sees each keep's value as the advisor does, but only through a haze. A keep's weight falls
//! with how far its log odds of winning are below the best keep's, so a slip costs a like part of
//! the chance at a table of two or of ten, and the last chance is never thrown away. The haze also
//! hides how sure a win is, so a beginner may roll on with a winning hand. Where keeps win equally
//! often, or not at all, the mean score takes the place of winning.
//!
//! With a haze of 0.5, keeps that seem to win 60%, 50% and 20% have log odds of 0.41, 0 and -1.39,
//! and so weights of 1, e^-0.81 and e^-3.58: they are made 68%, 30% and 2% of the time.

use std::sync::Arc;

use super::Values;
use crate::game::{Dice, Holding, Rules};
use crate::strategy::{Choices, tidy_choices};

/// The haze at every tenth level, set so that the win share after `chase` rises evenly.
pub(crate) const HAZE: [f64; 11] =
    [1.963, 1.612, 1.331, 1.104, 0.916, 0.751, 0.603, 0.464, 0.326, 0.185, 0.0];
/// A person weighs up only a few keeps, and none that is this much less tempting than the best.
pub(crate) const MOST_WEIGHED: usize = 10;
pub(crate) const LEAST_WEIGHT: f64 = 0.002;
/// Even a beginner seldom keeps a 3 and rolls a 6 again. Such a weight is cut to this, times the
/// haze.
pub(crate) const ABSURD: f64 = 0.2;
/// The most of a chance of winning that a thick haze hides.
pub(crate) const DOUBT: f64 = 0.3;
/// So many seats to come are as good as any more.
pub(crate) const MOST_AFTER: usize = 11;

pub(crate) struct Human<'a> {
    rules: &'a Rules,
    values: Arc<Values>,
    haze: f64,
    /// Whether the values are chances of winning, and not mean scores.
    to_win: bool,
}

pub(crate) fn haze(level: i64) -> f64 {
    let (tenth, part) =
        ((level as usize / 10).min(9), (level - (level / 10).min(9) * 10) as f64 / 10.0);
    HAZE[tenth] * (1.0 - part) + HAZE[tenth + 1] * part
}

impl<'a> Human<'a> {
    pub fn new(rules: &'a Rules, values: Arc<Values>, level: i64, to_win: bool) -> Self {
        Self { rules, values, haze: haze(level), to_win }
    }

    pub fn choices(&self, from: Holding, roll: Dice) -> Choices {
        let ranked = self.values.rank(from, roll, 1.0);
        let (best, mut most) = (ranked[0], 1.0);
        let mut choices = vec![(best.keep, most)];
        let seen = 1.0 - DOUBT * self.haze / (1.0 + self.haze);
        for advice in ranked.iter().take(if self.haze > 0.0 { MOST_WEIGHED } else { 1 }).skip(1) {
            let gap = match self.to_win && advice.loss > 0.0 {
                true => log_odds(seen * best.value) - log_odds(seen * advice.value),
                false => {
                    log_odds(self.part_of_best(best.mean))
                        - log_odds(self.part_of_best(advice.mean))
                }
            };
            let sense = if is_absurd(self.rules, from.kept, roll, advice.keep) {
                ABSURD * self.haze
            } else {
                1.0
            };
            // The ranking is by cost, so this keeps a costlier keep from ever being likelier.
            most = f64::min(most, sense * libm::exp(-gap.max(0.0) / self.haze));
            if most < LEAST_WEIGHT || (self.to_win && advice.value <= 0.0 && best.value > 0.0) {
                break;
            }
            choices.push((advice.keep, most));
        }
        tidy_choices(&mut choices);
        choices
    }

    /// A mean score as a part of the way from a bust to just past the best score.
    fn part_of_best(&self, mean: f64) -> f64 {
        let part = mean / (f64::from(self.rules.most_points()) + 1.0);
        if self.rules.low_wins() { 1.0 - part } else { part }
    }
}

/// Whether `keep` takes a die for its points and rolls a better one again.
pub(crate) fn is_absurd(rules: &Rules, kept: Dice, roll: Dice, keep: Dice) -> bool {
    let merit = |face| rules.sign() * f64::from(rules.value(face));
    let (scoring, rest) = (keep.minus(rules.missing(kept)), roll.minus(keep));
    scoring.faces().any(|own| rest.faces().any(|other| merit(other) > merit(own)))
}

fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(1e-300, 1.0 - 1e-9);
    libm::log(chance / (1.0 - chance))
}
