//! A turn that has been dealt, and playing it in a stepped game.

use super::dealing::Throws;
use crate::game::{Course, Ending, Holding, Rules, Situation, Stepped};
use crate::message::Result;
use crate::strategy::Play;

#[derive(Clone, Copy)]
pub(crate) struct DealtTurn<'a> {
    pub player: usize,
    pub play: &'a Play,
    pub situation: Situation,
    pub dice: Throws<'a>,
    /// Its place among the `dice`.
    pub turn: usize,
}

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
