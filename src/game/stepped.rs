//! The one shape of every game that is stepped, so that a turn is played alike in all of them.

use super::{Dice, Position, Race, Round, Score};
use crate::message::Result;

/// Each method is the game's own of that name.
pub(crate) trait Stepped {
    fn roll(&mut self, dice: Dice) -> Result<Position<'_>>;
    fn keep(&mut self, dice: Dice) -> Result<Option<Score>>;
}

impl Stepped for Round {
    fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
        self.roll(dice)
    }

    fn keep(&mut self, dice: Dice) -> Result<Option<Score>> {
        self.keep(dice)
    }
}

impl Stepped for Race {
    fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
        self.roll(dice)
    }

    fn keep(&mut self, dice: Dice) -> Result<Option<Score>> {
        self.keep(dice)
    }
}
