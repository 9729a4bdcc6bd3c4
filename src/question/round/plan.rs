//! Getting rounds ready, and turning their counts and odds into figures.

use std::sync::Arc;

use super::results::{RoundResults, SeatResult};
use crate::exact::round::{Nets, RoundOdds, SeatOdds, SolvedRound};
use crate::exact::{ExactPlayer, PlayerId, Solver, Walk};
use crate::game::{Game, Rules, Settlement, Ties, check_seats};
use crate::judge::lineup::Lineup;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::bankroll::{Bankroll, Nights};
use crate::question::common::check_has_results;
use crate::question::seating::{policy_tables, seats};
use crate::question::{Frequency, Measure};
use crate::sim::round::{RoundSimulation, RoundTally};
use crate::sim::{self, Control, Moments, Tally};
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// How many solved plays a game expands for the fast kernel: about 40 MB at worst.
const MOST_EXPANDED: usize = 1500;
const EVENING: usize = 50;
/// The first players' winnings are given for this many evenings, and as many runs of nights are
/// followed.
const MOST_EVENINGS: usize = 4000;
const MOST_WITH_EVENINGS: usize = 12;
/// The most nets that are kept for all players together: 48 MB.
const MOST_NETS: u64 = 6_000_000;
/// The most additions that one player's exact bankroll may take: about a second's.
const MOST_EFFORT: f64 = 1e9;

/// A round with every strategy compiled and checked, ready to roll.
pub(crate) struct RoundPlan {
    pub game: RoundSimulation,
    /// One for each seating order, or why there are none.
    pub(super) odds: Result<Vec<RoundOdds>, String>,
    /// For each player whose nets are known exactly, those of each seating order.
    nets: Vec<Option<Vec<Nets>>>,
    nights: Option<Nights>,
    /// Each player's exact figures for those nights.
    bankrolls: Vec<Bankroll>,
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
        let ties = rules.ties_or(Ties::Playoff);
        let settlement = Settlement::new(rules, ties)?;
        let game = Game::Round { ties, rotate };
        let solver = Solver::watched(rules, watch);
        let lineup = Lineup::new(players);
        let compiled = lineup.compile_for(&solver, game)?;
        let orders = lineup.orders(game);
        let by_id: Vec<ExactPlayer> = compiled.iter().map(|player| player.exact.clone()).collect();
        let anyone_plays_best = by_id.iter().any(ExactPlayer::plays_best);

        let solved = match SolvedRound::new(&solver, settlement, &by_id, &orders, &[]) {
            Ok(solved) => Ok(Arc::new(solved)),
            Err(Error::TooCostly { problem, .. }) if !anyone_plays_best => {
                check_ties_end(rules, settlement, &by_id, &orders[0])?;
                Err(problem)
            }
            Err(error) => return Err(error),
        };
        let odds = match &solved {
            Ok(solved) => Ok((0..orders.len()).map(|order| solved.odds(order)).collect()),
            Err(why) => Err(why.clone()),
        };
        let solved = solved.ok();

        let best_play = solved.clone().filter(|_| anyone_plays_best);
        let tables = policy_tables(&compiled, rules);
        let game = RoundSimulation {
            rules: rules.clone(),
            settlement,
            players: seats(
                rules,
                &lineup.ids,
                &tables,
                best_play.as_ref(),
                orders.len(),
                MOST_EXPANDED,
            ),
            solved: best_play,
            orders: orders.len() as u64,
            rounds,
            followed_rounds: (EVENING * MOST_EVENINGS) as u64,
        };
        let nets =
            parallel::map(0..players.len(), |player| exact_nets(&game, solved.as_deref()?, player));
        Ok(Self { game, odds, nets, nights: None, bankrolls: Vec::new() })
    }

    /// Keeps enough nets to simulate these nights, and works them out exactly where it can.
    pub(super) fn follow(&mut self, nights: Nights, watch: &Watch) -> Result<()> {
        let players = 0..self.nets.len();
        let followed = players.clone().filter(|&player| self.game.follows(player)).count();
        let wanted = (MOST_EVENINGS as u64 * nights.length()).min(MOST_NETS / followed as u64);
        self.game.followed_rounds = self.game.followed_rounds.max(wanted);
        self.bankrolls =
            parallel::try_map(players, |player| self.exact_bankroll(player, nights, watch))?;
        self.nights = Some(nights);
        Ok(())
    }

    fn exact_bankroll(&self, player: usize, nights: Nights, watch: &Watch) -> Result<Bankroll> {
        let Some(nets) = &self.nets[player] else {
            return Ok(Bankroll::not_exact(match self.game.settlement.ties() {
                Ties::Carry => "a carried pot can grow without limit",
                _ => "the table is too large to follow one seat's winnings",
            }));
        };
        let is_affordable = |walk: &Walk| walk.effort(nights.length()) <= MOST_EFFORT;
        let Some(walk) = Walk::new(nets).filter(is_affordable) else {
            let why = "adding up every way that the rounds can go would take too long";
            return Ok(Bankroll::not_exact(why));
        };
        nights.exactly(&walk, || watch.check(Stage::Solving, player, self.nets.len()))
    }

    pub fn run(&self, control: &Control) -> Result<RoundResults> {
        self.results(&sim::run(&self.game, control)?)
    }

    pub(super) fn results(&self, tally: &RoundTally) -> Result<RoundResults> {
        check_has_results(tally.count(), &self.odds)?;
        Ok(self.figures(tally))
    }

    fn figures(&self, tally: &RoundTally) -> RoundResults {
        let mut best_scores = Vec::new();
        for rank in self.game.rules.outcomes() {
            let count = tally.best_scores[rank.index()];
            let share = rate(count, tally, self.exact(|odds, _| odds.best_score.chance(rank)));
            best_scores.push(Frequency { value: self.game.rules.score_at(rank), count, share });
        }
        let players = 0..self.game.players.len();
        RoundResults {
            rounds: tally.rounds,
            ties: self.game.settlement.ties(),
            seats: players.map(|player| self.seat_result(tally, player)).collect(),
            tie_rate: rate(tally.ties, tally, self.exact(|odds, _| odds.tie_rate)),
            best_scores,
            why_not_exact: self.odds.as_ref().err().cloned(),
        }
    }

    /// A figure averaged over the seating orders, each given with how far everybody has moved.
    fn exact(&self, figure: impl Fn(&RoundOdds, usize) -> f64) -> Option<f64> {
        let orders = self.odds.as_ref().ok()?;
        let total: f64 = orders.iter().enumerate().map(|(moved, odds)| figure(odds, moved)).sum();
        Some(total / orders.len() as f64)
    }

    /// The same for a figure of one player, wherever it sits.
    fn exact_of(&self, player: usize, figure: fn(SeatOdds) -> f64) -> Option<f64> {
        self.exact(|odds, moved| figure(odds.seats[(player + moved) % odds.seats.len()]))
    }

    fn seat_result(&self, tally: &RoundTally, player: usize) -> SeatResult {
        let settlement = self.game.settlement;
        let seats = self.game.players.len();
        let own = tally.players[player];
        let winners = settlement.winners(seats);
        let pot_share = Measure {
            simulated: own.pot_share.estimate(0.0..=1.0 / winners),
            exact: self.exact_of(player, |seat| seat.pot_share),
        };
        let pays = if self.game.rules.loser_pays() {
            pot_share.negated().mapped(|share| (1.0 + share * winners).clamp(0.0, 1.0))
        } else {
            Measure::default()
        };
        // A carried pot grows with each deal, and the interval must allow for a win not yet seen.
        let deals = (tally.deals.squares / tally.deals.count as f64).sqrt().round().max(1.0);
        let net = Measure {
            simulated: own.net.unbounded_estimate(settlement.nets(seats, deals)),
            exact: self.exact_of(player, |seat| seat.net),
        };

        let mut bankroll = None;
        let mut evenings = Vec::new();
        if self.game.follows(player) {
            let nets = tally.nets(player);
            if let Some(nights) = self.nights {
                let exact = self.bankrolls[player].clone();
                bankroll = Some(nights.with_simulated(exact, &nets, self.game.orders as usize));
            }
            if player < MOST_WITH_EVENINGS {
                for evening in nets.chunks_exact(EVENING).take(MOST_EVENINGS) {
                    evenings.push(evening.iter().sum());
                }
            }
        }
        SeatResult {
            pot_share,
            net,
            pays,
            bust_rate: rate(own.busts, tally, self.exact_of(player, |seat| seat.bust_rate)),
            net_sd: own.net.standard_deviation(),
            net_sd_exact: self.nets[player].as_deref().map(standard_deviation),
            bankroll,
            evenings,
        }
    }
}

/// The share of rounds that `count` is.
fn rate(count: u64, tally: &RoundTally, exact: Option<f64>) -> Measure {
    Measure { simulated: Moments::of_rate(count, tally.rounds).estimate(0.0..=1.0), exact }
}

/// A followed player's nets in each seating order.
fn exact_nets(game: &RoundSimulation, solved: &SolvedRound, player: usize) -> Option<Vec<Nets>> {
    if !game.follows(player) {
        return None;
    }
    let seats = game.players.len();
    (0..game.orders as usize).map(|moved| solved.nets(moved, (player + moved) % seats)).collect()
}

/// Over all the seating orders together.
fn standard_deviation(orders: &[Nets]) -> f64 {
    let mut sum = 0.0;
    let mut sum_of_squares = 0.0;
    for &(net, chance) in orders.iter().flatten() {
        sum += net * chance;
        sum_of_squares += net * net * chance;
    }
    let mean = sum / orders.len() as f64;
    (sum_of_squares / orders.len() as f64 - mean * mean).max(0.0).sqrt()
}

/// Looks for endless replays at a table too large to solve. What this misses, the simulation
/// catches in its first block.
fn check_ties_end(
    rules: &Rules,
    settlement: Settlement,
    by_id: &[ExactPlayer],
    order: &[PlayerId],
) -> Result<()> {
    match settlement.ties() {
        Ties::Playoff if rules.has_one_outcome() => Err(settlement.endless()),
        Ties::Carry => {
            // Fines and rotation are what make a carry costly, and neither changes how often it
            // ties.
            let antes_alone = settlement.without_side_payments();
            SolvedRound::new(&Solver::new(rules), antes_alone, by_id, &[order.to_vec()], &[])?;
            Ok(())
        }
        _ => Ok(()),
    }
}
