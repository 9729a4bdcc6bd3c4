//! Exact odds and best play: for a turn, a round and a race. Nothing here rolls a die.

mod odds;
mod outlook;
pub(crate) mod race;
pub(crate) mod round;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use odds::{Odds, Payoff};
pub(crate) use outlook::Outlook;
pub(crate) use solver::{Solution, Solver};
