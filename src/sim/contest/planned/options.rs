//! For each hand and each roll, all the hands that a keep can lead to.

use crate::game::{Dice, Hand, Hands};

pub(super) struct Options {
    hands: Vec<Hand>,
    /// Where those of each position begin, and then where the last one's end.
    starts: Vec<u32>,
    /// For each hand. Its other rolls follow in order.
    first_positions: Vec<usize>,
}

impl Options {
    pub fn new(hands: &Hands) -> Self {
        let mut options = Self { hands: Vec::new(), starts: vec![0], first_positions: Vec::new() };
        for hand in 0..hands.len() {
            options.first_positions.push(options.starts.len() - 1);
            for roll in Dice::of_size(hands.left(hand)).filter(|roll| !roll.is_empty()) {
                options.hands.extend(hands.options(hand, roll));
                options.starts.push(options.hands.len() as u32);
            }
        }
        options
    }

    /// `roll` is its place.
    pub fn of(&self, hand: Hand, roll: usize) -> &[Hand] {
        let position = self.first_positions[hand.index()] + roll;
        &self.hands[self.starts[position] as usize..self.starts[position + 1] as usize]
    }
}
