//! How a casual player chooses: by habit, and as far as its skill goes by what each keep costs.
//!
//! It weighs up best play's keep and every other that is no blunder. Habit gives each an *appeal*,
//! for the qualifiers and the high dice that it takes, whatever the target. Each 1 of appeal makes a
//! keep e times as likely. *Care* takes appeal off again, for the part of the best keep's worth that
//! is given away.
//!
//! Against 21, from 1 2 2 3 3 6, the 6 alone wins most often. It has an appeal of 4, and 1 6 has 10.
//! So a beginner takes the qualifier too. That gives away about a seventh of the chance of winning,
//! and the two are equally likely once care has risen to about 43.

use std::sync::Arc;

use super::blunder::Spotter;
use super::person::{as_a_person_sees, usual_values};
use crate::exact::best_play::{Advice, Values};
use crate::game::{Course, Dice, Holding, Rules, Situation};
use crate::message::Result;
use crate::strategy::{Choices, tidy_choices};

/// The appeal of each qualifier that is taken.
const QUALIFIER: f64 = 6.0;
/// That of each scoring die of the three best faces, while a qualifier is still missing.
const BEFORE_QUALIFYING: [f64; 3] = [4.0, 1.0, -3.0];
/// The same once it has them all.
const ONCE_QUALIFIED: [f64; 3] = [4.0, 3.0, 1.0];
/// People take such dice together, or leave them together.
const SPLITS_A_PAIR: f64 = -3.0;
/// For each missing qualifier, when there is not one die to spare.
const CORNERED: f64 = -4.0;
/// A keep that is this much less likely than the likeliest does not come to mind.
const LEAST_WEIGHT: f64 = 0.01;

/// Weighs the keeps of one situation.
pub(super) struct Habits<'a> {
    rules: &'a Rules,
    values: Arc<Values>,
    spotter: Spotter<'a>,
    /// Whether the values are chances of winning, and not mean scores.
    to_win: bool,
}

impl<'a> Habits<'a> {
    pub fn new(rules: &'a Rules, situation: Situation) -> Result<Self> {
        let situation = as_a_person_sees(situation);
        Ok(Self {
            rules,
            values: usual_values(rules, situation)?,
            spotter: Spotter::new(Course::new(rules, situation.cap), situation),
            to_win: !situation.is_solo(),
        })
    }

    /// Every keep, best first.
    pub fn rank(&self, from: Holding, roll: Dice) -> Vec<Advice> {
        self.values.rank(from, roll, 1.0)
    }

    /// With no `care` it goes by habit alone, and with infinite care it plays best.
    pub fn choices(&self, from: Holding, roll: Dice, care: f64) -> Choices {
        let scene = self.spotter.at(from, roll);
        // Nobody picks over the dice of a sure bust.
        if care.is_infinite() || scene.is_sure_bust() {
            return vec![(self.values.best(from, roll), 1.0)];
        }
        // Best play rolls on for points where that risks nothing. A person takes the pot.
        if scene.has_won() {
            return vec![(roll, 1.0)];
        }

        let ranked = self.rank(from, roll);
        let best = &ranked[0];
        let mut choices = Choices::new();
        for option in &ranked {
            if option.keep == best.keep || scene.blunders(option.keep).is_empty() {
                let appeal = self.appeal(from.kept, roll, option.keep);
                choices.push((option.keep, appeal - care * self.given_away(best, option)));
            }
        }
        let most = choices.iter().map(|&(_, appeal)| appeal).fold(f64::MIN, f64::max);
        for (_, weight) in &mut choices {
            *weight = libm::exp(*weight - most);
        }
        choices.retain(|&(_, weight)| weight >= LEAST_WEIGHT);
        tidy_choices(&mut choices);
        choices
    }

    fn appeal(&self, kept: Dice, roll: Dice, keep: Dice) -> f64 {
        let scoring = keep.minus(self.rules.missing(kept));
        let still_missing = self.rules.missing(kept.plus(keep));
        let rolled_again = roll.minus(keep);
        let scoring_again = rolled_again.minus(still_missing);
        let likings = if still_missing.is_empty() { ONCE_QUALIFIED } else { BEFORE_QUALIFYING };

        let mut appeal = QUALIFIER * (keep.len() - scoring.len()) as f64;
        let mut splits_a_pair = false;
        for face in scoring.faces() {
            if let Some(liking) = likings.get(self.spotter.faces_above(face)) {
                appeal += liking;
                splits_a_pair |= scoring_again.count(face) > 0;
            }
        }
        if splits_a_pair {
            appeal += SPLITS_A_PAIR;
        }
        if rolled_again.len() == still_missing.len() {
            appeal += CORNERED * still_missing.len() as f64;
        }
        appeal
    }

    /// A part of the chance of winning, so that a slip counts alike at a table of two or of ten.
    /// Where keeps win equally often, or there is nobody to beat, it is a part of the most points.
    fn given_away(&self, best: &Advice, other: &Advice) -> f64 {
        if self.to_win && other.loss > 0.0 {
            return (best.value - other.value) / best.value;
        }
        let points = self.rules.sign() * (best.mean - other.mean);
        points.max(0.0) / f64::from(self.rules.most_points().max(1))
    }
}
