//! Logs of real play: who rolled what, and what they kept.
//!
//! A log is held in memory. A turn takes 16 bytes and each of its rolls 2. Each round's label takes
//! about 15 more, and a race or match about 30 for each turn. So reviewing 10M turns takes 407 MB in
//! rounds of two, and 574 MB in races of two that are graded for `score`.

mod file;
mod games;
mod labels;
mod load;
mod names;
mod notes;
mod overlap;
mod own_header;
mod read;
mod rounds;
mod shape;
mod step;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod turn;
mod turns;
#[cfg(feature = "workbooks")]
mod workbook;

pub use file::LogFile;
pub(crate) use rounds::{Heat, SettledRound};
pub(crate) use turn::LoggedTurn;
pub use turns::Log;
