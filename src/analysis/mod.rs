//! The questions that users ask, answered as plain values. Nothing here prints.
//!
//! Each question is a public builder. Those that roll dice first make a private *plan*, in which
//! every player is compiled and checked and the exact figures are worked out. Those about one
//! player at a `Table` score it through a `Judge`.

pub(crate) mod advisor;
pub(crate) mod bankroll;
pub(crate) mod card;
pub(crate) mod compare;
pub(crate) mod distill;
pub(crate) mod export;
pub(crate) mod fit;
mod judge;
pub(crate) mod judging;
pub(crate) mod leaks;
mod lineup;
mod measure;
mod panel;
mod question;
pub(crate) mod race;
pub(crate) mod review;
pub(crate) mod round;
mod seating;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tournament;
pub(crate) mod tune;

pub(crate) use judge::Judge;
pub use measure::{Frequency, Measure};
use panel::Panel;
pub use panel::TableResult;
pub use table::{Goal, Table};

use crate::game::check_seats;
use crate::player::{AnyStrategy, Player};
