//! Valuing standings from the last seat back, solving for the seats that play best.
//!
//! Where the loser pays, the same sums give each seat's share of the bill in place of the pot. They
//! are turned round only in a payoff and in the results.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Heat};
use super::{ExactPlayer, Prize, endless_ties};
use crate::exact::{Odds, Payoff, Solution, Solver};
use crate::game::{Ending, Rank, Situation, Ties};
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::Stage;

/// A replay's worth depends on the play and the play on its worth. They settle in a few passes.
const MOST_PASSES: usize = 50;
const SETTLED: f64 = 1e-14;
const ENDLESS: f64 = 0.999;

/// What one seat expects from a heat that is not replayed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Winnings {
    pub share: f64,
    /// The share times the pot.
    pub take: f64,
}

/// What is expected from a standing onwards.
#[derive(Clone, Debug, Default)]
pub(super) struct Prospect {
    /// The antes that each seat pays.
    pub stake: f64,
    /// The chance that the same seats play the whole heat again.
    replay: f64,
    /// The pot left on the table by a replay, times its chance.
    carried: f64,
    /// One for each leader in a playoff; otherwise one that stands for any leader who can win.
    pub winnings: Vec<Winnings>,
}

/// One seat's result from a heat and all its replays.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SeatOdds {
    pub pot_share: f64,
    pub net: f64,
    pub bust_rate: f64,
}

pub(super) struct Valuation {
    pub players: Vec<ExactPlayer>,
    pub solutions: Vec<Solution>,
    /// For each standing where a seat plays best, its index into the solutions.
    pub solution_at: Vec<u32>,
    /// The chance of each standing in one pass of its heat.
    pub reach: Vec<f64>,
    pub seats: Vec<Vec<SeatOdds>>,
    pub prospects: Vec<Prospect>,
    /// How many standings have been valued at least once.
    valued: usize,
    solved: FxHashMap<(u8, Box<[u64]>), u32>,
}

impl Valuation {
    pub fn new(graph: &Graph, solver: &Solver, players: &[ExactPlayer]) -> Result<Self> {
        let even = |heat: &Heat| {
            let pot_share = 1.0 / heat.ids.len() as f64;
            vec![SeatOdds { pot_share, ..SeatOdds::default() }; heat.ids.len()]
        };
        let mut valuation = Self {
            players: players.to_vec(),
            solutions: Vec::new(),
            solution_at: vec![0; graph.len()],
            reach: vec![0.0; graph.len()],
            seats: graph.heats.iter().map(even).collect(),
            prospects: vec![Prospect::default(); graph.len()],
            valued: 0,
            solved: FxHashMap::default(),
        };
        let mut order: Vec<usize> = (0..graph.heats.len()).collect();
        order.sort_by_key(|&heat| (graph.heats[heat].opening, graph.heats[heat].ids.len()));
        for heat in order {
            valuation.settle(graph, heat, solver)?;
        }
        valuation.solved = FxHashMap::default();
        Ok(valuation)
    }

    fn settle(&mut self, graph: &Graph, index: usize, solver: &Solver) -> Result<()> {
        let heat = &graph.heats[index];
        let anyone_adapts =
            heat.ids.iter().any(|id| matches!(self.players[id.0], ExactPlayer::Best(_)));
        heat.finals().for_each(|node| self.prospects[node] = self.ending(graph, heat, node));
        for pass in 0..MOST_PASSES {
            for seat in (0..heat.ids.len()).rev() {
                solver.watch.check(Stage::Solving, self.valued, graph.len())?;
                self.choose_plays(graph, index, seat, solver)?;
                self.valued += if pass == 0 { heat.layers[seat].len() } else { 0 };
                for node in heat.layers[seat].clone() {
                    self.prospects[node] = self.before_turn(graph, heat, seat, node);
                }
            }
            let replay = self.prospects[heat.root().index()].replay;
            if replay > ENDLESS {
                return Err(endless_ties(graph.ties));
            }
            let seats = self.play_out(graph, heat);
            let same = |(a, b): (&SeatOdds, &SeatOdds)| (a.pot_share - b.pot_share).abs() < SETTLED;
            let settled = seats.iter().zip(&self.seats[index]).all(same);
            self.seats[index] = seats;
            if settled || replay == 0.0 || !anyone_adapts {
                break;
            }
        }
        if !heat.opening {
            self.prospects[heat.root().index()..heat.finals().end].fill(Prospect::default());
        }
        Ok(())
    }

    fn ending(&self, graph: &Graph, heat: &Heat, node: usize) -> Prospect {
        let (rules, standing) = (&graph.rules, graph.standings[node]);
        let (seats, tied) = (heat.ids.len(), graph.lists.count(standing.leaders));
        let lone_midnight = heat.opening && tied == 1 && standing.lead == Some(rules.midnight());
        let stake = if lone_midnight { f64::from(rules.midnight_pays()) } else { 1.0 };
        let pot = seats as f64 * stake + f64::from(standing.busts) * f64::from(rules.bust_pays());
        let (shares, replay) = match graph.ties {
            _ if tied == 1 => (vec![1.0], 0.0),
            Ties::Earlier | Ties::Later => (vec![1.0], 0.0),
            Ties::Split => (vec![1.0 / tied as f64], 0.0),
            Ties::Carry => (vec![0.0], 1.0),
            Ties::Playoff if !heat.opening && tied == seats => (vec![0.0; tied], 1.0),
            Ties::Playoff => {
                let playoff = &self.seats[graph.playoffs[&standing.leaders]];
                (playoff.iter().map(|seat| seat.pot_share).collect(), 0.0)
            }
        };
        let winnings =
            shares.into_iter().map(|share| Winnings { share, take: share * pot }).collect();
        Prospect { stake, replay, carried: replay * pot, winnings }
    }

    fn choose_plays(
        &mut self,
        graph: &Graph,
        index: usize,
        seat: usize,
        solver: &Solver,
    ) -> Result<()> {
        let heat = &graph.heats[index];
        let ExactPlayer::Best(prize) = self.players[heat.ids[seat].0] else { return Ok(()) };
        // Money follows pots unless there are side payments, and a carried pot has no fixed size.
        let for_money =
            heat.opening && graph.rules.has_side_payments() && graph.ties != Ties::Carry;
        let prize = if for_money { prize } else { Prize::Pot };
        let mut unsolved = Vec::new();
        for node in heat.layers[seat].clone() {
            let payoff = self.payoff(graph, index, seat, node, prize);
            let fresh = (self.solutions.len() + unsolved.len()) as u32;
            self.solution_at[node] =
                *self.solved.entry((graph.standings[node].cap, payoff.key())).or_insert(fresh);
            if self.solution_at[node] == fresh {
                unsolved.push((graph.standings[node].cap, payoff));
            }
        }
        for batch in unsolved.chunks(1024) {
            solver.watch.check(Stage::Solving, self.valued, graph.len())?;
            self.solutions
                .extend(parallel::map(batch, |(cap, payoff)| solver.under(*cap).solve(payoff)));
        }
        Ok(())
    }

    /// What each ending is worth to the seat about to roll at `node`. Where the loser pays, the pot
    /// is the chance of not paying.
    pub fn payoff(
        &self,
        graph: &Graph,
        heat: usize,
        seat: usize,
        node: usize,
        prize: Prize,
    ) -> Payoff {
        let again = self.seats[heat][seat];
        Payoff::in_round(&graph.rules, seat == 0, |ending| {
            let rank = ending.rank;
            if graph.outcomes.binary_search(&rank).is_err() {
                return 0.0;
            }
            let (won, next) = self.own_winnings(graph, node, ending);
            let share = won.share + next.replay * again.pot_share;
            match prize {
                Prize::Pot if graph.rules.loser_pays() => (1.0 - share).max(0.0),
                Prize::Money if graph.rules.loser_pays() => {
                    1.0 - share * graph.heats[heat].ids.len() as f64
                }
                Prize::Pot => share,
                Prize::Money => {
                    let later = next.carried * again.pot_share + next.replay * again.net;
                    won.take - next.stake - fine(graph, rank) + later
                }
            }
        })
    }

    /// The winnings of the seat that ends so at `node`, and the prospect that follows.
    fn own_winnings(&self, graph: &Graph, node: usize, ending: Ending) -> (Winnings, &Prospect) {
        let next = &self.prospects[graph.next(node, ending)];
        let can_win = match graph.contest(graph.standings[node], ending.rank) {
            Ordering::Less => false,
            Ordering::Equal => graph.ties != Ties::Earlier,
            Ordering::Greater => true,
        };
        (next.winnings.last().copied().filter(|_| can_win).unwrap_or_default(), next)
    }

    fn before_turn(&self, graph: &Graph, heat: &Heat, seat: usize, node: usize) -> Prospect {
        let standing = graph.standings[node];
        let winnings =
            if graph.ties == Ties::Playoff { graph.lists.count(standing.leaders) } else { 1 };
        let mut prospect =
            Prospect { winnings: vec![Winnings::default(); winnings], ..Prospect::default() };
        for (ending, chance) in self.odds(graph, heat, seat, node).endings() {
            let next = &self.prospects[graph.next(node, ending)];
            prospect.stake += chance * next.stake;
            prospect.replay += chance * next.replay;
            prospect.carried += chance * next.carried;
            let contest = graph.contest(standing, ending.rank);
            if contest.is_lt() || (contest.is_eq() && graph.ties != Ties::Later) {
                for (won, later) in prospect.winnings.iter_mut().zip(&next.winnings) {
                    won.share += chance * later.share;
                    won.take += chance * later.take;
                }
            }
        }
        prospect
    }

    /// Pushes chance forward through one pass, then adds up the series of replays.
    fn play_out(&mut self, graph: &Graph, heat: &Heat) -> Vec<SeatOdds> {
        let root = heat.root().index();
        let mut reach = std::mem::take(&mut self.reach);
        reach[root..heat.finals().end].fill(0.0);
        reach[root] = 1.0;
        let Prospect { stake, replay, carried, .. } = self.prospects[root];
        let mut seats = Vec::new();
        for seat in 0..heat.ids.len() {
            let (mut total, mut bust_rate) = (Winnings::default(), 0.0);
            for node in heat.layers[seat].clone() {
                let odds = self.odds(graph, heat, seat, node);
                bust_rate += reach[node] * odds.chance(Rank::BUST);
                for (ending, chance) in odds.endings() {
                    let (won, chance) =
                        (self.own_winnings(graph, node, ending).0, chance * reach[node]);
                    reach[graph.next(node, ending)] += chance;
                    total.share += chance * won.share;
                    total.take += chance * won.take;
                }
            }
            let pot_share = total.share / (1.0 - replay);
            let paid = stake + bust_rate * fine(graph, Rank::BUST);
            let net = (total.take + carried * pot_share - paid) / (1.0 - replay);
            seats.push(SeatOdds { pot_share, net, bust_rate });
        }
        self.reach = reach;
        seats
    }

    pub fn odds(&self, graph: &Graph, heat: &Heat, seat: usize, node: usize) -> &Odds {
        match &self.players[heat.ids[seat].0] {
            ExactPlayer::Fixed(policy_odds) => {
                let situation = graph.situation(heat, seat, node);
                policy_odds.odds(Situation {
                    target: situation.target.map(|target| graph.possible[target.index()]),
                    ..situation
                })
            }
            ExactPlayer::Best(_) => &self.solutions[self.solution_at[node] as usize].odds,
        }
    }
}

/// The extra antes that scoring `rank` costs.
fn fine(graph: &Graph, rank: Rank) -> f64 {
    if rank == Rank::BUST { graph.rules.bust_pays().into() } else { 0.0 }
}
