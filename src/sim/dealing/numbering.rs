//! Which throw each dealt number stands for.
//!
//! Each number below 6^n is one ordered throw of n dice. Throws of the same faces are numbered
//! side by side, and grouped by a stride that divides how many of them there are. Dividing by the
//! stride then finds a throw's *slot*, which only throws of the same faces share. So a table row
//! for six dice has 1,090 entries in place of 46,656, and costs no lookup to index.
//!
//! # Example: two dice
//!
//! The 6 doubles fall in one order each and the other 15 rolls in two, so the 36 numbers are:
//!
//! ```text
//! number  0  1  2  3  4  5 |  6  7 |  8  9 | … | 34 35
//! throw  11 22 33 44 55 66 | 12 21 | 13 31 | … | 56 65
//! slot    0  1  2  3  4  5 |   6   |   7   | … |  20
//! ```
//!
//! That is two stretches: stride 1 from number 0, and stride 2 from number 6. Each has a formula,
//! here `n` and `6 + (n - 6) / 2`. For 9 they give 9 and 7, and for 2 they give 2 and 4. The lesser
//! is the slot both times, so a vector needs no branch.
//!
//! # Where the tables come from
//!
//! A roll joins the stretch of the largest stride that divides its number of orders, and so a
//! stretch begins after all the throws of the smaller strides. Any strides would be right; more of
//! them give fewer slots but cost a division each. They fix which dice a seed gives, so they never
//! change. `SLOTS` adds up each stretch's length over its stride, and the test below checks both.

use std::sync::OnceLock;

use crate::game::{Dice, Face, MOST_DICE, Throw};

/// The numbers from `start` on, in which each slot has `stride` throws.
#[derive(Clone, Copy)]
struct Stretch {
    stride: u16,
    start: u16,
}

const fn stretch(stride: u16, start: u16) -> Stretch {
    Stretch { stride, start }
}

/// For each number of dice.
const STRETCHES: [&[Stretch]; MOST_DICE + 1] = [
    &[stretch(1, 0)],
    &[stretch(1, 0)],
    &[stretch(1, 0), stretch(2, 6)],
    &[stretch(1, 0), stretch(3, 6)],
    &[stretch(1, 0), stretch(2, 6), stretch(12, 216)],
    &[stretch(1, 0), stretch(5, 6), stretch(20, 456), stretch(30, 1656)],
    &[stretch(1, 0), stretch(5, 186), stretch(30, 936), stretch(180, 18936)],
];

/// How many slots there are for each number of dice.
pub(crate) const SLOTS: [usize; MOST_DICE + 1] = [1, 6, 21, 76, 201, 360, 1090];

#[inline(always)]
pub(super) fn slot<const DICE: usize>(number: u16) -> u16 {
    slot_in(STRETCHES[DICE], number)
}

/// Each stretch's formula overshoots outside its own stretch, so the least is the right one.
#[inline(always)]
fn slot_in(stretches: &[Stretch], number: u16) -> u16 {
    let mut slot = number;
    let mut first_slot = 0;
    for pair in stretches.windows(2) {
        let earlier = pair[0];
        let Stretch { stride, start } = pair[1];
        first_slot += (start - earlier.start) / earlier.stride;
        // The same as `first_slot + (number - start) / stride`, with no step below zero.
        let lead = start.next_multiple_of(stride) - start;
        slot = slot.min(divide(number + lead, stride) + (first_slot - start.div_ceil(stride)));
    }
    slot
}

/// Exact for every throw's number. Left to itself the compiler divides small ones as bytes, slowly.
#[inline(always)]
fn divide(number: u16, stride: u16) -> u16 {
    let extra_bits = if stride > 20 { stride.ilog2() } else { 0 };
    let reciprocal = (1 << (16 + extra_bits)) / u32::from(stride) + 1;
    ((u32::from(number) * reciprocal) >> 16) as u16 >> extra_bits
}

/// The different rolls of `dice` dice in the order of their numbers, each with how many slots
/// it fills.
pub(crate) fn rolls_by_slot(dice: usize) -> &'static [(Dice, usize)] {
    static ROLLS: [OnceLock<Vec<(Dice, usize)>>; MOST_DICE + 1] = [const { OnceLock::new() }; _];
    ROLLS[dice].get_or_init(|| {
        let mut rolls: Vec<Dice> = Dice::of_size(dice).collect();
        rolls.sort_by_key(|&roll| stride_of(roll));
        rolls.iter().map(|&roll| (roll, usize::from(roll.orders() / stride_of(roll)))).collect()
    })
}

/// The largest stride that divides the roll's number of orders.
fn stride_of(roll: Dice) -> u16 {
    let strides = STRETCHES[roll.len()].iter().map(|stretch| stretch.stride);
    strides.filter(|&stride| roll.orders().is_multiple_of(stride)).max().unwrap_or(1)
}

/// The roll in each slot.
pub(super) fn roll_of_each_slot(dice: usize) -> impl Iterator<Item = Dice> {
    rolls_by_slot(dice).iter().flat_map(|&(roll, slots)| std::iter::repeat_n(roll, slots))
}

/// Room for the slots of any number of dice. A power of two, so that a mask does for a bounds check.
const SLOT_ROOM: usize = SLOTS[MOST_DICE].next_power_of_two();

/// For each slot, the [place](Dice::place) of its roll.
pub(crate) fn places_by_slot(dice: usize) -> &'static [u16; SLOT_ROOM] {
    static PLACES: [OnceLock<[u16; SLOT_ROOM]>; MOST_DICE + 1] = [const { OnceLock::new() }; _];
    PLACES[dice].get_or_init(|| {
        let mut places = [0; SLOT_ROOM];
        for (place, roll) in places.iter_mut().zip(roll_of_each_slot(dice)) {
            *place = roll.place() as u16;
        }
        places
    })
}

/// The same for each number of dice, and then each throw's number.
pub(crate) fn places_by_number() -> &'static [Vec<u16>; MOST_DICE + 1] {
    static PLACES: OnceLock<[Vec<u16>; MOST_DICE + 1]> = OnceLock::new();
    PLACES.get_or_init(|| {
        std::array::from_fn(|dice| {
            let mut places = Vec::new();
            for &(roll, _) in rolls_by_slot(dice) {
                places.extend(std::iter::repeat_n(roll.place() as u16, roll.orders().into()));
            }
            places
        })
    })
}

pub(super) fn throw(dice: usize, number: u16) -> Throw {
    static THROWS: [OnceLock<Vec<Throw>>; MOST_DICE + 1] = [const { OnceLock::new() }; _];
    let throws = THROWS[dice].get_or_init(|| {
        let mut throws = Vec::new();
        for &(roll, _) in rolls_by_slot(dice) {
            arrange(Throw::default(), roll, &mut throws);
        }
        throws
    });
    throws[usize::from(number)]
}

/// Adds `begun` followed by each order of `rest`.
fn arrange(begun: Throw, rest: Dice, throws: &mut Vec<Throw>) {
    if rest.is_empty() {
        throws.push(begun);
    }
    for face in Face::ALL.into_iter().filter(|&face| rest.count(face) > 0) {
        arrange(begun.then(face), rest.minus(Dice::NONE.with(face)), throws);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn each_number_is_a_different_throw_and_its_slot_holds_its_faces() {
        for dice in 1..=MOST_DICE {
            let by_slot: Vec<Dice> = roll_of_each_slot(dice).collect();
            assert_eq!(by_slot.len(), SLOTS[dice]);
            let mut seen = HashSet::new();
            for number in 0..6u16.pow(dice as u32) {
                assert!(seen.insert(throw(dice, number)));
                let slot = usize::from(slot_in(STRETCHES[dice], number));
                assert_eq!(by_slot[slot], throw(dice, number).dice());
            }
        }
    }
}
