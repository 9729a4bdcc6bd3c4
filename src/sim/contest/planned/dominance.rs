//! Which hands are sure to be worth as much as others, under any payoff that likes a better score.
//!
//! One hand is as good as another with as many dice and rolls left if every keep leaves it so. With
//! one die left, 1 4 6 6 6 is as good as 1 4 5 6 6, since each face leaves it a point ahead. A hand is
//! also as good as any that cannot beat the score that it can make sure of.

use std::ops::Range;

use crate::game::{Dice, Hand, Hands, Rank};

pub(super) struct Dominance {
    /// For each hand so far.
    hands: Vec<Prospects>,
}

struct Prospects {
    /// The score that it can make sure of, and the best that it can come to.
    sure: Rank,
    possible: Rank,
    level: Range<usize>,
    /// For each hand of that level.
    is_as_good: Vec<bool>,
}

impl Dominance {
    pub fn new(hands: &Hands) -> Self {
        let mut dominance = Self { hands: Vec::new() };
        for hand in hands.finished() {
            let rank = hands.course().rules.rank_of(hands.example(hand).kept);
            let prospects =
                Prospects { sure: rank, possible: rank, level: 0..0, is_as_good: Vec::new() };
            dominance.hands.push(prospects);
        }
        for level in hands.unfinished_levels() {
            for hand in level.clone() {
                let prospects = dominance.prospects(hands, hand, level.clone());
                dominance.hands.push(prospects);
            }
        }
        dominance
    }

    pub fn is_as_good(&self, hand: Hand, other: Hand) -> bool {
        let Prospects { sure, level, is_as_good, .. } = &self.hands[hand.index()];
        *sure >= self.hands[other.index()].possible
            || (level.contains(&other.index()) && is_as_good[other.index() - level.start])
    }

    fn prospects(&self, hands: &Hands, hand: usize, level: Range<usize>) -> Prospects {
        let mut sure = Rank(u8::MAX);
        let mut possible = Rank::BUST;
        for roll in Dice::of_size(hands.left(hand)) {
            let mut sure_from_roll = Rank::BUST;
            for next in hands.options(hand, roll) {
                sure_from_roll = sure_from_roll.max(self.hands[next.index()].sure);
                possible = possible.max(self.hands[next.index()].possible);
            }
            sure = sure.min(sure_from_roll);
        }
        let is_as_good =
            level.clone().map(|other| self.stays_as_good(hands, hand, other)).collect();
        Prospects { sure, possible, level, is_as_good }
    }

    /// Whether `hand` can make every keep that `other` can, and is then as good.
    fn stays_as_good(&self, hands: &Hands, hand: usize, other: usize) -> bool {
        let left = hands.left(hand);
        let after = |hand: usize, keep: Dice| {
            let from = hands.example(hand);
            let is_legal = keep.len() == left || hands.course().may_roll_on(from, keep);
            is_legal.then(|| hands.of(from.after(keep)))
        };
        Dice::up_to(left).all(|keep| match (after(hand, keep), after(other, keep)) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some(own), Some(others)) => self.is_as_good(own, others),
        })
    }
}
