//! Playing the turns whose plays leave keeps to chance.
//!
//! They go through the levels together, as other turns do, so that their loads overlap. A list for
//! each number of dice left says which turns are waiting there.

use std::sync::LazyLock;

use crate::game::{DICE_SETS, Dice, Holding, MOST_DICE, Rules};
use crate::sim::dealing::{BLOCK, Throws, rolls_by_slot};
use crate::strategy::Mix;

/// For each number of dice and each slot, the place of its roll.
static PLACES: LazyLock<[Vec<u16>; MOST_DICE + 1]> = LazyLock::new(|| {
    let places = |&(roll, slots): &(Dice, usize)| std::iter::repeat_n(roll.place() as u16, slots);
    std::array::from_fn(|dice| rolls_by_slot(dice).iter().flat_map(places).collect())
});

/// The rank of each set of dice that a turn can end on.
pub(super) fn ranks(rules: &Rules) -> Vec<u16> {
    let mut ranks = vec![0; DICE_SETS];
    Dice::of_size(rules.dice()).for_each(|all| ranks[all.index()] = rules.rank_of(all).0.into());
    ranks
}

/// Plays each of `turns` with its mix, and gives `finish` its number and what it ends on.
pub(super) fn play(
    all: usize,
    dice: Throws<'_>,
    turns: &[(u16, &Mix)],
    mut finish: impl FnMut(usize, Holding),
) {
    let (mut waiting, mut counts) = ([[0u16; BLOCK]; MOST_DICE + 1], [0; MOST_DICE + 1]);
    let mut kept = [Holding::START; BLOCK];
    (waiting[all], counts[all]) = (std::array::from_fn(|index| index as u16), turns.len());
    for left in (1..=all).rev() {
        let (slots, places) = (dice.slots(left).as_flattened(), &PLACES[left]);
        let (fewer, here) = waiting.split_at_mut(left);
        let here = &here[0][..counts[left]];
        for &index in here {
            let ((turn, mix), kept) =
                (turns[usize::from(index)], &mut kept[usize::from(index) % BLOCK]);
            let roll = places[usize::from(slots[usize::from(turn)])];
            *kept = Holding {
                rolls: kept.rolls + 1,
                kept: mix.draw(*kept, roll.into(), dice.draw(turn.into(), left)),
            };
        }
        // Apart from the loads above, which would otherwise wait for the counts.
        for &index in here {
            let next = all - kept[usize::from(index) % BLOCK].kept.len();
            fewer[next][counts[next] % BLOCK] = index;
            counts[next] += 1;
        }
    }
    turns.iter().zip(kept).for_each(|(&(turn, _), all)| finish(turn.into(), all));
}
