//! The game itself: dice, house rules, scores and positions.

mod dice;
mod hands;
mod position;
mod rules;
mod rules_file;
mod score;
mod throw;
mod ties;

pub(crate) use dice::{DICE_SETS, MOST_DICE};
pub use dice::{Dice, Face};
pub(crate) use hands::{Hand, Hands};
pub use position::Position;
pub(crate) use position::Situation;
pub use rules::Rules;
pub(crate) use rules::{LONGEST_RACE, MOST_SEATS};
pub(crate) use rules_file::RulesFile;
pub use score::Score;
pub(crate) use score::{MOST_RANKS, Rank};
pub(crate) use throw::Throw;
pub(crate) use ties::Ties;
