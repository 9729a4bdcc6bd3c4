//! What a strategy is told of the totals in a race or a match, and how much of that it reads.

use std::sync::atomic::{AtomicBool, Ordering};

use super::LONGEST_RACE;

/// How a contest stands for the seat that is about to roll, under the keep language's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Totals {
    /// In a race, the points that it still needs.
    pub to_go: u16,
    /// Those that the nearest of the others needs, and at least 0.
    pub rival_to_go: u16,
    /// How far it is ahead of the best of the others.
    pub lead: i16,
    /// In a match, its turns after this one.
    pub turns_left: u8,
}

impl Totals {
    /// What each name is in a game that has no such thing.
    pub const NONE: Self = Self {
        to_go: LONGEST_RACE as u16,
        rival_to_go: LONGEST_RACE as u16,
        lead: 0,
        turns_left: 0,
    };

    /// With what is out of `sight` as it is in [`Self::NONE`].
    #[inline(always)]
    pub fn seen_with(self, sight: Sight) -> Self {
        Self {
            to_go: if sight.to_go { self.to_go } else { Self::NONE.to_go },
            rival_to_go: if sight.rival_to_go { self.rival_to_go } else { Self::NONE.rival_to_go },
            lead: if sight.lead { self.lead } else { Self::NONE.lead },
            turns_left: if sight.turns_left { self.turns_left } else { Self::NONE.turns_left },
        }
    }
}

/// Which of the [`Totals`] a strategy reads. It is compiled for every value of those, so a race to
/// 100 has 25 situations for one that reads none, and 10,000 for one that reads all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sight {
    pub to_go: bool,
    pub rival_to_go: bool,
    pub lead: bool,
    pub turns_left: bool,
}

impl Sight {
    pub const NONE: Self =
        Self { to_go: false, rival_to_go: false, lead: false, turns_left: false };
    pub const ALL: Self = Self { to_go: true, rival_to_go: true, lead: true, turns_left: true };

    /// The least that tells all these from [`Totals::NONE`].
    pub fn of(all: impl IntoIterator<Item = Totals>) -> Self {
        let mut sight = Self::NONE;
        for totals in all {
            sight.to_go |= totals.to_go != Totals::NONE.to_go;
            sight.rival_to_go |= totals.rival_to_go != Totals::NONE.rival_to_go;
            sight.lead |= totals.lead != Totals::NONE.lead;
            sight.turns_left |= totals.turns_left != Totals::NONE.turns_left;
        }
        sight
    }

    /// What either of the two reads.
    pub fn or(self, other: Self) -> Self {
        Self {
            to_go: self.to_go || other.to_go,
            rival_to_go: self.rival_to_go || other.rival_to_go,
            lead: self.lead || other.lead,
            turns_left: self.turns_left || other.turns_left,
        }
    }

    /// Whether it reads anything that depends on another seat's total.
    pub fn sees_others(self) -> bool {
        self.rival_to_go || self.lead
    }
}

/// Finds the [`Sight`] of code that cannot be read, by noting what it asks a position for.
#[derive(Debug, Default)]
pub(crate) struct Asked {
    pub(super) to_go: AtomicBool,
    pub(super) rival_to_go: AtomicBool,
    pub(super) lead: AtomicBool,
    pub(super) turns_left: AtomicBool,
}

impl Asked {
    pub fn sight(&self) -> Sight {
        Sight {
            to_go: self.to_go.load(Ordering::Relaxed),
            rival_to_go: self.rival_to_go.load(Ordering::Relaxed),
            lead: self.lead.load(Ordering::Relaxed),
            turns_left: self.turns_left.load(Ordering::Relaxed),
        }
    }
}
