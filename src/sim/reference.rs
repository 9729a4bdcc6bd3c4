//! The plain die-by-die player. Every kernel must agree with it.

use super::dealing::Throws;
use crate::game::{Dice, Rank, Rules, Throw};
use crate::strategy::Play;

/// Plays one turn, showing `watch` each throw with the dice held before and after it.
pub(crate) fn play_turn(
    play: &Play,
    rules: &Rules,
    dice: Throws<'_>,
    turn: usize,
    mut watch: impl FnMut(Dice, Throw, Dice),
) -> Rank {
    let mut kept = Dice::NONE;
    while kept.len() < rules.dice() {
        let throw = dice.throw(turn, rules.dice() - kept.len());
        let held = play.draw(kept, throw.dice(), dice.draw(turn, rules.dice() - kept.len()));
        watch(kept, throw, held);
        kept = held;
    }
    rules.rank_of(kept)
}
