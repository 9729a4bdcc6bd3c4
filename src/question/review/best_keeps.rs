//! Remembering best play's keeps in one situation. Finding them again for every roll would be a
//! third of the work of a long review.

use std::sync::OnceLock;

use crate::exact::best_play::Values;
use crate::game::{Dice, Holding};

/// For each holding, once it is met, the keep from each of its rolls.
#[derive(Clone)]
pub(super) struct BestKeeps(Vec<OnceLock<Box<[Dice]>>>);

impl BestKeeps {
    pub fn new(values: &Values) -> Self {
        let course = values.course();
        Self(vec![OnceLock::new(); course.clock.room(course.rules)])
    }

    /// As [`Values::best`], for the `values` that it was made for.
    pub fn of(&self, values: &Values, from: Holding, roll: Dice) -> Dice {
        let find_all = || Dice::of_size(roll.len()).map(|roll| values.best(from, roll)).collect();
        self.0[values.course().clock.sees(from).index()].get_or_init(find_all)[roll.place()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{Payoff, Solver};
    use crate::testing::rules;

    #[test]
    fn they_are_the_keeps_that_the_values_give() {
        for toml in ["dice = 4", "dice = 4\nrolls = 3\nmust_keep = false"] {
            let rules = rules(toml);
            let values = Values::new(&Solver::new(&rules), &Payoff::merit(&rules));
            let remembered = BestKeeps::new(&values);
            for from in values.course().holdings() {
                for roll in Dice::of_size(4 - from.kept.len()) {
                    assert_eq!(remembered.of(&values, from, roll), values.best(from, roll));
                }
            }
        }
    }
}
