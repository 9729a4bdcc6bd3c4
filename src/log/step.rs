//! A roll with its keep, in two bytes. A log of ten million turns has some 45 million of them.

use std::sync::LazyLock;

use crate::game::{Dice, MOST_DICE};

/// Its place among all 18,564 rolls with a part of their dice kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step(u16);

struct Numbering {
    /// For each step.
    rolls: Vec<Dice>,
    keeps: Vec<Dice>,
    /// For each roll, the first of its steps.
    firsts: Vec<usize>,
}

static NUMBERING: LazyLock<Numbering> = LazyLock::new(|| {
    let mut numbering = Numbering { rolls: Vec::new(), keeps: Vec::new(), firsts: Vec::new() };
    for roll in Dice::up_to(MOST_DICE) {
        numbering.firsts.push(numbering.rolls.len());
        for &keep in roll.parts() {
            numbering.rolls.push(roll);
            numbering.keeps.push(keep);
        }
    }
    numbering
});

impl Step {
    /// `keep` must be a part of `roll`.
    pub fn new(roll: Dice, keep: Dice) -> Self {
        let earlier_parts = roll.parts().iter().take_while(|&&part| part != keep).count();
        Self((NUMBERING.firsts[roll.index()] + earlier_parts) as u16)
    }

    pub fn roll(self) -> Dice {
        NUMBERING.rolls[usize::from(self.0)]
    }

    pub fn keep(self) -> Dice {
        NUMBERING.keeps[usize::from(self.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_roll_and_keep_comes_back() {
        for roll in Dice::up_to(MOST_DICE) {
            for &keep in roll.parts() {
                let step = Step::new(roll, keep);
                assert_eq!((step.roll(), step.keep()), (roll, keep));
            }
        }
        assert_eq!(NUMBERING.rolls.len(), 18_564);
    }
}
