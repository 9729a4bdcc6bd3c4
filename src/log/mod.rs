//! Logs of real play: who rolled what, and what they kept.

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
