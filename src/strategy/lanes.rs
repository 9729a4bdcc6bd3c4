//! Sets of situations, so that one pass over the positions answers for many at once.

use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

/// How many situations one pass can carry.
pub(crate) const MOST_LANES: usize = 64;

/// Some of a batch of situations, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lanes(u64);

impl Lanes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn only(lane: usize) -> Self {
        Self(1 << lane)
    }

    /// The lanes whose items pass `test`.
    pub fn select<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let mut bits = 0;
        for item in items.iter().rev() {
            bits = bits << 1 | u64::from(test(item));
        }
        Self(bits)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let lane = self.0.trailing_zeros() as usize;
            // Clears the lowest bit.
            self.0 &= self.0 - 1;
            Some(lane)
        })
    }

    /// The lanes as stretches of neighbours. Near targets mostly play alike, so there are few.
    pub fn runs(mut self) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let start = self.0.trailing_zeros();
            let length = (self.0 >> start).trailing_ones();
            // The carry runs through this stretch and clears it: 0b10110 becomes 0b10000.
            self.0 &= self.0.wrapping_add(1 << start);
            Some(start as usize..(start + length) as usize)
        })
    }
}

impl BitAnd for Lanes {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Lanes {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Lanes {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Not for Lanes {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}
