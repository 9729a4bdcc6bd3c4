//! Who starts. For a race everybody throws six dice, the highest total starts, and those who tie
//! throw again. A match goes by the seats.

use std::hint::select_unpredictable as select;
use std::sync::LazyLock;

use super::table::ContestSimulation;
use crate::game::Face;
use crate::sim::dealing::{BLOCK, Shoe, Stream, Throws, rolls_by_slot, turns_in_block};

const DICE: usize = 6;

/// The pips on six dice, for each slot.
static PIPS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut pips = Vec::new();
    for &(roll, slots) in rolls_by_slot(DICE) {
        let total: u8 = roll.faces().map(Face::pips).sum();
        pips.extend(std::iter::repeat_n(total, slots));
    }
    pips
});

enum Highest {
    Alone { place: usize },
    Shared { total: u8 },
}

/// Begins a block's dice, and gives the starter of each of its games.
pub(super) fn starters(game: &ContestSimulation, shoe: &mut Shoe, block: u64) -> Vec<usize> {
    shoe.start(Stream::PLAYERS, block);
    match game.contest.goal() {
        Some(_) => rolled_starters(game, shoe, block),
        None => seated_starters(game, block),
    }
}

/// When everybody moves on a seat, the last player comes round to the first.
fn seated_starters(game: &ContestSimulation, block: u64) -> Vec<usize> {
    let orders = game.contest.starters(game.rotate, game.players.len());
    let mut moved = (block * BLOCK as u64 % orders as u64) as usize;
    let mut starters = Vec::new();
    for _ in 0..turns_in_block(game.games, block) {
        starters.push(if moved == 0 { 0 } else { orders - moved });
        moved = if moved + 1 == orders { 0 } else { moved + 1 };
    }
    starters
}

fn rolled_starters(game: &ContestSimulation, shoe: &mut Shoe, block: u64) -> Vec<usize> {
    let pips = PIPS.as_slice();
    let mut starters = Vec::with_capacity(turns_in_block(game.games, block));
    let mut throwers = Vec::new();
    for _ in 0..turns_in_block(game.games, block) {
        starters.push(starter(shoe, game.players.len(), pips, &mut throwers));
    }
    starters
}

/// `throwers` is only room to work in.
#[inline(always)]
fn starter(shoe: &mut Shoe, players: usize, pips: &[u8], throwers: &mut Vec<usize>) -> usize {
    let mut dice = shoe.take(players);
    let mut shared = match highest(dice, pips) {
        Highest::Alone { place } => return place,
        Highest::Shared { total } => total,
    };
    throwers.clear();
    throwers.extend(0..players);
    loop {
        let mut still_in = 0;
        for place in 0..throwers.len() {
            if pips[dice.slot(place, DICE)] == shared {
                throwers[still_in] = throwers[place];
                still_in += 1;
            }
        }
        throwers.truncate(still_in);
        dice = shoe.take(still_in);
        shared = match highest(dice, pips) {
            Highest::Alone { place } => return throwers[place],
            Highest::Shared { total } => total,
        };
    }
}

#[inline(always)]
fn highest(dice: Throws<'_>, pips: &[u8]) -> Highest {
    let mut best = 0;
    let mut first = 0;
    let mut last = 0;
    for place in 0..dice.len() {
        let total = pips[dice.slot(place, DICE)];
        first = select(total > best, place, first);
        last = select(total >= best, place, last);
        best = best.max(total);
    }
    if first == last { Highest::Alone { place: first } } else { Highest::Shared { total: best } }
}
