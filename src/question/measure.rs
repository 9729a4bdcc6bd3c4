//! Counting and ranking measures.

pub use crate::sim::Measure;
use crate::sim::ROUNDING;

/// How often one value came up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frequency<T> {
    /// What came up.
    pub value: T,
    /// In how many of the simulated rounds or games.
    pub count: u64,
    /// Their share of all, and its exact chance.
    pub share: Measure,
}

/// The places of `merits`, greatest first. Those equal but for rounding keep their order.
pub(super) fn best_first(merits: impl IntoIterator<Item = f64>) -> Vec<usize> {
    // Adding 0 turns -0 into 0, which the sort would tell apart.
    let rounded: Vec<f64> =
        merits.into_iter().map(|merit| (merit / ROUNDING).round() + 0.0).collect();
    let mut order: Vec<usize> = (0..rounded.len()).collect();
    order.sort_by(|&a, &b| rounded[b].total_cmp(&rounded[a]));
    order
}
