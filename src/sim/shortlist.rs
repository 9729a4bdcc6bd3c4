//! The hands that are worth a look from each roll.
//!
//! Most keeps are never the answer, because some other keep from that roll is sure to be as good.
//! From 1 2 5 6, nobody who plays for a high score keeps the 2 or the 5 without the 6. Those that are
//! left make a short list, and many rolls have the same one.

use crate::game::{Dice, Hand, Hands};

/// Where the rolls from one hand may lead.
pub(super) struct Shortlists {
    /// The different lists, each in order.
    pub lists: Vec<Vec<Hand>>,
    /// In the order of the rolls' places. A finished hand has no rolls.
    pub list_of_roll: Vec<usize>,
}

impl Shortlists {
    /// `is_as_good` says whether its first hand is sure to be worth as much as its second.
    pub fn new(hands: &Hands, hand: usize, is_as_good: impl Fn(Hand, Hand) -> bool) -> Self {
        let mut lists = Vec::new();
        let mut list_of_roll = Vec::new();
        for roll in Dice::of_size(hands.left(hand)).filter(|roll| !roll.is_empty()) {
            let mut list: Vec<Hand> = Vec::new();
            for option in hands.options(hand, roll) {
                if !list.iter().any(|&listed| is_as_good(listed, option)) {
                    list.retain(|&listed| !is_as_good(option, listed));
                    list.push(option);
                }
            }
            let known = lists.iter().position(|known| *known == list);
            list_of_roll.push(known.unwrap_or(lists.len()));
            if known.is_none() {
                lists.push(list);
            }
        }
        Self { lists, list_of_roll }
    }
}
