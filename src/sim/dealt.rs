//! A turn that has been dealt, for whoever plays it apart from the kernel.

use super::dealing::Throws;
use super::reference;
use crate::game::{Ending, Rules, Situation};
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

/// Plays a turn and says how it ends. It is also told the game's place in its block, and the seat.
pub(crate) type PlayTurn<'a> = &'a mut dyn FnMut(usize, usize, DealtTurn<'_>) -> Ending;

impl DealtTurn<'_> {
    /// Plays it die by die.
    pub fn played(self, rules: &Rules) -> Ending {
        reference::ending(self.play, rules, self.dice, self.turn)
    }

    /// Plays it as a [`Turn`](crate::Turn), which checks every roll and keep.
    #[cfg(test)]
    pub fn stepped(self, rules: &Rules) -> Ending {
        let fresh = crate::Turn::in_round(rules, self.situation, Default::default());
        let stepped = reference::step_turn(fresh.clone(), self.play, rules, self.dice, self.turn);
        let stepped = stepped.unwrap();
        let sets_cap = rules.leader_caps() && fresh.target().is_none();
        let cap = if sets_cap { stepped.steps.len() as u8 } else { 0 };
        Ending { rank: rules.rank(stepped.score), cap }
    }
}
