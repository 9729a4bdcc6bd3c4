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
    let mut games = vec![start.clone()];
    let mut numbers = FxHashMap::from_iter([(start, 0)]);
    // Where each game leads, by number. Races and playoffs come back to the same ones many times.
    let mut steps: FxHashMap<usize, Vec<(usize, f64)>> = FxHashMap::default();
    let mut endings = Vec::new();
    let mut going = FxHashMap::from_iter([(0, 1.0)]);
    while !going.is_empty() {
        for (number, reach) in std::mem::take(&mut going) {
            let Some(dice) = dice_to_roll(&games[number]) else {
                endings.push((games[number].clone(), reach));
                continue;
            };
            if reach < 1e-13 {
                continue;
            }
            let leads_to = steps.entry(number).or_insert_with(|| {
                let mut leads_to = Vec::new();
                for (next, chance) in every_step(&games[number], dice, &choices) {
                    let next = numbers.entry(next).or_insert_with_key(|next| {
                        games.push(next.clone());
                        games.len() - 1
                    });
                    leads_to.push((*next, chance));
                }
                leads_to
            });
            for &(next, chance) in leads_to.iter() {
                *going.entry(next).or_default() += reach * chance;
            }
        }
    }
    endings
}

/// The game after each roll of so many dice and each keep from it, with its chance.
fn every_step<G: Stepped + Clone>(
    game: &G,
    dice: usize,
    choices: impl Fn(&G, &Position<'_>) -> Vec<(Dice, f64)>,
) -> Vec<(G, f64)> {
    let mut steps = Vec::new();
    for roll in Dice::of_size(dice) {
        let mut rolled = game.clone();
        for (keep, chance) in choices(game, &rolled.roll(roll).unwrap()) {
            let mut next = rolled.clone();
            next.keep(keep).unwrap();
            steps.push((next, roll.chance() * chance));
        }
    }
    steps
}
