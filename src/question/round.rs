//! Rounds for a pot, simulated and exact.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::exact::round::{ExactPlayer, Nets, PlayerId, RoundOdds, SolvedRound};
use crate::exact::{Solver, Walk};
use crate::game::check_seats;
use crate::game::{Game, Rank, Rules, Score, Settlement, Ties};
use crate::judge::lineup::Lineup;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::bankroll::{Bankroll, Nights};
use crate::question::common::{check_has_figures, common_settings, control, to_play};
use crate::question::seating::{policy_tables, seats};
use crate::question::{Frequency, Measure};
use crate::sim::raw::RawRows;
use crate::sim::round::{RoundGame, RoundTally};
use crate::sim::{self, Control, Moments};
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

/// Plays rounds for a pot, with exact figures beside the simulated ones.
///
/// It starts as a million rounds with a fresh seed. Ties are played off unless the rules say
/// otherwise.
///
/// ```
/// use midnight_sim::{Player, Rounds, Rules};
///
/// let table = [Player::built_in("greedy")?, Player::built_in("chase")?, Player::optimal()];
/// let results = Rounds::new(Rules::default()).rounds(10_000).seed(1).run(&table)?;
/// assert!(results.seats[2].net.simulated.unwrap().low > 0.0);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rounds {
    rules: Rules,
    rounds: Option<u64>,
    rotate: bool,
    nights: Option<Nights>,
    seed: Option<u64>,
    watch: Watch,
}

impl Rounds {
    /// Rounds under these rules.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            rounds: Some(1_000_000),
            rotate: false,
            nights: None,
            seed: None,
            watch: Watch::default(),
        }
    }

    /// How many rounds to play: 1 to 10^13.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Whether everybody moves on one seat each round.
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// Also gives a [`Bankroll`] for these nights to each of the first 12 players and the last 4.
    pub fn nights(self, nights: Nights) -> Self {
        Self { nights: Some(nights), ..self }
    }

    /// Rolls no dice, and gives only the exact figures.
    pub fn exact_only(self) -> Self {
        Self { rounds: None, ..self }
    }

    common_settings!(watch, seed);

    /// The results of 2 to 1,000 players, in seat order.
    pub fn run(&self, players: &[Player]) -> Result<RoundResults> {
        self.plan(players)?.run(&control(self.seed, &self.watch))
    }

    /// The same, handing `log` every turn as CSV, some rows at a time. It may stop the run.
    pub fn run_logged(
        &self,
        players: &[Player],
        mut log: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<RoundResults> {
        let (plan, rows) = (self.plan(players)?, RawRows::new(&self.rules, players));
        Ok(plan.results(rows.run(&plan.game, &control(self.seed, &self.watch), &mut log)?))
    }

    fn plan(&self, players: &[Player]) -> Result<RoundPlan> {
        let rounds = to_play(self.rounds, "round")?;
        let mut plan = RoundPlan::new(&self.rules, players, self.rotate, rounds, &self.watch)?;
        check_has_figures(rounds, &plan.odds)?;
        self.nights
            .into_iter()
            .try_for_each(|nights| plan.follow(nights, &self.watch))
            .map(|()| plan)
    }
}

/// A round with every strategy compiled and checked, ready to roll.
pub(crate) struct RoundPlan {
    pub game: RoundGame,
    /// One for each seating order, or why there are none.
    odds: Result<Vec<RoundOdds>, String>,
    /// For each player whose nets are known exactly, those of each seating order.
    nets: Vec<Option<Vec<Nets>>>,
    /// With each player's exact figures for them.
    nights: Option<(Nights, Vec<Bankroll>)>,
}

/// What [`Rounds`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundResults {
    /// How many rounds were simulated.
    pub rounds: u64,
    /// The tie rule that was played.
    pub ties: Ties,
    /// One for each player, in order.
    pub seats: Vec<SeatResult>,
    /// How often the score that decides the first turns is shared.
    pub tie_rate: Measure,
    /// How often each score is the best of the first turns, or where the loser pays the worst.
    /// Worst first.
    pub best_scores: Vec<Frequency<Score>>,
    /// Why the exact figures are absent, if they are.
    pub why_not_exact: Option<String>,
}

/// One player's results in [`Rounds`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatResult {
    /// The share of pots, whatever their size. Where the loser pays, the chance of not paying over
    /// the number of other seats.
    pub pot_share: Measure,
    /// Antes won a round.
    pub net: Measure,
    /// Where the loser pays, the share of bills.
    pub pays: Measure,
    /// The share of first turns that fail to qualify.
    pub bust_rate: Measure,
    /// The standard deviation of a round's net, as simulated.
    pub net_sd: Option<f64>,
    /// The same exactly, for the first 12 players and the last 4, unless pots are carried or the
    /// table is very large.
    pub net_sd_exact: Option<f64>,
    /// Set if [`Rounds::nights`] asked for it.
    pub bankroll: Option<Bankroll>,
    /// The antes won on each evening of 50 rounds, for the first 12 players and 4,000 evenings.
    pub evenings: Vec<f64>,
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
        let settlement = Settlement::new(rules, ties)?;
        let game = Game::Round { ties, rotate };
        let compiled = lineup.compile_for(&solver, game)?;
        let exact_players: Vec<ExactPlayer> =
            compiled.iter().map(|player| player.exact.clone()).collect();
        let orders = lineup.orders(game);
        let anyone_best = compiled.iter().any(|player| player.policy.is_none());
        let solved = match SolvedRound::new(&solver, settlement, &exact_players, &orders, &[]) {
            Err(Error::TooCostly { problem, .. }) if !anyone_best => {
                check_ties_end(rules, settlement, &exact_players, &orders[0])?;
                Err(problem)
            }
            solved => Ok(solved?),
        };
        let odds = solved
            .as_ref()
            .map(|solved| (0..orders.len()).map(|order| solved.odds(order)).collect());
        let odds = odds.map_err(String::clone);
        let exact = solved.ok().map(Arc::new);
        let solved = exact.clone().filter(|_| anyone_best);
        let fixed = policy_tables(&compiled, rules);
        let seats = seats(rules, &lineup.ids, &fixed, solved.as_ref(), orders.len(), MOST_EXPANDED);
        let game = RoundGame {
            rules: rules.clone(),
            settlement,
            players: seats,
            solved,
            orders: orders.len() as u64,
            rounds,
            followed_rounds: (EVENING * MOST_EVENINGS) as u64,
        };
        let nets = |player: usize| {
            let exact = exact.as_ref().filter(|_| game.follows(player))?;
            (0..orders.len())
                .map(|moved| exact.nets(moved, (player + moved) % players.len()))
                .collect()
        };
        Ok(Self { nets: parallel::map(0..players.len(), nets), game, odds, nights: None })
    }

    fn follow(&mut self, nights: Nights, watch: &Watch) -> Result<()> {
        let followed = (0..self.nets.len()).filter(|&player| self.game.follows(player)).count();
        let wanted = (MOST_EVENINGS as u64 * nights.length()).min(MOST_NETS / followed as u64);
        self.game.followed_rounds = self.game.followed_rounds.max(wanted);
        let exact = |(player, nets): (usize, &Option<Vec<Nets>>)| {
            let Some(nets) = nets else {
                return Ok(Bankroll::not_exact(match self.game.settlement.ties() {
                    Ties::Carry => "a carried pot can grow without limit",
                    _ => "the table is too large to follow one seat's winnings",
                }));
            };
            match Walk::new(nets).filter(|walk| walk.effort(nights.length()) <= MOST_EFFORT) {
                Some(walk) => {
                    nights.exactly(&walk, || watch.check(Stage::Solving, player, self.nets.len()))
                }
                None => Ok(Bankroll::not_exact(
                    "adding up every way that the rounds can go would take too long",
                )),
            }
        };
        self.nights = Some((nights, parallel::try_map(self.nets.iter().enumerate(), exact)?));
        Ok(())
    }

    pub fn run(&self, control: &Control) -> Result<RoundResults> {
        Ok(self.results(sim::run(&self.game, control)?))
    }

    fn results(&self, tally: RoundTally) -> RoundResults {
        let rate = |count, exact| Measure {
            simulated: Moments::of_rate(count, tally.rounds).estimate(0.0..=1.0),
            exact,
        };
        let best_score = |rank: Rank| {
            let count = tally.best_scores[rank.index()];
            let share = rate(count, self.exact(|odds, _| odds.best_score.chance(rank)));
            Frequency { value: self.game.rules.score_at(rank), count, share }
        };
        RoundResults {
            rounds: tally.rounds,
            ties: self.game.settlement.ties(),
            seats: (0..self.game.players.len())
                .map(|player| self.seat_result(&tally, player))
                .collect(),
            tie_rate: rate(tally.ties, self.exact(|odds, _| odds.tie_rate)),
            best_scores: self.game.rules.outcomes().into_iter().map(best_score).collect(),
            why_not_exact: self.odds.as_ref().err().cloned(),
        }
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
        let (rules, seats, own) =
            (&self.game.rules, self.game.players.len(), tally.players[player]);
        let seat = |odds: &RoundOdds, moved: usize| odds.seats[(player + moved) % seats];
        let settlement = self.game.settlement;
        // A carried pot grows with each deal, and the interval must allow for a win not yet seen.
        let deals = (tally.deals.squares / tally.deals.count as f64).sqrt().round().max(1.0);
        let nets = if self.game.follows(player) { tally.nets(player) } else { Vec::new() };
        let evenings = nets.chunks_exact(EVENING).take(if player < MOST_WITH_EVENINGS {
            MOST_EVENINGS
        } else {
            0
        });
        let bankroll = |(nights, exact): &(Nights, Vec<Bankroll>)| {
            nights.with_simulated(exact[player].clone(), &nets, self.game.orders as usize)
        };
        let others = (seats - 1) as f64;
        let most_share = 1.0 / settlement.winners(seats);
        let usual_nets = settlement.nets(seats, deals);
        let pot_share = Measure {
            simulated: own.pot_share.estimate(0.0..=most_share),
            exact: self.exact(|odds, moved| seat(odds, moved).pot_share),
        };
        SeatResult {
            pot_share,
            pays: if rules.loser_pays() {
                pot_share.negated().mapped(|share| (1.0 + share * others).clamp(0.0, 1.0))
            } else {
                Measure::default()
            },
            net: Measure {
                simulated: own.net.unbounded_estimate(usual_nets),
                exact: self.exact(|odds, moved| seat(odds, moved).net),
            },
            bust_rate: Measure {
                simulated: Moments::of_rate(own.busts, tally.rounds).estimate(0.0..=1.0),
                exact: self.exact(|odds, moved| seat(odds, moved).bust_rate),
            },
            net_sd: own.net.standard_deviation(),
            net_sd_exact: self.nets[player].as_deref().map(standard_deviation),
            bankroll: self.nights.as_ref().filter(|_| self.game.follows(player)).map(bankroll),
            evenings: evenings.map(|evening| evening.iter().sum()).collect(),
        }
    }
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
    exact_players: &[ExactPlayer],
    order: &[PlayerId],
) -> Result<()> {
    match settlement.ties() {
        Ties::Playoff if rules.has_one_outcome() => Err(settlement.endless()),
        // Fines and rotation are what make a carry costly, and neither changes how often it ties.
        Ties::Carry => SolvedRound::new(
            &Solver::new(rules),
            settlement.without_side_payments(),
            exact_players,
            &[order.to_vec()],
            &[],
        )
        .map(drop),
        _ => Ok(()),
    }
}
