//! Fair dice for programs that step a game.

use std::hash::{BuildHasher, RandomState};

use super::random::Random;
use super::{Dice, Face, MOST_DICE};

/// A supply of fair dice. A seed gives the same dice on every machine.
///
/// ```
/// use midnight_sim::Cup;
///
/// let roll = Cup::new(7).roll(6);
/// assert_eq!((roll.len(), roll), (6, Cup::new(7).roll(6)));
/// ```
#[derive(Clone, Debug)]
pub struct Cup {
    dice: Random,
    /// Apart from the dice, so that choices change none of them.
    draws: Random,
}

impl Cup {
    /// The dice of this seed.
    pub fn new(seed: u64) -> Self {
        Self { dice: Random::new(seed), draws: Random::new(!seed) }
    }

    /// A seed from the system's randomness, below 2^53 so that every JSON reader keeps it whole.
    /// On a target without any, such as bare WebAssembly, it repeats from run to run.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(()) >> 11
    }

    /// Draws one of some weighted things, such as a player's [choices](crate::Player::choices).
    pub fn choose<'a, T>(&mut self, choices: &'a [(T, f64)]) -> Option<&'a T> {
        let total: f64 = choices.iter().map(|(_, weight)| weight).sum();
        let mut left = self.draws.fraction() * total;
        for (choice, weight) in choices {
            left -= weight;
            if left < 0.0 {
                return Some(choice);
            }
        }
        choices.first().map(|(choice, _)| choice)
    }

    /// Throws this many dice, up to six.
    pub fn roll(&mut self, dice: usize) -> Dice {
        let mut roll = Dice::NONE;
        for _ in 0..dice.min(MOST_DICE) {
            roll = roll.with(Face::ALL[self.dice.below(6)]);
        }
        roll
    }
}
