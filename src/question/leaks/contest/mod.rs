//! Leaks over a whole race or match.
//!
//! First the player's turns are listed, each with how often it comes up and what each score is
//! worth in it: all of them for a `pair` of players, and a `sample` for more. The `auditor` then goes
//! through those, and the `ledger` adds up what it finds.

mod auditor;
mod blunders;
mod contender;
mod ledger;
pub(super) mod pair;
pub(super) mod sample;
mod seating;
#[cfg(test)]
mod tests;

pub(super) use seating::Seating;
