//! Where each number that depends on the dice is stored, and the values that it can have.

use std::ops::RangeInclusive;

use crate::game::{Face, MOST_ROLLS, Rules};

/// How many slots there are room for: a byte each, in one vector.
pub(super) const SLOTS: usize = 32;
/// How many appearances of `chance` share a slot.
const DRAWS_IN_A_SLOT: u8 = 5;

/// Where a name that depends on the dice is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Slot(u8);

/// Where it is stored whether one appearance of `chance` holds.
#[derive(Clone, Copy)]
pub(super) struct DrawBit {
    pub slot: Slot,
    pub mask: i8,
}

impl DrawBit {
    /// For the file's appearance with this index.
    pub fn of(index: u8) -> Self {
        Self {
            slot: Slot::DRAWS[usize::from(index / DRAWS_IN_A_SLOT)],
            mask: 1 << (index % DRAWS_IN_A_SLOT),
        }
    }
}

impl Slot {
    pub const ROLLED: Self = Self(0);
    pub const TAKEN: Self = Self(1);
    pub const LEFT: Self = Self(2);
    pub const MISSING: Self = Self(3);
    pub const SPARE: Self = Self(4);
    pub const SCORE: Self = Self(5);
    pub const BANK: Self = Self(6);
    pub const BANK_RANK: Self = Self(7);
    pub const DIE: Self = Self(8);
    const DRAWS: [Self; 2] = [Self(9), Self(10)];
    pub const ROLL_NUMBER: Self = Self(11);
    pub const ROLLS_LEFT: Self = Self(12);
    /// Each of these begins a slot for every face.
    const FIRST_SHOWING: usize = 16;
    const FIRST_KEPT: usize = 24;

    pub fn showing(face: Face) -> Self {
        Self((Self::FIRST_SHOWING + face.index()) as u8)
    }

    pub fn kept(face: Face) -> Self {
        Self((Self::FIRST_KEPT + face.index()) as u8)
    }

    /// The remainder changes nothing, but saves a bounds check.
    pub fn index(self) -> usize {
        usize::from(self.0) % SLOTS
    }

    /// Every value that the slot can hold: never more than 64 of them.
    pub fn range(self) -> RangeInclusive<i64> {
        if Self::DRAWS.contains(&self) {
            return 0..=(1 << DRAWS_IN_A_SLOT) - 1;
        }
        match self {
            Self::SCORE | Self::BANK | Self::BANK_RANK => 0..=61,
            Self::SPARE => -6..=6,
            Self::ROLL_NUMBER | Self::ROLLS_LEFT => 0..=MOST_ROLLS.into(),
            _ => 0..=6,
        }
    }

    /// The same, but no wider than these rules need.
    pub fn range_under(self, rules: &Rules) -> RangeInclusive<i64> {
        let values = Face::ALL.map(|face| i64::from(rules.value(face)));
        match self {
            // Until the qualifiers are kept, every die may be one that scores.
            Self::SCORE => 0..=rules.dice() as i64 * values.into_iter().max().unwrap_or(0),
            Self::BANK => 0..=i64::from(rules.most_points()) + i64::from(rules.low_wins()),
            _ => self.range(),
        }
    }

    pub fn value_count(self) -> u64 {
        let range = self.range();
        range.end().abs_diff(*range.start()) + 1
    }
}
