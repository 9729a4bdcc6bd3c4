//! Who wins a race, and after how many turns.

use crate::message::Result;
use crate::work::watch::{Stage, Watch};

/// Games still going with less chance than this are dropped from the sums.
pub(super) const NEGLIGIBLE: f64 = 1e-18;

/// The exact results of a race, in which each player is as likely as any to start.
#[derive(Clone, Debug)]
pub(crate) struct RaceOdds {
    pub by_player: Vec<f64>,
    /// The starter first.
    pub by_place: Vec<f64>,
    /// The chance that the game takes each number of turns, all players' together.
    pub lengths: Vec<f64>,
}

impl RaceOdds {
    pub(super) fn empty(players: usize) -> Self {
        Self { by_player: vec![0.0; players], by_place: vec![0.0; players], lengths: Vec::new() }
    }

    /// Reports how much of the chance has been accounted for.
    pub(super) fn check_in(&self, watch: &Watch) -> Result<()> {
        let settled: f64 = self.by_player.iter().sum();
        watch.check(Stage::Solving, (1000.0 * settled) as usize, 1000)
    }

    /// Adds the chance that `player` wins on the game's turn number `turn`, from 1.
    pub(super) fn add(&mut self, player: usize, turn: usize, chance: f64) {
        let place = (turn - 1) % self.by_place.len();
        self.by_player[player] += chance;
        self.by_place[place] += chance;
        if self.lengths.len() <= turn {
            self.lengths.resize(turn + 1, 0.0);
        }
        self.lengths[turn] += chance;
    }
}
