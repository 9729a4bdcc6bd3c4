//! Kept dice, reduced to what still matters for the rest of the turn.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Dice, MOST_DICE, Rules};

/// Kept dice with the same future: as many dice, the same qualifiers missing, the same points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hand(pub u16);

impl Hand {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Every hand under some rules, numbered from the finished ones back to the empty one.
#[derive(Debug)]
pub(crate) struct Hands {
    of_kept: Vec<Hand>,
    examples: Vec<Dice>,
    with_left: [Range<usize>; MOST_DICE + 1],
}

impl Hands {
    pub fn new(rules: &Rules) -> Self {
        let mut of_kept = vec![Hand::default(); Dice::up_to(rules.dice()).len()];
        let mut examples = Vec::new();
        let mut with_left: [Range<usize>; MOST_DICE + 1] = Default::default();
        for (left, hands) in with_left.iter_mut().enumerate().take(rules.dice() + 1) {
            let first = examples.len();
            let mut seen = FxHashMap::default();
            for kept in Dice::of_size(rules.dice() - left) {
                let missing = rules.missing(kept);
                // Hands that can no longer qualify are all one hand.
                let future = (missing.len() <= left).then(|| (missing, rules.points(kept)));
                of_kept[kept.index()] = *seen.entry(future).or_insert_with(|| {
                    examples.push(kept);
                    Hand(examples.len() as u16 - 1)
                });
            }
            *hands = first..examples.len();
        }
        Self { of_kept, examples, with_left }
    }

    pub fn len(&self) -> usize {
        self.examples.len()
    }

    pub fn of(&self, kept: Dice) -> Hand {
        self.of_kept[kept.index()]
    }

    /// Some kept dice that make the hand with this index.
    pub fn example(&self, hand: usize) -> Dice {
        self.examples[hand]
    }

    /// The indices of the hands with `left` dice still to roll.
    pub fn with_left(&self, left: usize) -> Range<usize> {
        self.with_left[left].clone()
    }
}
