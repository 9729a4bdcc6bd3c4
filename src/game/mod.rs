//! The game itself: dice, house rules, scores and positions, and the turns, rounds, races and
//! matches that they make up. Everything else in the engine is a faster way to say what [`Turn`],
//! [`Round`] and [`SteppedContest`] say.

mod contest;
mod course;
mod cup;
mod dice;
mod hands;
mod keeping;
mod kind;
mod matches;
mod meetings;
mod position;
mod race;
pub(crate) mod random;
mod ranks;
mod round;
mod rules;
mod rules_file;
mod score;
mod scoreboard;
mod scoring;
mod seats;
mod settlement;
mod situation;
mod stepped;
mod stepped_contest;
mod throw;
mod ties;
mod totals;
mod turn;

#[cfg(feature = "coach")]
pub(crate) use contest::check_rounds;
pub(crate) use contest::{Contest, MOST_ROUNDS, Outlook};
pub(crate) use course::{Clock, Course, Ending, Holding};
pub use cup::Cup;
pub(crate) use dice::{DICE_SETS, MOST_DICE};
pub use dice::{Dice, Face};
pub(crate) use hands::{Hand, Hands};
pub(crate) use keeping::{Keeping, MOST_ROLLS};
pub(crate) use kind::Game;
pub use matches::Match;
pub use position::Position;
pub use race::Race;
pub use round::Round;
pub(crate) use rules::LONGEST_RACE;
pub use rules::Rules;
pub use score::Score;
pub(crate) use score::{MOST_RANKS, Rank};
pub use scoreboard::Scoreboard;
pub(crate) use scoring::Scoring;
pub(crate) use seats::{MOST_SEATS, check_seats};
pub use settlement::Payout;
pub(crate) use settlement::{Settlement, TieBreak};
pub(crate) use situation::{HeatTerms, Situation, Standing};
pub use stepped::Stepped;
pub(crate) use stepped_contest::SteppedContest;
pub use throw::Throw;
pub use ties::Ties;
pub(crate) use totals::{Asked, Sight, Totals};
pub use turn::Turn;
