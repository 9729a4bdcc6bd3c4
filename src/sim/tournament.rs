//! Many two-seat tables at once, so that a stopped run has played them all alike.

use std::ops::Range;
use std::sync::Arc;

use super::dealing::{Dealer, Stream};
use super::round::{RoundBlock, RoundGame};
use super::{Check, Moments, Simulation, Tally};
use crate::message::Result;

/// Tables with the same number of rounds each.
pub(crate) struct TournamentGame(pub Vec<Arc<RoundGame>>);

/// The first seat's share of pots at each table.
pub(crate) struct TournamentTally(pub Vec<Moments>);

impl Simulation for TournamentGame {
    type Tally = TournamentTally;

    fn total(&self) -> u64 {
        self.0[0].total()
    }

    fn blocks(&self) -> u64 {
        self.0[0].blocks()
    }

    fn cost(&self) -> u64 {
        2 * self.0.len() as u64
    }

    fn play(
        &self,
        dealer: Dealer,
        blocks: Range<u64>,
        check: Check<'_>,
    ) -> Result<TournamentTally> {
        let mut played = RoundBlock::new(dealer, 2);
        let mut tally = vec![Moments::default(); self.0.len()];
        for ((table, shares), stream) in self.0.iter().zip(&mut tally).zip(0..) {
            for block in blocks.clone() {
                let sitting = table.sitting(block);
                played.play(table, Stream(stream), block, sitting, check)?;
                for (round, won) in
                    played.wins(table.ties, 0).into_iter().enumerate().take(sitting.rounds)
                {
                    let share = f64::from(won) * played.portion(table.ties, round);
                    *shares += Moments { count: 1, sum: share, squares: share * share };
                }
            }
        }
        Ok(TournamentTally(tally))
    }
}

impl Tally for TournamentTally {
    fn count(&self) -> u64 {
        self.0[0].count
    }

    fn merge(&mut self, later: Self) {
        self.0.iter_mut().zip(later.0).for_each(|(shares, more)| *shares += more);
    }
}
