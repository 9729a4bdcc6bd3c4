//! Rounds for a pot, simulated and exact.

use std::sync::Arc;

use super::check_seats;
use super::lineup::Lineup;
use super::seating::{policy_tables, seats};
use super::{Measure, Player};
use crate::error::{Error, Result};
use crate::exact::Solver;
use crate::exact::round::{ExactPlayer, PlayerId, RoundOdds, SolvedRound, endless_ties};
use crate::game::{Rank, Rules, Ties};
use crate::sim::round::{RoundGame, RoundTally};
use crate::sim::{self, Control, Moments};
use crate::watch::Watch;

/// How many solved plays a game expands for the fast kernel: about 40 MB at worst.
const MOST_EXPANDED: usize = 1500;

/// A round with every strategy compiled and checked, ready to roll.
pub(crate) struct RoundPlan {
    pub labels: Vec<String>,
    pub game: RoundGame,
    /// One for each seating order, or why there are none.
    odds: Result<Vec<RoundOdds>, String>,
}

pub(crate) struct RoundResults {
    pub rounds: u64,
    pub seats: Vec<SeatResult>,
    pub tie_rate: Measure,
    /// How often each score is the best of the opening heat.
    pub best_scores: Vec<(Rank, u64, Measure)>,
    /// For each of the first players, what they won on each evening, least first.
    pub evenings: Vec<Vec<f64>>,
}

pub(crate) struct SeatResult {
    pub pot_share: Measure,
    pub net: Measure,
    pub bust_rate: Measure,
    /// The standard deviation of a round's net.
    pub swing: Option<f64>,
}

impl RoundPlan {
    /// With no `rounds`, only the exact figures are worked out.
    pub fn new(
        rules: &Rules,
        players: &[Player],
        rotate: bool,
        rounds: u64,
        watch: &Watch,
    ) -> Result<Self> {
        check_seats(players.len())?;
        let (solver, ties, lineup) =
            (Solver::watched(rules, watch), rules.ties_or(Ties::Playoff), Lineup::new(players));
        let compiled = lineup.compile(&solver, |id| lineup.situations(id, rules, ties, rotate))?;
        let exact_players: Vec<ExactPlayer> =
            compiled.iter().map(|player| player.exact.clone()).collect();
        let orders = lineup.orders(rotate);
        let anyone_best = compiled.iter().any(|player| player.policy.is_none());
        let solved = match SolvedRound::new(&solver, ties, &exact_players, &orders, &[]) {
            Err(Error::TooCostly { problem, .. }) if !anyone_best => {
                check_ties_end(rules, ties, &exact_players, &orders[0])?;
                Err(problem)
            }
            solved => Ok(solved?),
        };
        let odds = solved
            .as_ref()
            .map(|solved| (0..orders.len()).map(|order| solved.odds(order)).collect());
        let odds = odds.map_err(String::clone);
        let solved = solved.ok().filter(|_| anyone_best).map(Arc::new);
        let fixed = policy_tables(&compiled, rules);
        let seats = seats(rules, &lineup.ids, &fixed, solved.as_ref(), orders.len(), MOST_EXPANDED);
        Ok(Self {
            labels: players.iter().map(|player| player.label.clone()).collect(),
            game: RoundGame { rules: rules.clone(), ties, players: seats, solved, rotate, rounds },
            odds,
        })
    }

    /// Why the exact figures are absent, if they are.
    pub fn why_not_exact(&self) -> Option<&str> {
        self.odds.as_ref().err().map(String::as_str)
    }

    pub fn run(&self, control: &Control) -> Result<RoundResults> {
        let tally = sim::run(&self.game, control)?;
        let rate = |count, exact| Measure {
            simulated: Moments::of_rate(count, tally.rounds).estimate(0.0..=1.0),
            exact,
        };
        let best_score = |rank: Rank| {
            let count = tally.best_scores[rank.index()];
            (rank, count, rate(count, self.exact(|odds, _| odds.best_score.chance(rank))))
        };
        Ok(RoundResults {
            rounds: tally.rounds,
            seats: (0..self.labels.len()).map(|player| self.seat_result(&tally, player)).collect(),
            tie_rate: rate(tally.ties, self.exact(|odds, _| odds.tie_rate)),
            best_scores: self.game.rules.outcomes().into_iter().map(best_score).collect(),
            evenings: tally.evenings(),
        })
    }

    /// A figure averaged over the seating orders, each given with how far everybody has moved.
    fn exact(&self, figure: impl Fn(&RoundOdds, usize) -> f64) -> Option<f64> {
        let orders = self.odds.as_ref().ok()?;
        Some(
            orders.iter().enumerate().map(|(moved, odds)| figure(odds, moved)).sum::<f64>()
                / orders.len() as f64,
        )
    }

    fn seat_result(&self, tally: &RoundTally, player: usize) -> SeatResult {
        let (rules, seats, own) = (&self.game.rules, self.labels.len(), tally.players[player]);
        let seat = |odds: &RoundOdds, moved: usize| odds.seats[(player + moved) % seats];
        let a_deal = f64::from(rules.midnight_pays().max(1)) + f64::from(rules.bust_pays());
        // A carried pot grows with each deal, and the interval must allow for a win not yet seen.
        let deals = (tally.deals.squares / tally.deals.count as f64).sqrt().round().max(1.0);
        let most_paid = a_deal * deals;
        SeatResult {
            pot_share: Measure {
                simulated: own.pot_share.estimate(0.0..=1.0),
                exact: self.exact(|odds, moved| seat(odds, moved).pot_share),
            },
            net: Measure {
                simulated: own.net.unbounded_estimate(-most_paid..=most_paid * (seats - 1) as f64),
                exact: self.exact(|odds, moved| seat(odds, moved).net),
            },
            bust_rate: Measure {
                simulated: Moments::of_rate(own.busts, tally.rounds).estimate(0.0..=1.0),
                exact: self.exact(|odds, moved| seat(odds, moved).bust_rate),
            },
            swing: own.net.standard_deviation(),
        }
    }
}

/// Looks for endless replays at a table too large to solve. What this misses, the simulation
/// catches in its first block.
fn check_ties_end(
    rules: &Rules,
    ties: Ties,
    exact_players: &[ExactPlayer],
    order: &[PlayerId],
) -> Result<()> {
    match ties {
        Ties::Playoff if rules.outcomes().len() == 1 => Err(endless_ties(ties)),
        // Fines and rotation are what make a carry costly, and neither changes how often it ties.
        Ties::Carry => {
            let solver = Solver::new(&rules.without_side_payments());
            SolvedRound::new(&solver, ties, exact_players, &[order.to_vec()], &[]).map(drop)
        }
        _ => Ok(()),
    }
}
