//! The plain die-by-die player. Every kernel must agree with it.

use super::dealing::Throws;
use crate::game::{Dice, Holding, Rank, Rules, Throw};
use crate::strategy::Play;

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

/// The same, for its rank.
pub(crate) fn play_turn(
    play: &Play,
    rules: &Rules,
    dice: Throws<'_>,
    turn: usize,
    watch: impl FnMut(Holding, Throw, Dice),
) -> Rank {
    rules.rank_of(finish_turn(play, rules, dice, turn, watch).kept)
}
