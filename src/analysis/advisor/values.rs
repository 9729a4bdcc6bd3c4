//! What every hand is worth in one turn, when the rest of it is played best.

use std::sync::Arc;

use super::Advice;
use crate::exact::{Payoff, Solver};
use crate::game::{Dice, Hands, Rank};

/// Values closer than this, relative to the largest payoff, differ only by rounding.
const ROUNDING: f64 = 1e-13;

pub(crate) struct Values {
    hands: Arc<Hands>,
    by_hand: Vec<Value>,
    /// Losses up to this are rounding.
    pub tolerance: f64,
    pub payoff: Payoff,
}

#[derive(Clone, Copy)]
pub(crate) struct Value {
    /// The expected payoff.
    pub merit: f64,
    pub mean: f64,
    pub bust_rate: f64,
    /// Greater for the hand that best play takes.
    pub preference: i16,
}

impl Values {
    pub fn new(solver: &Solver, payoff: &Payoff) -> Self {
        let (rules, hands, solution) = (solver.rules(), solver.hands(), solver.solve(payoff));
        let [merit, mean, bust_rate] =
            [payoff, &Payoff::number(rules), &Payoff::only(rules, Rank::BUST)]
                .map(|payoff| solver.outcome_from(&solution, payoff));
        let value = |held: Dice| Value {
            merit: merit(held),
            mean: mean(held),
            bust_rate: bust_rate(held).min(1.0),
            preference: solution.play.preference_for(held),
        };
        Self {
            hands: Arc::clone(hands),
            by_hand: (0..hands.len()).map(|hand| value(hands.example(hand))).collect(),
            tolerance: ROUNDING * payoff.largest_size(),
            payoff: payoff.clone(),
        }
    }

    pub fn of(&self, held: Dice) -> Value {
        self.by_hand[self.hands.of(held).index()]
    }

    /// The keep that [`Self::rank`] puts first.
    pub fn best(&self, kept: Dice, roll: Dice) -> Dice {
        let keeps = roll.keeps().iter().copied();
        keeps.max_by_key(|&keep| self.of(kept.plus(keep)).preference).unwrap_or(roll)
    }

    /// Every keep from a roll, best first. `sign` turns a merit into the goal's own terms.
    pub fn rank(&self, kept: Dice, roll: Dice, sign: f64) -> Vec<Advice> {
        let keeps = roll.keeps();
        let order = |(index, &keep): (usize, &Dice)| {
            let hand = self.hands.of(kept.plus(keep));
            (self.by_hand[hand.index()].preference as u32) << 16
                | (index as u32) << 10
                | u32::from(hand.0)
        };
        // Packed into one word each, because sorting is most of the work.
        let mut order: Vec<u32> = keeps.iter().enumerate().map(order).collect();
        order.sort_unstable();
        let value = |word: u32| self.by_hand[word as usize % (1 << 10)];
        let (best, mut loss) = (order.last().map_or(0.0, |&word| value(word).merit), 0.0);
        let advice = |&word: &u32| {
            let Value { merit, mean, bust_rate, .. } = value(word);
            if best - merit > loss + self.tolerance {
                loss = best - merit;
            }
            Advice {
                keep: keeps[(word as usize >> 10) % 64],
                value: sign * merit,
                loss,
                mean,
                bust_rate,
            }
        };
        order.iter().rev().map(advice).collect()
    }
}
