//! What every hand is worth in one turn, when the rest of it is played best.

use std::sync::Arc;

use super::Advice;
use crate::exact::{Payoff, Solver};
use crate::game::{Course, Dice, Hands, Holding, Rank};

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
        let outcomes = solver.outcomes(
            &solution,
            [payoff, &Payoff::number(rules), &Payoff::only(rules, Rank::BUST)],
        );
        let value = |(hand, [merit, mean, bust_rate]): (usize, [f64; 3])| Value {
            merit,
            mean,
            bust_rate: bust_rate.min(1.0),
            preference: solution.play.preference_for(hands.example(hand)),
        };
        Self {
            hands: Arc::clone(hands),
            by_hand: outcomes.into_iter().enumerate().map(value).collect(),
            tolerance: ROUNDING * payoff.largest_size(),
            payoff: payoff.clone(),
        }
    }

    pub fn course(&self) -> Course<'_> {
        self.hands.course()
    }

    pub fn of(&self, holding: Holding) -> Value {
        self.by_hand[self.hands.of(holding).index()]
    }

    /// The keep that [`Self::rank`] puts first.
    pub fn best(&self, from: Holding, roll: Dice) -> Dice {
        self.course()
            .keeps(from, roll)
            .max_by_key(|&keep| self.of(from.after(keep)).preference)
            .unwrap_or(roll)
    }

    /// Every keep from a roll, best first. `sign` turns a merit into the goal's own terms.
    pub fn rank(&self, from: Holding, roll: Dice, sign: f64) -> Vec<Advice> {
        let (mut keeps, mut order) = ([Dice::NONE; 64], Vec::with_capacity(roll.parts().len()));
        for (index, keep) in self.course().keeps(from, roll).enumerate() {
            let hand = self.hands.of(from.after(keep));
            keeps[index % 64] = keep;
            // Packed into one word each, because sorting is most of the work.
            order.push(
                (self.by_hand[hand.index()].preference as u32) << 19
                    | (index as u32) << 13
                    | u32::from(hand.0),
            );
        }
        order.sort_unstable();
        let value = |word: u32| self.by_hand[word as usize % (1 << 13)];
        let (best, mut loss) = (order.last().map_or(0.0, |&word| value(word).merit), 0.0);
        let advice = |&word: &u32| {
            let Value { merit, mean, bust_rate, .. } = value(word);
            if best - merit > loss + self.tolerance {
                loss = best - merit;
            }
            Advice {
                keep: keeps[(word as usize >> 13) % 64],
                value: sign * merit,
                loss,
                mean,
                bust_rate,
            }
        };
        order.iter().rev().map(advice).collect()
    }
}
