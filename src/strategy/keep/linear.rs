//! The value of each name, as a sum of what the dice show and what the situation fixes.

use std::ops::RangeInclusive;

use super::slot::Slot;
use super::syntax::Name;
use super::view::View;
use crate::game::{Rules, Situation};

/// So many of some slots, of the target and of the seats to come, and a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    pub terms: Vec<Term>,
    pub target: i64,
    pub after: i64,
    pub constant: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub slot: Slot,
    pub weight: i64,
}

/// What the name `target` stands for, which is 0 where there is none.
pub(super) fn target_number(rules: &Rules, situation: Situation) -> i64 {
    situation.target.map_or(0, |rank| rules.number(rank).into())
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
            Name::Target => Self { target: 1, ..Self::default() },
            Name::After => Self { after: 1, ..Self::default() },
            Name::Need => Self {
                terms: vec![Term { slot: Slot::SCORE, weight: -1 }],
                target: 1,
                after: 0,
                constant: if rules.low_wins() { -1 } else { 1 },
            },
        }
    }

    fn of_slot(slot: Slot) -> Self {
        Self { terms: vec![Term { slot, weight: 1 }], ..Self::default() }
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
        self.target += other.target * times;
        self.after += other.after * times;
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
        self.target == 0 && self.after == 0
    }

    pub fn is_constant(&self) -> bool {
        self.ignores_dice() && self.ignores_situation()
    }

    /// The part that is fixed for a whole turn.
    pub fn offset(&self, rules: &Rules, situation: Situation) -> i64 {
        self.constant
            + self.target * target_number(rules, situation)
            + self.after * situation.after as i64
    }

    /// The part that changes with the dice.
    pub fn dice_part(&self, view: &View) -> i64 {
        self.terms.iter().map(|term| term.weight * i64::from(view.get(term.slot))).sum()
    }

    /// Every value that [`Self::dice_part`] can have.
    pub fn dice_range(&self) -> RangeInclusive<i64> {
        let mut least = 0;
        let mut most = 0;
        for term in &self.terms {
            let at_start = term.weight * term.slot.range().start();
            let at_end = term.weight * term.slot.range().end();
            least += at_start.min(at_end);
            most += at_start.max(at_end);
        }
        least..=most
    }
}
