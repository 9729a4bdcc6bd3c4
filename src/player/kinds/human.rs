//! A fallible player, from beginner to perfect.
//!
//! It values each keep as the advisor does, and then draws one by a softmax, whose temperature
//! falls as its level rises. A keep's weight falls with how far its log odds of winning are below
//! the best keep's, so a slip costs a like part of the chance at a table of two or of ten, and the
//! last chance is never thrown away. A high temperature also hides how sure a win is, so a beginner
//! may roll on with a winning hand. Where keeps win equally often, or not at all, the mean score
//! takes the place of winning.
//!
//! At a temperature of 0.5, keeps that seem to win 60%, 50% and 20% have log odds of 0.41, 0 and
//! -1.39, and so weights of 1, e^-0.81 and e^-3.58: they are made 68%, 30% and 2% of the time.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::exact::best_play::{Advice, Values};
use crate::game::{Dice, Holding, Rules, Situation};
use crate::message::Result;
use crate::player::dial::{Person, with_dial};
use crate::player::kind::Exporter;
use crate::player::person::{between_tenths, is_absurd, usual_values};
use crate::player::reader::{BuiltIn, Reader};
use crate::strategy::{Choices, Chooser, normalise_choices};

/// The temperature at every tenth level, set so that the win share after `chase` rises evenly.
const TEMPERATURES: [f64; 11] =
    [1.963, 1.612, 1.331, 1.104, 0.916, 0.751, 0.603, 0.464, 0.326, 0.185, 0.0];
/// A person weighs up only a few keeps, and none that is this much less tempting than the best.
const MOST_WEIGHED: usize = 10;
const LEAST_WEIGHT: f64 = 0.002;
/// Even a beginner seldom keeps a 3 and rolls a 6 again. Such a weight is cut to this, times the
/// temperature.
const ABSURD: f64 = 0.2;
/// The most of a chance of winning that a high temperature hides.
const DOUBT: f64 = 0.3;

pub(super) static READER: Reader = Reader {
    built_in: &[BuiltIn {
        name: "human",
        batch: 2,
        text: "# Makes a person's mistakes, from level=0 (a beginner) to level=100 (none).\n",
    }],
    file: None,
    read: |_| Ok(with_dial("human", Human)),
};

#[derive(Clone, PartialEq)]
struct Human;

impl Person for Human {
    const DIAL: &str = "level";

    fn chooser<'a>(
        &'a self,
        level: i64,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let temperature = between_tenths(&TEMPERATURES, level);
        let softmax = Softmax {
            rules,
            values: usual_values(rules, situation)?,
            temperature,
            seen: 1.0 - DOUBT * temperature / (1.0 + temperature),
            past_the_best: f64::from(rules.most_points()) + 1.0,
            to_win: !situation.is_solo(),
            temptations: RefCell::default(),
        };
        Ok(Box::new(move |from, roll| Ok(softmax.choices(from, roll))))
    }

    /// Exported modules call the temperature `haze`.
    fn exported(&self, level: i64, _: Exporter<'_>) -> Result<Value> {
        Ok(json!({ "kind": "human", "haze": between_tenths(&TEMPERATURES, level) }))
    }
}

/// Weighs the keeps of one situation.
struct Softmax<'a> {
    rules: &'a Rules,
    values: Arc<Values>,
    temperature: f64,
    /// The part of a chance of winning that doubt leaves.
    seen: f64,
    /// One more than the most points.
    past_the_best: f64,
    /// Whether the values are chances of winning, and not mean scores.
    to_win: bool,
    /// By the two chances that they come from, since many rolls offer the same two hands.
    temptations: RefCell<FxHashMap<[u64; 2], f64>>,
}

impl Softmax<'_> {
    fn choices(&self, from: Holding, roll: Dice) -> Choices {
        // A last die leaves nothing to rank, and is one position in eight.
        if roll.len() == 1 && self.rules.must_keep() {
            return vec![(roll, 1.0)];
        }
        let mut ranked = self.values.ranked(from, roll, 1.0);
        let Some(best) = ranked.next() else { return vec![(roll, 1.0)] };
        let weighed = if self.temperature > 0.0 { MOST_WEIGHED } else { 1 };
        let missing = self.rules.missing(from.kept);
        let mut weight = 1.0;
        let mut choices = Choices::with_capacity(weighed);
        choices.push((best.keep, weight));
        for other in ranked.take(weighed - 1) {
            let mut temptation = self.temptation(&best, &other);
            if is_absurd(self.rules, missing, roll, other.keep) {
                temptation *= ABSURD * self.temperature;
            }
            // The ranking is by cost, so this keeps a costlier keep from ever being likelier.
            weight = f64::min(weight, temptation);
            let gives_up = self.to_win && other.value <= 0.0 && best.value > 0.0;
            if weight < LEAST_WEIGHT || gives_up {
                break;
            }
            choices.push((other.keep, weight));
        }
        normalise_choices(&mut choices);
        choices
    }

    /// It falls with how far `other` seems to be below the best keep, in log odds.
    fn temptation(&self, best: &Advice, other: &Advice) -> f64 {
        let chances = if self.to_win && other.loss > 0.0 {
            [self.seen * best.value, self.seen * other.value]
        } else {
            [self.part_of_best(best.mean), self.part_of_best(other.mean)]
        };
        let mut known = self.temptations.borrow_mut();
        *known.entry(chances.map(f64::to_bits)).or_insert_with(|| {
            let gap = log_odds(chances[0]) - log_odds(chances[1]);
            libm::exp(-gap.max(0.0) / self.temperature)
        })
    }

    /// A mean score as a part of the way from a bust to just past the best score.
    fn part_of_best(&self, mean: f64) -> f64 {
        let part = mean / self.past_the_best;
        if self.rules.low_wins() { 1.0 - part } else { part }
    }
}

fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(1e-300, 1.0 - 1e-9);
    libm::log(chance / (1.0 - chance))
}
