//! The questions that users ask, answered as plain values. Nothing here prints.
//!
//! Each question is a public builder. Those that roll dice first make a private *plan*, in which
//! every player is compiled and checked and the exact figures are worked out. Those about one
//! player at a `Table` score it through a `Judge`.

mod affordable;
pub(crate) mod bankroll;
pub(crate) mod charting;
pub(crate) mod common;
pub(crate) mod compare;
pub(crate) mod contest_plan;
pub(crate) mod judging;
pub(crate) mod leaks;
pub(crate) mod matches;
mod measure;
pub(crate) mod race;
pub(crate) mod review;
pub(crate) mod round;
mod seating;
#[cfg(test)]
mod tests;
pub(crate) mod tournament;

pub use measure::{Frequency, Measure};
