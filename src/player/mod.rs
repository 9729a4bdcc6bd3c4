//! Players: a strategy of any kind, with a label.
//!
//! `kind` has the one trait that every strategy answers to, and `kinds` a file for each that does.
//! `asking` is what the rest of the program asks of a player, and `roster` finds one by its name.

mod asking;
pub(crate) mod blunder;
mod built_in;
mod dial;
#[cfg(test)]
mod dial_tests;
mod finding;
pub(crate) mod forecast;
mod habits;
mod kind;
pub(crate) mod kinds;
mod legal;
mod params;
pub(crate) mod person;
mod reader;
mod roster;
mod source;
mod sweep;
#[cfg(test)]
mod tests;

pub use blunder::Blunder;
pub(crate) use kind::Needs;
pub use kind::Player;
pub use kinds::Form;
pub use roster::Roster;
pub use source::Source;
pub use sweep::Sweep;
