//! The one shape that every game has, for programs that step through them.

use super::{Dice, Payout, Position, Round, Score, Turn};
use crate::message::Result;

/// A game that a program steps through: a [`Round`], a [`Race`](crate::Race) or a
/// [`Match`](crate::Match). Each has these methods as its own too.
///
/// ```
/// use midnight_sim::{Cup, Match, Payout, Player, Race, Result, Rules, Stepped};
///
/// fn play(mut game: impl Stepped, bot: &Player, cup: &mut Cup) -> Result<Vec<Payout>> {
///     while let Some(turn) = game.turn() {
///         let roll = cup.roll(turn.dice_to_roll());
///         let keep = bot.draw(&game.roll(roll)?, cup)?;
///         game.keep(keep)?;
///     }
///     Ok(game.payouts().unwrap_or_default())
/// }
///
/// let rules = Rules::default();
/// let bot = Player::built_in("chase")?;
/// assert_eq!(play(Race::new(&rules, 3)?, &bot, &mut Cup::new(1))?.len(), 3);
/// assert_eq!(play(Match::new(&rules, 4, 3)?, &bot, &mut Cup::new(1))?.len(), 4);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
pub trait Stepped: Sealed {
    /// Whose turn it is, until the game is over.
    fn seat(&self) -> Option<usize>;

    /// The turn being played, until the game is over.
    fn turn(&self) -> Option<&Turn>;

    /// Puts the current seat's throw on the table, as [`Turn::roll`] does.
    fn roll(&mut self, dice: Dice) -> Result<Position<'_>>;

    /// Keeps for the current seat. If that ends its turn, gives its score and moves on.
    fn keep(&mut self, dice: Dice) -> Result<Option<Score>>;

    /// What each seat takes, once the game is over.
    fn payouts(&self) -> Option<Vec<Payout>>;
}

/// Other crates cannot name this, so [`Stepped`] can gain methods.
pub trait Sealed {}

/// Implements [`Stepped`] by a game's own methods.
macro_rules! stepped {
    ($game:ty) => {
        impl $crate::game::stepped::Sealed for $game {}

        impl $crate::game::stepped::Stepped for $game {
            fn seat(&self) -> Option<usize> {
                self.seat()
            }

            fn turn(&self) -> Option<&Turn> {
                self.turn()
            }

            fn roll(&mut self, dice: Dice) -> Result<Position<'_>> {
                self.roll(dice)
            }

            fn keep(&mut self, dice: Dice) -> Result<Option<Score>> {
                self.keep(dice)
            }

            fn payouts(&self) -> Option<Vec<Payout>> {
                self.payouts()
            }
        }
    };
}
pub(super) use stepped;

stepped!(Round);
