//! Scoring one player, by the goal and the company of a `Table`.
//!
//! A `Lineup` compiles the players at a table. A `Judge` leaves one seat of it open for whoever is
//! scored, and a `Panel` takes the mean of several judges. A `Field` is the players of a race or
//! match, ready to be solved or simulated. A result is exact, unless it is of a race or match that
//! cannot be solved, which `rolling` then plays.

pub(crate) mod field;
pub(crate) mod lineup;
mod open_seat;
pub(crate) mod panel;
mod results;
mod rolling;
mod stake;
mod table;

pub(crate) use open_seat::Judge;
pub(crate) use panel::Panel;
pub use results::{Benchmark, TableResult, Yardstick};
pub(crate) use rolling::Rolling;
pub(crate) use stake::Stake;
pub use table::Table;
