//! What a fitted player notices: the moods of a position, and the traits of each keep.

use std::sync::Arc;

use crate::advice::human::is_absurd;
use crate::advice::{Values, as_a_person_sees, usual_values};
use crate::game::{Dice, Face, Holding, Rank, Rules, Situation};
use crate::message::Result;
use crate::player::Player;
use crate::player::fit::{Fit, MOODS, TRAITS};
use crate::strategy::keep::Interpreter;
use crate::strategy::{Choices, tidy_choices};

/// The first few traits look at the target, or stand in for those that do.
pub(super) const AIMING: usize = 5;
/// The place of the trait `best`.
pub(super) const BEST: usize = 2;
/// Keeps less likely than this are left out, which keeps the tables small.
pub(crate) const LEAST_CHANCE: f64 = 1e-4;
/// The strategies whose keeps are traits.
pub(crate) const MODELS: [&str; 3] = ["target-aware", "chase", "greedy"];

pub(super) type Traits = [f32; TRAITS.len()];

/// Looks at the positions of one situation.
pub(crate) struct Eye<'a> {
    rules: &'a Rules,
    situation: Situation,
    values: Arc<Values>,
    means: Arc<Values>,
    models: Vec<Interpreter<'a>>,
    /// The best face first.
    faces: [Face; 6],
}

/// A position as it is seen.
pub(crate) struct Sight {
    pub(super) moods: [bool; MOODS.len()],
    pub(super) keeps: Vec<(Dice, Traits)>,
}

impl<'a> Eye<'a> {
    pub fn new(rules: &'a Rules, situation: Situation) -> Result<Self> {
        let (situation, mut faces, mut models) =
            (as_a_person_sees(situation), Face::ALL, Vec::new());
        faces.sort_by_key(|&face| -(rules.sign() as i32) * i32::from(rules.value(face)));
        for name in MODELS {
            models.extend(
                Player::built_in(name)?
                    .keep_file()
                    .map(|file| Interpreter::new(file, rules, &[situation])),
            );
        }
        let (values, means) = (
            usual_values(rules, situation)?,
            usual_values(rules, Situation { cap: situation.cap, ..Situation::SOLO })?,
        );
        Ok(Self { rules, situation, values, means, models, faces })
    }

    pub fn see(&self, from: Holding, roll: Dice) -> Sight {
        let kept = from.kept;
        let Self { rules, situation, values, means, .. } = self;
        let (most, is_solo) = (f64::from(rules.most_points().max(1)), situation.is_solo());
        let part = |rank: Rank| f64::from(rank.0) / (most + 1.0);
        let value = |keep: Dice| match values.of(from.after(keep)).merit {
            merit if is_solo => merit / most + f64::from(rules.low_wins()),
            merit => merit,
        };
        let (best, best_mean, missing) =
            (values.best(from, roll), means.best(from, roll), rules.missing(kept));
        let liked = [0, 1, 2].map(|model| self.models[model].explain(from, roll)[0].keep());
        let bank = rules.rank_of(kept.plus(roll));
        let traits = |keep: Dice| {
            let (for_points, scoring) = (means.of(from.after(keep)), keep.minus(missing));
            let [sixes, fives, fours] =
                [0, 1, 2].map(|place| scoring.count(self.faces[place]) as f64);
            let qualifiers = (keep.len() - scoring.len()) as f64;
            [
                20.0 * value(keep),
                libm::log(value(keep).max(0.0) + 0.01),
                f64::from(keep == best),
                f64::from(keep == roll && situation.target.is_some_and(|target| bank > target)),
                f64::from(keep == liked[0]),
                20.0 * for_points.merit / most,
                f64::from(keep == best_mean),
                5.0 * (1.0 - for_points.bust_rate),
                f64::from(missing.minus(keep).len() > roll.len() - keep.len()),
                qualifiers,
                qualifiers.min(1.0),
                sixes,
                sixes.min(1.0),
                fives,
                fours,
                scoring.len() as f64 - sixes - fives - fours,
                f64::from(keep.len() == 1),
                f64::from(keep == roll),
                f64::from(keep == roll) * 5.0 * part(bank),
                f64::from(is_absurd(rules, kept, roll, keep)),
                f64::from(keep == liked[1]),
                f64::from(keep == liked[2]),
            ]
            .map(|size| size as f32)
        };
        Sight {
            moods: [
                true,
                bank != Rank::BUST,
                roll.len() <= 3,
                situation.target.is_some_and(|target| part(target) > 0.86),
                !is_solo && value(best) <= 0.0,
                situation.after > 0,
            ],
            keeps: values.course().keeps(from, roll).map(|keep| (keep, traits(keep))).collect(),
        }
    }
}

impl Sight {
    /// The chance of each keep, slips aside.
    pub(super) fn leanings(&self, fit: &Fit) -> Vec<f64> {
        let in_moods = |row: [f64; MOODS.len()]| {
            row.iter().zip(self.moods).map(|(weight, holds)| weight * f64::from(holds)).sum()
        };
        let weights: [f64; TRAITS.len()] = fit.weights.map(in_moods);
        let appeal = |(_, traits): &(Dice, Traits)| {
            traits.iter().zip(weights).map(|(&size, weight)| f64::from(size) * weight).sum()
        };
        let mut leanings: Vec<f64> = self.keeps.iter().map(appeal).collect();
        let most = leanings.iter().copied().fold(f64::MIN, f64::max);
        for leaning in &mut leanings {
            *leaning = libm::exp(*leaning - most);
        }
        let total: f64 = leanings.iter().sum();
        leanings.iter_mut().for_each(|leaning| *leaning /= total);
        leanings
    }

    pub(super) fn with_slips(&self, fit: &Fit, leaning: f64) -> f64 {
        (1.0 - fit.slips) * leaning + fit.slips / self.keeps.len() as f64
    }

    pub fn choices(&self, fit: &Fit) -> Choices {
        let chances = self.leanings(fit).into_iter().map(|leaning| self.with_slips(fit, leaning));
        let choices = self.keeps.iter().map(|keep| keep.0).zip(chances);
        let mut choices: Choices = choices.filter(|choice| choice.1 >= LEAST_CHANCE).collect();
        tidy_choices(&mut choices);
        choices
    }
}
