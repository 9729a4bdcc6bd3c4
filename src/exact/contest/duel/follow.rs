//! Following a solved duel forwards from its start, for how often each thing happens.

use std::collections::BTreeMap;

use super::spot::Spot;
use super::table::Table;
use crate::exact::contest::spread::{NEGLIGIBLE, Spread};
use crate::game::Rank;
use crate::message::{Error, Result};
use crate::work::watch::{Stage, Watch};

/// A spot with less chance than this is dropped. A million of them are still negligible.
const LEAST_REACH: f64 = 1e-6 * NEGLIGIBLE;

/// About half a minute's work.
const MOST_VISITS: usize = 200_000_000;

/// A duel that is being followed a turn at a time, until it is settled.
pub(super) struct Follower<'a> {
    table: &'a Table,
    /// Each spot that the next turn can be played from, with its chance.
    pub going: Vec<(Spot, f64)>,
    /// For each spot, room to add up its chance.
    reach: Vec<f64>,
}

impl<'a> Follower<'a> {
    pub fn new(table: &'a Table, start: Spot) -> Self {
        Self { table, going: vec![(start, 1.0)], reach: vec![0.0; table.spots.count()] }
    }

    /// Gives the chance that this turn settles the game.
    pub fn take_turn(&mut self) -> f64 {
        let Table { rules, spots, .. } = self.table;
        let mut settles = 0.0;
        let mut come_to = Vec::new();
        for &(spot, reached) in &self.going {
            let onward = spots.onward(spot);
            each_score(self.table, spot, |rank, chance| {
                let points = rules.number(rank);
                // Most turns of a race stay short of the goal, and `onward` finds their places sooner.
                let place = onward.place(points).or_else(|| spots.place_after(rules, spot, points));
                let Some(place) = place else {
                    settles += reached * chance;
                    return;
                };
                let reach = &mut self.reach[place];
                if *reach == 0.0 {
                    come_to.push(spot.moved_on(points));
                }
                *reach += reached * chance;
            });
        }
        self.going.clear();
        for spot in come_to {
            let reached = std::mem::take(&mut self.reach[spots.place(spot)]);
            if reached > LEAST_REACH {
                self.going.push((spot, reached));
            }
        }
        settles
    }
}

fn each_score(table: &Table, spot: Spot, visit: impl FnMut(Rank, f64)) {
    table.each_score(spot, &table.solutions[table.solution_at(spot)], visit);
}

/// The chance that a race takes each number of turns, from 0.
pub(super) fn lengths(table: &Table, start: Spot, watch: &Watch) -> Result<Vec<f64>> {
    let mut follower = Follower::new(table, start);
    let mut lengths = vec![0.0];
    let mut settled = 0.0;
    let mut visits = 0;
    while !follower.going.is_empty() {
        watch.check(Stage::Solving, (1000.0 * settled) as usize, 1000)?;
        visits += follower.going.len();
        if visits > MOST_VISITS {
            let problem = "this race has too many turns to work out exactly";
            return Err(Error::too_costly(problem, "race to a lower total"));
        }
        let settles = follower.take_turn();
        settled += settles;
        lengths.push(settles);
    }
    Ok(lengths)
}

/// Each seat's final total in a match. Play goes by the gap alone, so for each gap it is enough to
/// know the chance of each of seat 0's totals.
pub(super) fn totals(table: &Table, start: Spot, watch: &Watch) -> Result<[Spread; 2]> {
    let turns = 2 * (start.turns_left as usize + 1);
    let mut by_gap = BTreeMap::from([(0, Spread::certain(0))]);
    let mut turn = start;
    for turns_played in 0..turns {
        watch.check(Stage::Solving, turns_played, turns)?;
        let mut next: BTreeMap<i32, Spread> = BTreeMap::new();
        for (gap, first_total) in by_gap {
            let spot = Spot { totals: Spot::totals_apart_by(gap), ..turn };
            each_score(table, spot, |rank, chance| {
                let points = table.rules.number(rank);
                let first_gains = if spot.seat == 0 { points.into() } else { 0 };
                let then = next.entry(spot.moved_on(points).gap()).or_default();
                then.add_shifted(&first_total, first_gains, chance);
            });
        }
        for first_total in next.values_mut() {
            first_total.trim();
        }
        next.retain(|_, first_total| !first_total.range().is_empty());
        by_gap = next;
        turn = turn.moved_on(0);
    }

    let mut totals = [Spread::default(), Spread::default()];
    for (gap, first_total) in by_gap {
        totals[0].add_shifted(&first_total, 0, 1.0);
        totals[1].add_shifted(&first_total, -gap, 1.0);
    }
    Ok(totals)
}
