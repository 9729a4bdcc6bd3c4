//! Playing one dealt turn, die by die.
//!
//! [`step_turn`] takes it through the game's own [`Turn`], which checks every roll and keep. Every
//! way of playing must agree with that. [`finish_turn`] is the same loop without the checks, for
//! the rows of a log and the playoffs of races and matches, which come by the million.

use super::dealing::Throws;
use crate::game::{Dice, Ending, Holding, Rules, Score, Throw, Turn};
use crate::message::Result;
use crate::strategy::Play;

pub(crate) struct SteppedTurn {
    pub steps: Vec<Step>,
    pub score: Score,
}

/// One roll and its keep.
pub(crate) struct Step {
    pub from: Holding,
    pub throw: Throw,
    /// What chance gave for choosing the keep.
    pub draw: u32,
    pub keep: Dice,
}

/// Steps `turn` to its end, with the dice in this `place` of `dice`.
pub(crate) fn step_turn(
    mut turn: Turn,
    play: &Play,
    rules: &Rules,
    dice: Throws<'_>,
    place: usize,
) -> Result<SteppedTurn> {
    let mut steps = Vec::new();
    loop {
        if let Some(score) = turn.score() {
            return Ok(SteppedTurn { steps, score });
        }
        let from = turn.holding;
        let (throw, draw) = dice.next_roll(place, rules, from);
        turn.roll(throw.dice())?;
        let keep = play.draw(from, throw.dice(), draw).minus(from.kept);
        turn.keep(keep)?;
        steps.push(Step { from, throw, draw, keep });
    }
}

/// Plays one turn, showing `watch` each throw with what was held before it and the dice held after.
pub(crate) fn finish_turn(
    play: &Play,
    rules: &Rules,
    dice: Throws<'_>,
    turn: usize,
    mut watch: impl FnMut(Holding, Throw, Dice),
) -> Holding {
    let mut holding = Holding::START;
    while holding.kept.len() < rules.dice() {
        let (throw, draw) = dice.next_roll(turn, rules, holding);
        let held = play.draw(holding, throw.dice(), draw);
        watch(holding, throw, held);
        holding = Holding { rolls: holding.rolls + 1, kept: held };
    }
    holding
}

/// How that turn ends.
pub(crate) fn ending(play: &Play, rules: &Rules, dice: Throws<'_>, turn: usize) -> Ending {
    play.clock().ending(rules, finish_turn(play, rules, dice, turn, |_, _, _| {}))
}
