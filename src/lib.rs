//! Simulate, solve and tune strategies for the dice game Midnight (1-4-24).
//!
//! With `default-features = false` this crate is the engine alone, small enough for a game to
//! embed. A [`Player`] says what to keep in a [`Position`], and a [`Comparison`] measures players.
//! Strategies come from the keep language, a decision table, the solver, or your own
//! [`Strategy`].
//!
//! ```
//! use midnight_sim::{Player, Position, Rules, Score};
//!
//! let rules = Rules::default();
//! let position = Position::new(&rules, "14".parse()?, "6652".parse()?)?
//!     .with_target(Score::Points(22))?;
//! assert_eq!(Player::optimal().keep(&position)?.to_string(), "66");
//! # Ok::<(), midnight_sim::Error>(())
//! ```

// Whole games and searches are reached only through the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod exact;
mod game;
mod parallel;
#[cfg(feature = "cli")]
mod report;
mod sheet;
mod sim;
mod strategy;
#[cfg(test)]
mod testing;
mod text;
mod watch;
mod words;
#[doc(hidden)]
pub mod workloads;

pub use analysis::{Comparison, Measure, Player, Summary};
pub use error::{Error, FileError, Result, Setting};
pub use game::{Cup, Dice, Face, Payout, Position, Round, Rules, Score, Throw, Ties, Turn};
pub use sim::Estimate;
pub use strategy::Strategy;
