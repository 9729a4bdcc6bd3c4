//! Searches for a strategy: the best parameters, the best few rules, or the likeness of a log.

pub(crate) mod distill;
pub(crate) mod fit;
#[cfg(test)]
mod tests;
pub(crate) mod tune;
