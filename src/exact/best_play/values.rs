//! What every hand is worth in one turn, when the rest of it is played best.

use std::sync::Arc;

use crate::exact::ranking::ROUNDING;
use crate::exact::{Payoff, Solver};
use crate::game::{Course, Dice, Hand, Hands, Holding, Rank};

/// The parts of a roll of six different dice.
const MOST_KEEPS: usize = 64;

/// One keep, followed by best play for the rest of the turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The dice to keep from the roll.
    pub keep: Dice,
    /// What that is worth, in the goal's own terms.
    pub value: f64,
    /// How much worse it is than the best keep. Never negative.
    pub loss: f64,
    /// The mean score that follows.
    pub mean: f64,
    /// The chance of a bust that follows.
    pub bust_rate: f64,
}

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
        let rules = solver.rules();
        let hands = solver.hands();
        let solution = solver.solve(payoff);
        let figures = [payoff, &Payoff::number(rules), &Payoff::only(rules, Rank::BUST)];
        let mut by_hand = Vec::with_capacity(hands.len());
        for (hand, [merit, mean, bust_rate]) in
            solver.outcomes(&solution, figures).into_iter().enumerate()
        {
            let preference = solution.play.preference_for(hands.example(hand));
            by_hand.push(Value { merit, mean, bust_rate: bust_rate.min(1.0), preference });
        }
        Self {
            hands: Arc::clone(hands),
            by_hand,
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

    /// Whether a keep is worth less than the best one, by more than rounding.
    pub fn falls_short(&self, from: Holding, roll: Dice, keep: Dice) -> bool {
        let best = self.of(from.after(self.best(from, roll)));
        best.merit - self.of(from.after(keep)).merit > self.tolerance
    }

    /// Every keep from a roll, best first. `sign` turns a merit into the goal's own terms.
    pub fn rank(&self, from: Holding, roll: Dice, sign: f64) -> Vec<Advice> {
        self.ranked(from, roll, sign).collect()
    }

    /// The same one at a time, for those who want only the first few.
    pub fn ranked(&self, from: Holding, roll: Dice, sign: f64) -> impl Iterator<Item = Advice> {
        let course = self.course();
        let parts = roll.parts();
        let mut order = [SortKey(0); MOST_KEEPS];
        let mut count = 0;
        for (place, &keep) in parts.iter().enumerate() {
            if course.allows(from, roll, keep) {
                let hand = self.hands.of(from.after(keep));
                order[count] = SortKey::new(self.by_hand[hand.index()].preference, place, hand);
                count += 1;
            }
        }
        order[..count].sort_unstable();

        let best = order[..count].last().map_or(0.0, |key| self.by_hand[key.hand()].merit);
        let mut loss = 0.0;
        (0..count).rev().map(move |index| {
            let key = order[index];
            let Value { merit, mean, bust_rate, .. } = self.by_hand[key.hand()];
            // Keeps that differ only by rounding have one loss.
            if best - merit > loss + self.tolerance {
                loss = best - merit;
            }
            Advice { keep: parts[key.place()], value: sign * merit, loss, mean, bust_rate }
        })
    }
}

/// A keep's preference, its place among the roll's parts and its hand, in one word. Compiling a
/// `human` sorts millions of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(u32);

impl SortKey {
    const HAND_BITS: u32 = 13;
    const PLACE_BITS: u32 = MOST_KEEPS.ilog2();

    fn new(preference: i16, place: usize, hand: Hand) -> Self {
        let high = (preference as u32) << Self::PLACE_BITS | place as u32;
        Self(high << Self::HAND_BITS | u32::from(hand.0))
    }

    fn place(self) -> usize {
        (self.0 >> Self::HAND_BITS) as usize % MOST_KEEPS
    }

    fn hand(self) -> usize {
        self.0 as usize % (1 << Self::HAND_BITS)
    }
}
