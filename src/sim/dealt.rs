//! A turn that has been dealt, and playing it in a stepped game.

use super::raw::DealtTurn;
use crate::game::{Course, Ending, Holding, Rules, Stepped};
use crate::message::Result;

impl DealtTurn<'_> {
    /// Plays it as the current turn of `game`, which checks every roll and keep.
    pub fn step(self, game: &mut impl Stepped, rules: &Rules) -> Result<Ending> {
        let mut holding = Holding::START;
        loop {
            let (throw, draw) = self.dice.next_roll(self.turn, rules, holding);
            game.roll(throw.dice())?;
            let keep = self.play.draw(holding, throw.dice(), draw).minus(holding.kept);
            holding = holding.after(keep);
            if game.keep(keep)?.is_some() {
                return Ok(Course::new(rules, self.situation.cap).clock.ending(rules, holding));
            }
        }
    }
}
