//! Races between strategies that look only at their own total.
//!
//! Such a player's number of turns to finish does not depend on the others, so each is worked
//! out alone and the race is whoever gets there first.

use std::sync::Arc;

use super::{NEGLIGIBLE, RaceOdds};
use crate::exact::PolicyOdds;
use crate::game::{Rules, Situation};
use crate::message::{Error, Result};
use crate::work::watch::Watch;

const SLOWEST_PACE: f64 = 100_000.0;
const MOST_STEPS: usize = 2_000_000_000;

/// Refuses a race in which every player could take practically for ever.
fn check_progress(rules: &Rules, players: &[Arc<PolicyOdds>]) -> Result<()> {
    if players.iter().any(|player| longest_wait(rules, player) <= SLOWEST_PACE) {
        return Ok(());
    }
    Err(Error::endless(
        "this race would practically never end: every player needs over 100,000 turns on average",
        "race to a lower total, or use rules and strategies that score more often",
    ))
}

/// The most turns that a player expects to need, from any total.
fn longest_wait(rules: &Rules, player: &PolicyOdds) -> f64 {
    let mut waits = vec![0.0];
    for need in 1..=rules.race_to() as usize {
        let (mut moves, mut onward) = (0.0, 1.0);
        for (points, chance) in points(rules, player, need).filter(|&(points, _)| points > 0) {
            moves += chance;
            onward += chance * waits[need.saturating_sub(points)];
        }
        waits.push(onward / moves);
    }
    waits.into_iter().fold(0.0, f64::max)
}

fn points<'a>(
    rules: &'a Rules,
    player: &'a PolicyOdds,
    need: usize,
) -> impl Iterator<Item = (usize, f64)> + 'a {
    let odds = player.odds(Situation::in_race(rules, need as u32));
    odds.iter().map(|(rank, chance)| (usize::from(rules.number(rank)), chance))
}

/// One strategy's way to the goal, a turn at a time.
struct Pace<'a> {
    policy_odds: &'a Arc<PolicyOdds>,
    /// The chance of still needing each number of points, given that it has not finished.
    needs: Vec<f64>,
    /// The chance of finishing, and of not, on each turn that it takes.
    turns: Vec<[f64; 2]>,
}

impl Pace<'_> {
    /// Works out one more turn, and returns how many steps that took.
    fn advance(&mut self, rules: &Rules) -> usize {
        let mut next = vec![0.0; self.needs.len()];
        let mut steps = next.len();
        for (need, &reach) in
            self.needs.iter().enumerate().filter(|(_, reach)| **reach > NEGLIGIBLE * NEGLIGIBLE)
        {
            for (points, chance) in points(rules, self.policy_odds, need) {
                next[need.saturating_sub(points)] += reach * chance;
                steps += 1;
            }
        }
        let finishes = std::mem::take(&mut next[0]);
        let goes_on: f64 = next.iter().sum();
        self.turns.push([finishes, goes_on]);
        self.needs =
            next.into_iter().map(|chance| chance / goes_on.max(f64::MIN_POSITIVE)).collect();
        steps
    }
}

pub(crate) fn race_odds(
    rules: &Rules,
    players: &[Arc<PolicyOdds>],
    watch: &Watch,
) -> Result<RaceOdds> {
    check_progress(rules, players)?;
    let mut paces: Vec<Pace<'_>> = Vec::new();
    let mut pace_of = Vec::new();
    for policy_odds in players {
        let known = paces.iter().position(|pace| Arc::ptr_eq(pace.policy_odds, policy_odds));
        pace_of.push(known.unwrap_or_else(|| {
            let mut needs = vec![0.0; rules.race_to() as usize + 1];
            needs[rules.race_to() as usize] = 1.0;
            paces.push(Pace { policy_odds, needs, turns: Vec::new() });
            paces.len() - 1
        }));
    }
    let count = players.len();
    let (mut odds, mut steps, mut reported) = (RaceOdds::empty(count), 0, 0);
    for starter in 0..count {
        let (mut going, mut turn) = (1.0 / count as f64, 0);
        while going > NEGLIGIBLE {
            let player = (starter + turn) % count;
            let pace = &mut paces[pace_of[player]];
            if pace.turns.len() == turn / count {
                steps += pace.advance(rules);
            }
            let [finishes, goes_on] = pace.turns[turn / count];
            turn += 1;
            odds.add(player, turn, going * finishes);
            going *= goes_on;
            steps += 8;
            if steps > reported + 1_000_000 {
                reported = steps;
                odds.check_in(watch)?;
            }
            if steps > MOST_STEPS {
                let problem = "this race has too many players and turns to work out exactly";
                return Err(Error::too_costly(problem, "use fewer players or a lower total"));
            }
        }
    }
    Ok(odds)
}
