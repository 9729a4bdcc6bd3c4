//! Stepping a game in every way that it can go.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Dice, Position, Stepped};

/// The chance of each way that a stepped game can end, over every roll and every choice.
/// `dice_to_roll` gives nothing once the game is over.
pub fn every_ending<G: Stepped + Clone + Eq + Hash>(
    start: G,
    dice_to_roll: impl Fn(&G) -> Option<usize>,
    choices: impl Fn(&G, &Position<'_>) -> Vec<(Dice, f64)>,
) -> Vec<(G, f64)> {
    let mut endings = Vec::new();
    let mut going = FxHashMap::from_iter([(start, 1.0)]);
    while !going.is_empty() {
        for (game, reach) in std::mem::take(&mut going) {
            let Some(dice) = dice_to_roll(&game) else {
                endings.push((game, reach));
                continue;
            };
            if reach < 1e-13 {
                continue;
            }
            for roll in Dice::of_size(dice) {
                let mut rolled = game.clone();
                for (keep, chance) in choices(&game, &rolled.roll(roll).unwrap()) {
                    let mut next = rolled.clone();
                    next.keep(keep).unwrap();
                    *going.entry(next).or_default() += reach * roll.chance() * chance;
                }
            }
        }
    }
    endings
}
