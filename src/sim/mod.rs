//! Simulation: every die is rolled and every roll is played.
//!
//! A `Simulation` is played in blocks of 1,024 turns, which `runner` shares among threads.
//! `dealing` makes a block's dice, a `PolicyTable` plays them through `play_table`, and each game
//! has a `Tally` that counts the results. `reference`, and `stepped` in `round` and `contest`,
//! play the same dice one at a time through the game itself.

pub(crate) mod compare;
pub(crate) mod contest;
pub(crate) mod dealing;
mod dealt;
mod interval;
mod kernel;
mod measure;
mod play_table;
mod player;
pub(crate) mod raw;
pub(crate) mod reference;
pub(crate) mod round;
mod runner;
mod shortlist;
#[cfg(test)]
mod tests;
pub(crate) mod tournament;

pub use interval::Estimate;
pub(crate) use interval::Moments;
pub(crate) use kernel::Kernel;
pub use kernel::kernel;
pub use measure::Measure;
pub(crate) use measure::ROUNDING;
pub(crate) use play_table::{PlayTable, Plays};
pub(crate) use player::{Leads, PolicyTable, SimPlayer};
pub(crate) use runner::{Check, Control, Jobs, Simulation, Tally, check_count, run, run_until};
