//! Players who are ready to race.

use crate::exact::race::Duel;
use crate::game::Rules;
use crate::sim::SimPlayer;

pub(crate) struct RaceSimulation {
    pub rules: Rules,
    pub players: Vec<SimPlayer<Duel>>,
    pub games: u64,
}
