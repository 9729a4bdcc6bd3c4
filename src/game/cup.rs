//! Fair dice for programs that step a game.

use std::hash::{BuildHasher, RandomState};

use super::{Dice, Face, MOST_DICE, Throw};
use crate::game::random::Random;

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
        let mut left = self.draws.fraction() * choices.iter().map(|choice| choice.1).sum::<f64>();
        let drawn = choices.iter().find(|choice| {
            left -= choice.1;
            left < 0.0
        });
        drawn.or(choices.first()).map(|choice| &choice.0)
    }

    /// Throws this many dice, up to six.
    pub fn roll(&mut self, dice: usize) -> Dice {
        let faces = (0..dice.min(MOST_DICE)).map(|_| Face::ALL[self.dice.below(6)]);
        faces.fold(Throw::default(), Throw::then).dice()
    }
}
