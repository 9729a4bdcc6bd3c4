//! The value of each name, as a sum of what the dice show and what the situation fixes.

use std::ops::RangeInclusive;

use super::facts::{Fact, Facts};
use super::slot::Slot;
use super::syntax::Name;
use super::view::View;
use crate::game::Rules;

/// So many of some slots and of each fact, and a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    pub terms: Vec<Term>,
    pub facts: Facts,
    pub constant: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub slot: Slot,
    pub weight: i64,
}

impl Linear {
    pub fn of_name(name: Name, rules: &Rules) -> Self {
        match name {
            Name::Rolled => Self::of_slot(Slot::ROLLED),
            Name::Taken => Self::of_slot(Slot::TAKEN),
            Name::Left => Self::of_slot(Slot::LEFT),
            Name::Missing => Self::of_slot(Slot::MISSING),
            Name::Spare => Self::of_slot(Slot::SPARE),
            Name::Score => Self::of_slot(Slot::SCORE),
            Name::Bank => Self::of_slot(Slot::BANK),
            Name::Die => Self::of_slot(Slot::DIE),
            Name::RollNumber => Self::of_slot(Slot::ROLL_NUMBER),
            Name::RollsLeft => Self::of_slot(Slot::ROLLS_LEFT),
            Name::Showing(face) => Self::of_slot(Slot::showing(face)),
            Name::Kept(face) => Self::of_slot(Slot::kept(face)),
            Name::Target => Self::of_fact(Fact::Target),
            Name::After => Self::of_fact(Fact::After),
            Name::ToGo => Self::of_fact(Fact::ToGo),
            Name::RivalToGo => Self::of_fact(Fact::RivalToGo),
            Name::Lead => Self::of_fact(Fact::Lead),
            Name::TurnsLeft => Self::of_fact(Fact::TurnsLeft),
            Name::Need => Self {
                terms: vec![Term { slot: Slot::SCORE, weight: -1 }],
                constant: if rules.low_wins() { -1 } else { 1 },
                ..Self::of_fact(Fact::Target)
            },
        }
    }

    fn of_slot(slot: Slot) -> Self {
        Self { terms: vec![Term { slot, weight: 1 }], ..Self::default() }
    }

    fn of_fact(fact: Fact) -> Self {
        Self { facts: Facts::default().with(fact, 1), ..Self::default() }
    }

    /// Adds `times` of `other`.
    pub fn add(&mut self, other: &Self, times: i64) {
        for &Term { slot, weight } in &other.terms {
            match self.terms.iter_mut().find(|term| term.slot == slot) {
                Some(term) => term.weight += weight * times,
                None => self.terms.push(Term { slot, weight: weight * times }),
            }
        }
        self.terms.retain(|term| term.weight != 0);
        self.facts.add(&other.facts, times);
        self.constant += other.constant * times;
    }

    pub fn times(&self, factor: i64) -> Self {
        let mut product = Self::default();
        product.add(self, factor);
        product
    }

    pub fn ignores_dice(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn ignores_situation(&self) -> bool {
        self.facts == Facts::default()
    }

    pub fn is_constant(&self) -> bool {
        self.ignores_dice() && self.ignores_situation()
    }

    /// The part that is fixed for a whole turn, in a situation with these facts.
    #[inline(always)]
    pub fn offset(&self, facts: &Facts) -> i64 {
        self.constant + self.facts.weigh(facts)
    }

    /// The part that changes with the dice.
    pub fn dice_part(&self, view: &View) -> i64 {
        self.terms.iter().map(|term| term.weight * i64::from(view.get(term.slot))).sum()
    }

    /// Every value that [`Self::dice_part`] can have, given those of each slot.
    pub fn dice_range(
        &self,
        range_of: impl Fn(Slot) -> RangeInclusive<i64>,
    ) -> RangeInclusive<i64> {
        let mut least = 0;
        let mut most = 0;
        for term in &self.terms {
            let range = range_of(term.slot);
            let at_start = term.weight * range.start();
            let at_end = term.weight * range.end();
            least += at_start.min(at_end);
            most += at_start.max(at_end);
        }
        least..=most
    }
}
