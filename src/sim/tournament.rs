//! Many two-seat tables at once, so that a stopped run has played them all alike.

use std::ops::Range;
use std::sync::Arc;

use super::dealing::{Dealer, Stream};
use super::round::{RoundBlock, RoundSimulation};
use super::{Check, Moments, Simulation, Tally};
use crate::message::Result;

/// Tables with the same number of rounds each.
pub(crate) struct TournamentSimulation {
    pub tables: Vec<Arc<RoundSimulation>>,
}

pub(crate) struct TournamentTally {
    /// The first seat's share of pots at each table.
    pub shares: Vec<Moments>,
}

impl Simulation for TournamentSimulation {
    type Tally = TournamentTally;

    fn total(&self) -> u64 {
        self.tables[0].total()
    }

    fn blocks(&self) -> u64 {
        self.tables[0].blocks()
    }

    fn cost(&self) -> u64 {
        2 * self.tables.len() as u64
    }

    fn play(
        &self,
        dealer: Dealer,
        blocks: Range<u64>,
        check: Check<'_>,
    ) -> Result<TournamentTally> {
        let mut played = RoundBlock::new(dealer, 2);
        let mut shares = Vec::new();
        for (table, stream) in self.tables.iter().zip(0..) {
            let mut total = Moments::default();
            for block in blocks.clone() {
                let sitting = table.sitting(block);
                played.play(table, Stream(stream), block, sitting, check)?;
                let has_share = played.sharers(table.settlement, 0);
                for (round, &has_share) in has_share[..sitting.rounds].iter().enumerate() {
                    let share = f64::from(has_share) * played.share(table.settlement, round);
                    total += Moments { count: 1, sum: share, squares: share * share };
                }
            }
            shares.push(total);
        }
        Ok(TournamentTally { shares })
    }
}

impl Tally for TournamentTally {
    fn count(&self) -> u64 {
        self.shares[0].count
    }

    fn merge(&mut self, later: Self) {
        for (shares, more) in self.shares.iter_mut().zip(later.shares) {
            *shares += more;
        }
    }
}
