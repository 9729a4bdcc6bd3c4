//! Taking turns through the levels together, where no row of a table can stand for their play.
//!
//! A list for each number of dice left says which turns are waiting there. Their tables are too
//! large for the nearest caches, so each level is a few short loops whose loads do not wait for one
//! another.

use std::sync::LazyLock;

use crate::game::{Dice, MOST_DICE};
use crate::sim::dealing::{Throws, rolls_by_slot};

/// For each number of dice and each slot, the place of its roll.
static PLACES: LazyLock<[Vec<u16>; MOST_DICE + 1]> = LazyLock::new(|| {
    let places = |&(roll, slots): &(Dice, usize)| std::iter::repeat_n(roll.place() as u16, slots);
    std::array::from_fn(|dice| rolls_by_slot(dice).iter().flat_map(places).collect())
});

/// The turns that throw so many dice.
pub(super) struct Level<'a> {
    pub left: usize,
    /// Each one's place in the list of turns, and the place of its roll.
    pub waiting: &'a [u16],
    pub rolls: &'a [u16],
    /// To be filled in with the dice that each has left after its keep.
    pub lefts: &'a mut [u8],
}

/// Gives `keep` each level of `turns`, which begin with `all` dice.
#[inline(always)]
pub(super) fn play(all: usize, dice: Throws<'_>, turns: &[u16], mut keep: impl FnMut(Level<'_>)) {
    let (room, mut ends) = (turns.len(), [0; MOST_DICE + 2]);
    let (mut lists, mut rolls, mut lefts) =
        (vec![0; (all + 1) * room], vec![0; room], vec![0; room]);
    lists[all * room..].iter_mut().zip(0..).for_each(|(waiting, index)| *waiting = index);
    ends.iter_mut()
        .enumerate()
        .for_each(|(left, end)| *end = (left + usize::from(left == all)) * room);
    for left in (1..=all).rev() {
        let (slots, places) = (dice.slots(left).as_flattened(), &PLACES[left][..]);
        let (fewer, waiting) = lists[..ends[left]].split_at_mut(left * room);
        for (roll, &index) in rolls.iter_mut().zip(&*waiting) {
            *roll = places[usize::from(slots[usize::from(turns[usize::from(index)])])];
        }
        keep(Level { left, waiting, rolls: &rolls, lefts: &mut lefts });
        for (&index, &next) in waiting.iter().zip(&lefts) {
            let end = &mut ends[usize::from(next) % 8];
            fewer[*end] = index;
            *end += 1;
        }
    }
}
