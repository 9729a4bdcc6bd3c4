//! The game itself: dice, house rules, scores and positions, and the turn and round that they
//! make up. Everything else in the engine is a faster way to say what [`Turn`] and [`Round`] say.

mod course;
mod cup;
mod dice;
mod hands;
mod position;
pub(crate) mod random;
mod round;
mod rules;
mod rules_file;
mod score;
mod throw;
mod ties;
mod turn;

pub(crate) use course::{Clock, Course, Ending, Holding, MOST_ROLLS};
pub use cup::Cup;
pub(crate) use dice::{DICE_SETS, MOST_DICE};
pub use dice::{Dice, Face};
pub(crate) use hands::{Hand, Hands};
pub use position::Position;
pub(crate) use position::{Situation, Standing};
pub(crate) use round::check_seats;
pub use round::{Payout, Round};
pub use rules::Rules;
pub(crate) use rules::{LONGEST_RACE, MOST_SEATS, Rolls};

pub use score::Score;
pub(crate) use score::{MOST_RANKS, Rank};
pub use throw::Throw;
pub use ties::Ties;
pub use turn::Turn;
