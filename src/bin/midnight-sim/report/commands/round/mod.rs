//! The reports of `round`: at one table, or at tables of a range of sizes.

mod bankroll;
mod bankroll_chart;
mod evenings;
mod frames;
mod one_table;
mod played;
mod sizes;

pub(crate) use one_table::round;
pub(crate) use played::{Played, Stakes};
pub(crate) use sizes::sizes;
