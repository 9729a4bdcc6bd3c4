//! Adding up who wins races and matches, after how many turns, and with what totals.

use std::hint::select_unpredictable as select;

use crate::sim::{Estimate, Moments, Tally};

/// Every list of counts grows as far as it is needed.
#[derive(Debug, PartialEq)]
pub(crate) struct ContestTally {
    pub games: u64,
    /// For each player, its wins by how many had a share in them.
    wins_by_player: Vec<Vec<u64>>,
    /// The same for the starter, the player after it, and so on.
    wins_by_place: Vec<Vec<u64>>,
    /// Races by their number of turns, all players' together.
    pub lengths: Vec<u64>,
    /// For each player, matches by its final total.
    pub totals: Vec<Vec<u64>>,
}

impl ContestTally {
    pub(super) fn new(players: usize) -> Self {
        Self {
            games: 0,
            wins_by_player: vec![Vec::new(); players],
            wins_by_place: vec![Vec::new(); players],
            lengths: Vec::new(),
            totals: vec![Vec::new(); players],
        }
    }

    /// A player's share of the wins.
    pub fn share_of(&self, player: usize) -> Option<Estimate> {
        self.share(&self.wins_by_player[player])
    }

    /// That of whoever comes in this place, from the starter's 0.
    pub fn share_of_place(&self, place: usize) -> Option<Estimate> {
        self.share(&self.wins_by_place[place])
    }

    fn share(&self, by_sharers: &[u64]) -> Option<Estimate> {
        let mut counts = vec![(0.0, self.games - by_sharers.iter().sum::<u64>())];
        for (sharers, &wins) in by_sharers.iter().enumerate().skip(1) {
            counts.push((1.0 / sharers as f64, wins));
        }
        Moments::of_counts(counts).estimate(0.0..=1.0)
    }

    pub(super) fn add_races(&mut self, turns: usize, races: u64) {
        self.games += races;
        add_count(&mut self.lengths, turns, races);
    }

    /// `total` gives a player's in the match in each of these places.
    pub(super) fn add_matches(&mut self, places: &[u16], total: impl Fn(usize, u16) -> u32) {
        self.games += places.len() as u64;
        for (player, counts) in self.totals.iter_mut().enumerate() {
            for &place in places {
                add_count(counts, total(player, place) as usize, 1);
            }
        }
    }

    /// These seats share a game that `starter` began.
    #[inline(always)]
    pub(super) fn add_winners(&mut self, starter: usize, seats: &[usize]) {
        for &seat in seats {
            self.add_wins(starter, seat, seats.len(), 1);
        }
    }

    #[inline(always)]
    fn add_wins(&mut self, starter: usize, seat: usize, sharers: usize, wins: u64) {
        let players = self.wins_by_player.len();
        let player = starter + seat - select(starter + seat < players, 0, players);
        add_count(&mut self.wins_by_player[player], sharers, wins);
        add_count(&mut self.wins_by_place[seat], sharers, wins);
    }

    /// Plain races that had these `starters` have been won with the last of so many steps.
    pub(super) fn add_plain_races(&mut self, steps: usize, starters: impl Iterator<Item = usize>) {
        let players = self.wins_by_player.len();
        let mut by_starter = vec![0; players];
        for starter in starters {
            by_starter[starter] += 1;
        }
        for (starter, races) in by_starter.into_iter().enumerate() {
            if races > 0 {
                let turns = steps - starter;
                self.add_races(turns, races);
                self.add_wins(starter, (turns - 1) % players, 1, races);
            }
        }
    }
}

impl Tally for ContestTally {
    fn count(&self) -> u64 {
        self.games
    }

    fn merge(&mut self, later: Self) {
        self.games += later.games;
        add_counts(&mut self.lengths, &later.lengths);
        for index in 0..self.totals.len() {
            add_counts(&mut self.wins_by_player[index], &later.wins_by_player[index]);
            add_counts(&mut self.wins_by_place[index], &later.wins_by_place[index]);
            add_counts(&mut self.totals[index], &later.totals[index]);
        }
    }
}

#[inline]
fn add_count(counts: &mut Vec<u64>, value: usize, count: u64) {
    if counts.len() <= value {
        counts.resize(value + 1, 0);
    }
    counts[value] += count;
}

fn add_counts(counts: &mut Vec<u64>, more: &[u64]) {
    for (value, &count) in more.iter().enumerate() {
        add_count(counts, value, count);
    }
}
