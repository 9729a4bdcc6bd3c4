//! Strategies of every kind, and the one table that they all compile to.
//!
//! A `WrittenStrategy` is a keep file, a decision table or Rust code. Walking through the positions
//! that it can reach gives a `Play` for each situation, and together those are its `Policy`.

mod classes;
pub(crate) mod keep;
mod lanes;
mod play;
mod policy;
pub(crate) mod table;
mod written;

pub(crate) use lanes::{Lanes, MOST_LANES};
pub(crate) use play::Play;
pub(crate) use policy::Policy;
pub(crate) use written::{Walk, WrittenStrategy};

use crate::game::{Dice, Position};

/// A way of playing, written in Rust.
///
/// It is asked about each position that it can reach, and its answers become a table, so it
/// simulates as fast as a keep file. An illegal keep is refused before any dice are rolled, and so
/// is a strategy that changes its answer when it is asked again.
///
/// ```
/// use midnight_sim::{Comparison, Dice, Player, Position, Rules, Strategy};
///
/// struct Reckless;
///
/// impl Strategy for Reckless {
///     fn keep(&self, position: &Position<'_>) -> Dice {
///         position.roll()
///     }
/// }
///
/// let players = [Player::from_strategy("reckless", Reckless)];
/// let summary = Comparison::new(Rules::default()).exact_only().run(&players)?;
/// assert!(summary[0].bust_rate.exact > Some(0.5));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
pub trait Strategy {
    /// The dice to keep from `position.roll()`: at least one.
    fn keep(&self, position: &Position<'_>) -> Dice;
}
