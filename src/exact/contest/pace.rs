//! Plain races between strategies that look only at their own total.
//!
//! Such a player's number of turns to finish does not depend on the others, so each is worked
//! out alone and the race is whoever gets there first.

use std::sync::Arc;

use super::odds::ContestOdds;
use super::spread::NEGLIGIBLE;
use crate::exact::{ExactPlayer, Payoff, PolicyOdds};
use crate::game::{Contest, Outlook, Rules};
use crate::message::{Error, Result};
use crate::work::watch::Watch;

/// The most turns that the quickest player may expect to need.
const SLOWEST_PACE: f64 = 100_000.0;
/// A step is about one multiplication.
const MOST_STEPS: usize = 2_000_000_000;
const STEPS_A_TURN: usize = 8;
const STEPS_BETWEEN_CHECKS: usize = 1_000_000;

pub(super) fn race_odds(
    rules: &Rules,
    goal: u32,
    players: &[&Arc<PolicyOdds>],
    watch: &Watch,
) -> Result<ContestOdds> {
    let goal = goal as usize;
    let mut paces: Vec<Pace<'_>> = Vec::new();
    let mut pace_of = Vec::new();
    for &policy_odds in players {
        let known = paces.iter().position(|pace| Arc::ptr_eq(pace.policy_odds, policy_odds));
        pace_of.push(known.unwrap_or(paces.len()));
        if known.is_none() {
            paces.push(Pace::new(policy_odds, goal));
        }
    }

    let count = players.len();
    let mut odds = ContestOdds::empty(count);
    let mut steps = 0;
    let mut steps_at_last_check = 0;
    for starter in 0..count {
        let mut still_going = 1.0 / count as f64;
        let mut turn = 0;
        while still_going > NEGLIGIBLE {
            let player = (starter + turn) % count;
            let own_turns = turn / count;
            let pace = &mut paces[pace_of[player]];
            if pace.turns.len() == own_turns {
                steps += pace.advance(rules);
            }
            let TurnChances { finishes, goes_on } = pace.turns[own_turns];
            odds.add_wins(starter, turn % count, still_going * finishes);
            turn += 1;
            odds.add_length(turn, still_going * finishes);
            still_going *= goes_on;
            steps += STEPS_A_TURN;
            if steps > steps_at_last_check + STEPS_BETWEEN_CHECKS {
                steps_at_last_check = steps;
                odds.check_in(watch)?;
            }
            if steps > MOST_STEPS {
                let problem = "this race has too many players and turns to work out exactly";
                return Err(Error::too_costly(problem, "use fewer players or a lower total"));
            }
        }
    }
    odds.effort = goal * goal / 50 + count * count;
    Ok(odds)
}

/// One strategy's way to the goal, a turn at a time.
struct Pace<'a> {
    policy_odds: &'a Arc<PolicyOdds>,
    /// The chance of having each number of points to go, given that it has not finished.
    reach: Vec<f64>,
    turns: Vec<TurnChances>,
}

/// What comes of one turn, given that the player has not finished before it.
#[derive(Clone, Copy)]
struct TurnChances {
    finishes: f64,
    goes_on: f64,
}

impl<'a> Pace<'a> {
    fn new(policy_odds: &'a Arc<PolicyOdds>, goal: usize) -> Self {
        let mut reach = vec![0.0; goal + 1];
        reach[goal] = 1.0;
        Self { policy_odds, reach, turns: Vec::new() }
    }

    /// Works out one more turn, and returns how many steps that took.
    fn advance(&mut self, rules: &Rules) -> usize {
        let goal = self.reach.len() - 1;
        let mut next = vec![0.0; self.reach.len()];
        let mut steps = next.len();
        for (to_go, &reached) in self.reach.iter().enumerate() {
            if reached > NEGLIGIBLE * NEGLIGIBLE {
                for (points, chance) in points(rules, self.policy_odds, goal, to_go) {
                    next[to_go.saturating_sub(points)] += reached * chance;
                    steps += 1;
                }
            }
        }
        let finishes = std::mem::take(&mut next[0]);
        let goes_on: f64 = next.iter().sum();
        self.turns.push(TurnChances { finishes, goes_on });
        self.reach =
            next.into_iter().map(|chance| chance / goes_on.max(f64::MIN_POSITIVE)).collect();
        steps
    }
}

/// Refuses a race in which every player could take practically for ever.
pub(crate) fn check_progress(
    rules: &Rules,
    contest: Contest,
    players: &[ExactPlayer],
) -> Result<()> {
    let Some(goal) = contest.goal() else { return Ok(()) };
    for player in players {
        let wait = match player {
            ExactPlayer::Best(_) => 0.0,
            ExactPlayer::Fixed(odds) if odds.planned_share > 0.0 => 0.0,
            ExactPlayer::Fixed(odds) if odds.sight.sees_others() => {
                f64::from(goal) / odds.least_average(&Payoff::number(rules))
            }
            ExactPlayer::Fixed(odds) => longest_wait(rules, goal as usize, odds),
        };
        if wait <= SLOWEST_PACE {
            return Ok(());
        }
    }
    Err(Error::endless(
        "this race could practically never end: from some totals, every player scores so seldom \
         that it would need over 100,000 turns",
        "race to a lower total, or use rules and strategies that score more often",
    ))
}

/// The most turns that a player expects to need, from any total.
fn longest_wait(rules: &Rules, goal: usize, player: &PolicyOdds) -> f64 {
    let mut waits = vec![0.0];
    let mut longest = 0.0;
    for to_go in 1..=goal {
        let mut scores = 0.0;
        let mut turns = 1.0;
        for (points, chance) in points(rules, player, goal, to_go) {
            if points > 0 {
                scores += chance;
                turns += chance * waits[to_go.saturating_sub(points)];
            }
        }
        waits.push(turns / scores);
        longest = f64::max(longest, turns / scores);
    }
    longest
}

/// The points that a turn can score, each with its chance.
fn points<'a>(
    rules: &'a Rules,
    player: &'a PolicyOdds,
    goal: usize,
    to_go: usize,
) -> impl Iterator<Item = (usize, f64)> + 'a {
    let outlook = Outlook { own: (goal - to_go) as i32, ..Outlook::START };
    let odds = player.odds(Contest::Race { goal: goal as u32 }.situation(rules, outlook));
    odds.iter().map(|(rank, chance)| (usize::from(rules.number(rank)), chance))
}
