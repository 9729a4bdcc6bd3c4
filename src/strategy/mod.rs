//! Strategies of every kind, and the one table that they all compile to.
//!
//! A `WrittenStrategy` is a keep file, a decision table or Rust code. Walking through the positions
//! that it can reach gives a `Play` for each situation, and together those are its `Policy`.

mod blend;
mod classes;
pub(crate) mod keep;
mod lanes;
mod mix;
mod play;
mod policy;
pub(crate) mod size;
pub(crate) mod table;
mod written;

pub(crate) use blend::Blend;
pub(crate) use classes::{Classes, Partition};
pub(crate) use lanes::{Lanes, MOST_LANES};
pub(crate) use mix::{DRAWS, Mix, limits};
pub(crate) use play::{Cover, Decision, Play};
pub(crate) use policy::Policy;
pub(crate) use written::{Walk, WrittenStrategy};

use crate::game::{Dice, Holding, Position};

/// A way of playing, written in Rust.
///
/// It is asked about each position that it can reach, and its answers become a table, just as a
/// keep file's do. An illegal keep is refused before any dice are rolled, and so is a strategy that
/// changes its answer when it is asked again.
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

/// Keeps from one roll, each with its chance.
pub(crate) type Choices = Vec<(Dice, f64)>;

/// Gives the choices from a holding and a roll, in one situation.
pub(crate) type Chooser<'a> = Box<dyn Fn(Holding, Dice) -> crate::Result<Choices> + 'a>;

/// Joins equal keeps, drops those with no weight, and makes the rest add up to 1, likeliest first.
pub(crate) fn tidy_choices(choices: &mut Choices) {
    for later in (1..choices.len()).rev() {
        if let Some(first) = choices[..later].iter().position(|known| known.0 == choices[later].0) {
            choices[first].1 += choices.remove(later).1;
        }
    }
    let total: f64 = choices.iter().map(|choice| choice.1).sum();
    choices.iter_mut().for_each(|choice| choice.1 /= total);
    choices.retain(|choice| choice.1 > 0.0);
    choices.sort_by(|a, b| b.1.total_cmp(&a.1));
}
