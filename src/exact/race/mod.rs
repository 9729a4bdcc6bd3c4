//! Exact results and best play for a race.

mod duel;
mod pace;

pub(crate) use duel::Duel;
pub(crate) use pace::race_odds;

use crate::game::{Rules, Situation};
use crate::message::{Error, Result};
use crate::work::watch::{Stage, Watch};

/// Games still going with less chance than this are dropped from the sums.
const NEGLIGIBLE: f64 = 1e-18;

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
    fn empty(players: usize) -> Self {
        Self { by_player: vec![0.0; players], by_place: vec![0.0; players], lengths: Vec::new() }
    }

    /// Reports how much of the chance has been accounted for.
    fn check_in(&self, watch: &Watch) -> Result<()> {
        let settled: f64 = self.by_player.iter().sum();
        watch.check(Stage::Solving, (1000.0 * settled) as usize, 1000)
    }

    /// Adds the chance that `player` wins on the game's turn number `turn`, from 1.
    fn add(&mut self, player: usize, turn: usize, chance: f64) {
        let place = (turn - 1) % self.by_place.len();
        self.by_player[player] += chance;
        self.by_place[place] += chance;
        if self.lengths.len() <= turn {
            self.lengths.resize(turn + 1, 0.0);
        }
        self.lengths[turn] += chance;
    }
}

/// Every situation of a race under these rules, or why there can be no race.
pub(crate) fn situations(rules: &Rules) -> Result<Vec<Situation>> {
    if rules.low_wins() {
        return Err(Error::input(
            "a race adds scores up, so it cannot be run where the lowest score wins",
            "use rules with wins = \"high\", or play rounds",
        ));
    }
    if rules.leader_caps() {
        return Err(Error::input(
            "a race has no first seat to cap the others' rolls",
            "use a number of rolls, such as rolls = 3, or play rounds",
        ));
    }
    if rules.most_points() == 0 {
        return Err(Error::endless(
            "this race would never end: no turn can score a point under these rules",
            "leave at least one scoring die, and give some face a value",
        ));
    }
    let needs = 1..=rules.race_to().min(u32::from(rules.most_points()) + 1);
    Ok(needs.map(|need| Situation::in_race(rules, need)).collect())
}
