//! The trait by which another program writes a strategy in Rust.

use crate::game::{Dice, Position};

/// A way of playing, written in Rust.
///
/// It is asked about each position that it can reach, and its answers become a table, just as a
/// keep file's do. An illegal keep is refused before any dice are rolled, and so is a strategy that
/// changes its answer when it is asked again. In a race or match, one that reads a total such as
/// [`Position::lead`] is asked again for each value of it, which can take some seconds.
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
    /// The dice to keep from `position.roll()`: one of `position.keeps()`. It is not asked where a
    /// house rule makes it keep everything.
    fn keep(&self, position: &Position<'_>) -> Dice;

    /// Keeps to choose among by chance, in proportion to their weights. The engine asks only this,
    /// and by default the answer is [`Self::keep`].
    fn choices(&self, position: &Position<'_>) -> Vec<(Dice, f64)> {
        vec![(self.keep(position), 1.0)]
    }

    /// Whether it looks at [`Position::roll_number`]. It is then asked about each roll by its
    /// number, under any rules.
    fn counts_rolls(&self) -> bool {
        false
    }
}
