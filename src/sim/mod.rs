//! Simulation: every die is rolled and every roll is played.

pub(crate) mod compare;
pub(crate) mod dealing;
mod interval;
mod kernel;
mod play_table;
mod player;
pub(crate) mod race;
pub(crate) mod raw;
pub(crate) mod reference;
pub(crate) mod round;
mod runner;
#[cfg(test)]
mod tests;
pub(crate) mod tournament;

pub use interval::Estimate;
pub(crate) use interval::Moments;
pub(crate) use kernel::Kernel;
pub(crate) use play_table::PlayTable;
pub(crate) use player::{PolicyTable, SimPlayer};
pub(crate) use runner::{
    Check, Control, Game, Jobs, MOST_TURNS, Tally, check_count, run, run_until,
};
