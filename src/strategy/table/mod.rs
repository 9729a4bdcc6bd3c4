//! Decision tables: a strategy as CSV, with a row for each position.

mod columns;
mod lookup;
mod read;
#[cfg(test)]
mod tests;
mod weights;
mod write;

pub(crate) use lookup::DecisionTable;
pub(crate) use write::{SIZE_LIMIT, export, too_large};
