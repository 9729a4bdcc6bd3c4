//! Scoring one player exactly, by the goal and the company of a `Table`.
//!
//! A `Lineup` compiles the players at a table. A `Judge` leaves one seat of it open for whoever is
//! scored, and a `Panel` takes the mean of several judges. A `Field` is the players of a race or
//! match, ready to be solved or simulated.

pub(crate) mod field;
pub(crate) mod lineup;
mod open_seat;
pub(crate) mod panel;
mod table;

pub(crate) use open_seat::{Judge, Stake};
pub(crate) use panel::Panel;
pub use panel::TableResult;
pub use table::Table;
