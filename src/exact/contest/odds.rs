//! Who wins a race or a match, after how many turns, and with what totals.

use super::spread::Spread;
use crate::message::Result;
use crate::work::watch::{Stage, Watch};

/// The exact results of a contest, over all the players who may start it.
#[derive(Clone, Debug)]
pub(crate) struct ContestOdds {
    pub by_player: Vec<f64>,
    /// The starter first.
    pub by_place: Vec<f64>,
    /// In a race, the chance that it takes each number of turns, all players' together.
    pub lengths: Vec<f64>,
    /// In a match, each player's final total.
    pub(super) totals: Vec<Spread>,
    /// A rough count of the microseconds that these took, the same on every machine.
    pub(super) effort: usize,
}

impl ContestOdds {
    pub(super) fn empty(players: usize) -> Self {
        Self {
            by_player: vec![0.0; players],
            by_place: vec![0.0; players],
            lengths: Vec::new(),
            totals: vec![Spread::default(); players],
            effort: 0,
        }
    }

    /// The chance that a player ends a match with each total, from 0.
    pub fn totals_of(&self, player: usize) -> Vec<f64> {
        let totals = &self.totals[player];
        (0..totals.range().end).map(|total| totals.chance(total)).collect()
    }

    /// Reports how much of the chance has been accounted for.
    pub(super) fn check_in(&self, watch: &Watch) -> Result<()> {
        let settled: f64 = self.by_player.iter().sum();
        watch.check(Stage::Solving, (1000.0 * settled) as usize, 1000)
    }

    /// Adds a share of the wins for the one in this `seat` of the games that `starter` begins.
    pub(super) fn add_wins(&mut self, starter: usize, seat: usize, share: f64) {
        let player = (starter + seat) % self.by_player.len();
        self.by_player[player] += share;
        self.by_place[seat] += share;
    }

    pub(super) fn add_length(&mut self, turns: usize, chance: f64) {
        if self.lengths.len() <= turns {
            self.lengths.resize(turns + 1, 0.0);
        }
        self.lengths[turns] += chance;
    }
}
