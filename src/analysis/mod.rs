//! The questions that users ask, answered as plain values. Nothing here prints.

pub(crate) mod advise;
pub(crate) mod compare;
pub(crate) mod distill;
pub(crate) mod export;
mod judge;
pub(crate) mod leaks;
mod lineup;
mod measure;
mod player;
pub(crate) mod race;
pub(crate) mod roster;
pub(crate) mod round;
mod seating;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tournament;
pub(crate) mod trace;
pub(crate) mod tune;

pub(crate) use crate::game::check_seats;
pub use compare::{Comparison, Summary};
pub(crate) use judge::Judge;
pub use measure::Measure;
pub(crate) use measure::{Gap, best_first};
pub(crate) use player::AnyStrategy;
pub use player::Player;
pub(crate) use table::{Goal, Table};
