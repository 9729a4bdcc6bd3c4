//! Exact odds and best play: for a turn, a round, a race and a match. Nothing here rolls a die.
//!
//! A `Payoff` says what each final score is worth. The `Solver` finds the play that does best by
//! it, and any play has `Odds`. `round` and `contest` work out each turn's payoff from the odds of
//! the turns that follow it, and `best_play` remembers what they have solved.

pub(crate) mod best_play;
pub(crate) mod contest;
mod goal;
mod odds;
mod players;
mod policy_odds;
mod ranking;
mod roll_odds;
pub(crate) mod round;
mod solver;
#[cfg(test)]
mod tests;
mod walk;

pub use goal::Goal;
pub(crate) use goal::Reward;
pub(crate) use odds::{Odds, Payoff};
pub(crate) use players::{ExactPlayer, PlayerId, Prize};
pub(crate) use policy_odds::PolicyOdds;
pub(crate) use roll_odds::RollOdds;
pub(crate) use solver::{Solution, Solver};
pub(crate) use walk::Walk;
