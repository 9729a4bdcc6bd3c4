//! Exact odds and best play: for a turn, a round and a race. Nothing here rolls a die.

mod odds;
mod policy_odds;
pub(crate) mod race;
pub(crate) mod round;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use odds::{Odds, Payoff};
pub(crate) use policy_odds::PolicyOdds;
pub(crate) use solver::{Solution, Solver};
