//! The chance of each whole number in a range, such as a total after some turns.

use std::ops::Range;

/// Less chance than this is dropped from the sums.
pub(super) const NEGLIGIBLE: f64 = 1e-18;

/// Its chances need not add up to 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Spread {
    first: i32,
    chances: Vec<f64>,
}

impl Spread {
    pub fn certain(value: i32) -> Self {
        Self { first: value, chances: vec![1.0] }
    }

    pub fn range(&self) -> Range<i32> {
        self.first..self.first + self.chances.len() as i32
    }

    /// For each value of its range.
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    pub fn chance(&self, value: i32) -> f64 {
        if self.range().contains(&value) { self.chances[self.place(value)] } else { 0.0 }
    }

    /// The values that can happen, least first.
    pub fn iter(&self) -> impl Iterator<Item = (i32, f64)> {
        self.range().zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    pub fn sum(&self) -> f64 {
        self.chances.iter().sum()
    }

    #[inline]
    pub fn add(&mut self, value: i32, chance: f64) {
        if !self.range().contains(&value) {
            self.make_room(value..value + 1);
        }
        let place = self.place(value);
        self.chances[place] += chance;
    }

    /// Adds `other`, with `shift` added to its values and its chances times `weight`.
    pub fn add_shifted(&mut self, other: &Self, shift: i32, weight: f64) {
        if other.chances.is_empty() {
            return;
        }
        let Range { start, end } = other.range();
        self.make_room(start + shift..end + shift);
        let place = self.place(start + shift);
        for (own, more) in self.chances[place..].iter_mut().zip(&other.chances) {
            *own += weight * more;
        }
    }

    /// Drops what is negligible from both ends.
    pub fn trim(&mut self) {
        let counts = |chance: &f64| *chance > NEGLIGIBLE;
        let end = self.chances.iter().rposition(counts).map_or(0, |last| last + 1);
        self.chances.truncate(end);
        let skipped = self.chances.iter().position(counts).unwrap_or(0);
        self.chances.drain(..skipped);
        self.first += skipped as i32;
    }

    fn place(&self, value: i32) -> usize {
        (value - self.first) as usize
    }

    fn make_room(&mut self, wanted: Range<i32>) {
        if self.chances.is_empty() {
            self.first = wanted.start;
        }
        if wanted.start < self.first {
            let missing = (self.first - wanted.start) as usize;
            self.chances.splice(..0, std::iter::repeat_n(0.0, missing));
            self.first = wanted.start;
        }
        let length = self.place(wanted.end).max(self.chances.len());
        self.chances.resize(length, 0.0);
    }
}
