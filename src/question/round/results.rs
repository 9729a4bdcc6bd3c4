//! What playing rounds finds.

use crate::game::{Score, Ties};
use crate::question::bankroll::Bankroll;
use crate::question::{Frequency, Measure};

/// What [`Rounds`](crate::Rounds) finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundResults {
    /// How many rounds were simulated.
    pub rounds: u64,
    /// The tie rule that was played.
    pub ties: Ties,
    /// One for each player, in order.
    pub seats: Vec<SeatResult>,
    /// How often the score that decides the first turns is shared.
    pub tie_rate: Measure,
    /// How often each score is the best of the first turns, or where the loser pays the worst.
    /// Worst first.
    pub best_scores: Vec<Frequency<Score>>,
    /// Why the exact figures are absent, if they are.
    pub why_not_exact: Option<String>,
}

/// One player's results in [`Rounds`](crate::Rounds).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatResult {
    /// The share of pots, whatever their size. Where the loser pays, the chance of not paying over
    /// the number of other seats.
    pub pot_share: Measure,
    /// Antes won a round.
    pub net: Measure,
    /// Where the loser pays, the share of bills.
    pub pays: Measure,
    /// The share of first turns that fail to qualify.
    pub bust_rate: Measure,
    /// The standard deviation of a round's net, as simulated.
    pub net_sd: Option<f64>,
    /// The same exactly, for the first 12 players and the last 4, unless pots are carried or the
    /// table is very large.
    pub net_sd_exact: Option<f64>,
    /// Set if [`Rounds::nights`](crate::Rounds::nights) asked for it.
    pub bankroll: Option<Bankroll>,
    /// The antes won on each evening of 50 rounds, for the first 12 players and 4,000 evenings.
    pub evenings: Vec<f64>,
}
