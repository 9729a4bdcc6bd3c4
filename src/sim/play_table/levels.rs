//! Taking turns through the levels together, where no row of a table can stand for their play.
//!
//! A list for each number of dice left says which turns are waiting there. Their tables are too
//! large for the nearest caches, so each level is a few short loops whose loads do not wait for one
//! another.
//!
//! # Example
//!
//! Four turns begin in the list for six dice. They keep 2, 1, 2 and 6 dice, and so join the lists
//! for four, five, four and none:
//!
//! ```text
//! dice left    0    1    2    3    4      5    6
//! before                                       0 1 2 3
//! after        3                   0 2    1
//! ```
//!
//! The level of five dice is played next, and turn 1 may then join the two that wait for four.

use std::sync::LazyLock;

use crate::game::MOST_DICE;
use crate::sim::dealing::{Throws, roll_of_each_slot};

/// One for each number of dice left, rounded up so that a mask does for a bounds check.
const LISTS: usize = (MOST_DICE + 1).next_power_of_two();

/// For each number of dice and each slot, the place of its roll.
static PLACES: LazyLock<[Vec<u16>; MOST_DICE + 1]> = LazyLock::new(|| {
    std::array::from_fn(|dice| roll_of_each_slot(dice).map(|roll| roll.place() as u16).collect())
});

/// The turns that throw so many dice.
pub(super) struct Level<'a> {
    pub left: usize,
    /// Each one's place in the list of turns.
    pub waiting: &'a [u16],
    /// The place of each one's roll.
    pub rolls: &'a [u16],
    /// To be filled in with the dice that each has left after its keep.
    pub left_after: &'a mut [u8],
}

/// Gives `keep` each level of `turns`, which begin with `all` dice.
#[inline(always)]
pub(super) fn play(all: usize, dice: Throws<'_>, turns: &[u16], mut keep: impl FnMut(Level<'_>)) {
    // The lists lie end to end, each with room for every turn. All but the last begin empty.
    let room = turns.len();
    let mut lists = vec![0; (all + 1) * room];
    let mut ends: [usize; LISTS] = std::array::from_fn(|left| left * room);
    for (waiting, index) in lists[all * room..].iter_mut().zip(0..) {
        *waiting = index;
    }
    ends[all] += room;

    let mut rolls = vec![0; room];
    let mut left_after = vec![0; room];
    for left in (1..=all).rev() {
        let slots = dice.slots(left).as_flattened();
        let places = &PLACES[left][..];
        let (later_lists, waiting) = lists[..ends[left]].split_at_mut(left * room);
        for (roll, &index) in rolls.iter_mut().zip(&*waiting) {
            let turn = turns[usize::from(index)];
            let slot = slots[usize::from(turn)];
            *roll = places[usize::from(slot)];
        }
        keep(Level { left, waiting, rolls: &rolls, left_after: &mut left_after });
        for (&index, &next) in waiting.iter().zip(&left_after) {
            let end = &mut ends[usize::from(next) % LISTS];
            later_lists[*end] = index;
            *end += 1;
        }
    }
}
