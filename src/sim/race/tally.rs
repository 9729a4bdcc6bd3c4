//! Adding up who wins races, and after how many turns.

use crate::sim::Tally;

#[derive(Debug, PartialEq)]
pub(crate) struct RaceTally {
    pub games: u64,
    pub wins_by_player: Vec<u64>,
    /// The starter first.
    pub wins_by_place: Vec<u64>,
    /// Games by their number of turns, all players' together.
    pub lengths: Vec<u64>,
}

impl RaceTally {
    pub(super) fn new(players: usize) -> Self {
        Self {
            games: 0,
            wins_by_player: vec![0; players],
            wins_by_place: vec![0; players],
            lengths: Vec::new(),
        }
    }

    /// Races that had these `starters` have been won at this step of going round.
    pub(super) fn add_wins(&mut self, step: usize, starters: impl Iterator<Item = usize>) {
        let players = self.wins_by_player.len();
        let mut by_starter = vec![0; players];
        for starter in starters {
            by_starter[starter] += 1;
        }
        for (starter, wins) in by_starter.into_iter().enumerate() {
            if wins == 0 {
                continue;
            }
            let turns = step + 1 - starter;
            self.games += wins;
            self.wins_by_player[step % players] += wins;
            self.wins_by_place[(turns - 1) % players] += wins;
            self.lengths.resize(self.lengths.len().max(turns + 1), 0);
            self.lengths[turns] += wins;
        }
    }
}

impl Tally for RaceTally {
    fn count(&self) -> u64 {
        self.games
    }

    fn merge(&mut self, later: Self) {
        self.games += later.games;
        add_counts(&mut self.wins_by_player, &later.wins_by_player);
        add_counts(&mut self.wins_by_place, &later.wins_by_place);
        add_counts(&mut self.lengths, &later.lengths);
    }
}

fn add_counts(counts: &mut Vec<u64>, more: &[u64]) {
    counts.resize(counts.len().max(more.len()), 0);
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
}
