//! The ordinary round that settles level totals.

use crate::exact::round::SolvedRound;
use crate::exact::{ExactPlayer, PlayerId, Solver};
use crate::game::{Settlement, Ties};
use crate::message::Result;

/// The playoff of these players, in seat order.
pub(super) fn solve(solver: &Solver, players: &[ExactPlayer]) -> Result<SolvedRound> {
    let settlement = Settlement::new(&solver.rules().for_a_contest(), Ties::Playoff)?;
    let order = (0..players.len()).map(PlayerId).collect();
    SolvedRound::new(solver, settlement, players, &[order], &[])
}

/// Each seat's chance of winning it.
pub(super) fn shares(playoff: &SolvedRound) -> Vec<f64> {
    playoff.odds(0).seats.iter().map(|seat| seat.pot_share).collect()
}
