//! Logs of real play: who rolled what, and what they kept.

mod columns;
mod file;
mod games;
mod load;
mod names;
mod notes;
mod overlap;
mod read;
#[cfg(test)]
mod tests;
mod turns;

pub use file::LogFile;
pub use turns::Log;
pub(crate) use turns::LoggedTurn;
