//! A strategy's answer to one roll: keeps, each with its chance.

use crate::game::{Dice, Holding};
use crate::message::Result;

/// Keeps from one roll, each with its chance.
pub(crate) type Choices = Vec<(Dice, f64)>;

/// Gives the choices from a holding and a roll, in one situation. No keep is listed twice.
pub(crate) type Chooser<'a> = Box<dyn Fn(Holding, Dice) -> Result<Choices> + 'a>;

/// Joins equal keeps, and [normalises](normalise_choices) what is left.
pub(crate) fn tidy_choices(choices: &mut Choices) {
    join_equal_keeps(choices);
    normalise_choices(choices);
}

pub(super) fn join_equal_keeps(choices: &mut Choices) {
    for later in (1..choices.len()).rev() {
        let (keep, weight) = choices[later];
        let first = choices[..later].iter_mut().find(|(known, _)| *known == keep);
        if let Some((_, first_weight)) = first {
            *first_weight += weight;
            choices.remove(later);
        }
    }
}

/// Drops the keeps with no weight, and makes the rest add up to 1, likeliest first.
#[inline]
pub(crate) fn normalise_choices(choices: &mut Choices) {
    let total: f64 = choices.iter().map(|(_, weight)| weight).sum();
    let mut is_in_order = true;
    let mut earlier = f64::INFINITY;
    for (_, weight) in choices.iter_mut() {
        *weight /= total;
        is_in_order &= (*weight > 0.0) & (*weight <= earlier);
        earlier = *weight;
    }
    if !is_in_order {
        choices.retain(|&(_, weight)| weight > 0.0);
        choices.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    }
}
