//! The situations that a file is compiled for and played in together.

use super::linear::target_number;
use crate::game::{Rules, Situation};
use crate::strategy::Lanes;

/// Up to 64 situations, a lane each.
pub(super) struct Batch<'a> {
    pub rules: &'a Rules,
    pub situations: Vec<Situation>,
    /// Each situation's target as a number.
    pub targets: Vec<i64>,
}

impl<'a> Batch<'a> {
    pub fn new(rules: &'a Rules, situations: &[Situation]) -> Self {
        let targets = situations.iter().map(|&situation| target_number(rules, situation)).collect();
        Self { rules, situations: situations.to_vec(), targets }
    }

    /// The lanes whose situations pass `test`.
    pub fn lanes_where(&self, test: impl Fn(&Situation) -> bool) -> Lanes {
        Lanes::select(&self.situations, test)
    }
}
