//! The situations that a file is compiled for and played in together.

use super::facts::Facts;
use crate::game::{Rules, Situation};
use crate::strategy::Lanes;

/// Up to 64 situations, a lane each.
pub(super) struct Batch<'a> {
    pub rules: &'a Rules,
    pub situations: Vec<Situation>,
    /// Those of each situation.
    pub facts: Vec<Facts>,
}

impl<'a> Batch<'a> {
    pub fn new(rules: &'a Rules, situations: &[Situation]) -> Self {
        let facts = situations.iter().map(|&situation| Facts::of(rules, situation)).collect();
        Self { rules, situations: situations.to_vec(), facts }
    }

    /// The lanes whose situations pass `test`.
    pub fn lanes_where(&self, test: impl Fn(&Situation) -> bool) -> Lanes {
        Lanes::select(&self.situations, test)
    }
}
