//! Valuing standings from the last seat back, solving for the seats that play best.
//!
//! Every sum here takes the leaders' share to be a share of the pot. The `Settlement` turns that
//! round where they pay a bill.
//!
//! A heat that is replayed adds a series. A seat whose share of one pass is 0.45, in a heat that is
//! played again a tenth of the time, has 0.45 + 0.045 + ... = 0.45 / (1 - 0.1) = 0.5 in all.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Heat};
use crate::exact::{ExactPlayer, Odds, Payoff, Prize, Solution, Solver};
use crate::game::{Ending, Rank, Situation, TieBreak};
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::Stage;

/// A replay's worth depends on the play and the play on its worth. They settle in a few passes.
const MOST_PASSES: usize = 50;
const SETTLED: f64 = 1e-14;
/// A heat that is replayed more often than this is taken never to end.
const ENDLESS: f64 = 0.999;
/// How many turns are solved between two looks at the watch.
const SOLVES_AT_ONCE: usize = 1024;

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
    /// What each seat puts in, fines aside.
    pub ante: f64,
    /// The chance that the same seats play the whole heat again.
    replay: f64,
    /// The pot left on the table by a replay, times its chance.
    carried: f64,
    /// One for each leader in a playoff; otherwise one that stands for any leader who can win.
    pub winnings: Vec<Winnings>,
}

/// What one seat expects from a heat and all its replays.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gain {
    pub share: f64,
    /// Those taken less those paid.
    pub antes: f64,
    pub bust_rate: f64,
}

pub(super) struct Valuation {
    players: Vec<ExactPlayer>,
    pub solutions: Vec<Solution>,
    /// For each standing where a seat plays best, its index into the solutions.
    pub solution_at: Vec<u32>,
    /// The chance of each standing in one pass of its heat.
    pub reach: Vec<f64>,
    /// For each heat, one for each of its seats.
    pub gains: Vec<Vec<Gain>>,
    pub prospects: Vec<Prospect>,
    /// How many standings have been valued at least once.
    valued: usize,
    /// The solution for each cap and payoff met so far.
    solved: FxHashMap<(u8, Box<[u64]>), u32>,
}

impl Valuation {
    pub fn new(graph: &Graph, solver: &Solver, players: &[ExactPlayer]) -> Result<Self> {
        let even_shares = |heat: &Heat| {
            let share = 1.0 / heat.ids.len() as f64;
            vec![Gain { share, ..Gain::default() }; heat.ids.len()]
        };
        let mut valuation = Self {
            players: players.to_vec(),
            solutions: Vec::new(),
            solution_at: vec![0; graph.len()],
            reach: vec![0.0; graph.len()],
            gains: graph.heats.iter().map(even_shares).collect(),
            prospects: vec![Prospect::default(); graph.len()],
            valued: 0,
            solved: FxHashMap::default(),
        };
        // A heat needs the results of the smaller playoffs that it can lead to.
        let mut order: Vec<usize> = (0..graph.heats.len()).collect();
        order.sort_by_key(|&heat| (graph.heats[heat].opening, graph.heats[heat].ids.len()));
        for heat in order {
            valuation.value_heat(graph, heat, solver)?;
        }
        valuation.solved = FxHashMap::default();
        Ok(valuation)
    }

    fn value_heat(&mut self, graph: &Graph, index: usize, solver: &Solver) -> Result<()> {
        let heat = &graph.heats[index];
        let anyone_adapts = heat.ids.iter().any(|id| self.players[id.0].plays_best());
        for node in heat.finals() {
            self.prospects[node] = self.at_the_end(graph, heat, node);
        }
        for pass in 0..MOST_PASSES {
            for seat in (0..heat.ids.len()).rev() {
                solver.watch.check(Stage::Solving, self.valued, graph.len())?;
                self.choose_plays(graph, index, seat, solver)?;
                if pass == 0 {
                    self.valued += heat.layers[seat].len();
                }
                for node in heat.layers[seat].clone() {
                    self.prospects[node] = self.before_turn(graph, heat, seat, node);
                }
            }
            let replay = self.prospects[heat.root().index()].replay;
            if replay > ENDLESS {
                return Err(graph.settlement.endless());
            }
            let gains = self.play_out(graph, heat);
            let mut pairs = gains.iter().zip(&self.gains[index]);
            let is_settled = pairs.all(|(new, old)| (new.share - old.share).abs() < SETTLED);
            self.gains[index] = gains;
            if is_settled || replay == 0.0 || !anyone_adapts {
                break;
            }
        }
        if !heat.opening {
            // Only a playoff's gains are read again.
            self.prospects[heat.root().index()..heat.finals().end].fill(Prospect::default());
        }
        Ok(())
    }

    fn at_the_end(&self, graph: &Graph, heat: &Heat, node: usize) -> Prospect {
        let state = graph.states[node];
        let seats = heat.ids.len();
        let leaders = graph.leaders(node);
        let settlement =
            if heat.opening { graph.settlement } else { graph.settlement.without_side_payments() };
        let ante = f64::from(settlement.ante(state.lead.unwrap_or_default(), leaders));
        let fines = f64::from(state.busts) * f64::from(settlement.fine(Rank::BUST));
        let pot = seats as f64 * ante + fines;

        let is_replayed = match settlement.tie_break() {
            TieBreak::Carry => leaders > 1,
            TieBreak::Playoff => !heat.opening && leaders == seats,
            TieBreak::Share | TieBreak::First | TieBreak::Last => false,
        };
        let shares = match settlement.tie_break() {
            TieBreak::Playoff if is_replayed => vec![0.0; leaders],
            TieBreak::Carry if is_replayed => vec![0.0],
            TieBreak::Playoff if leaders > 1 => {
                let playoff = graph.playoffs[&state.leaders];
                self.gains[playoff].iter().map(|gain| gain.share).collect()
            }
            TieBreak::Share => vec![1.0 / leaders as f64],
            TieBreak::Playoff | TieBreak::Carry | TieBreak::First | TieBreak::Last => vec![1.0],
        };
        let replay = f64::from(is_replayed);
        let winnings =
            shares.into_iter().map(|share| Winnings { share, take: share * pot }).collect();
        Prospect { ante, replay, carried: replay * pot, winnings }
    }

    /// Solves a seat's turn at each of its standings, if it plays best.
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
        let money_differs = heat.opening
            && graph.settlement.has_side_payments()
            && graph.settlement.tie_break() != TieBreak::Carry;
        let prize = if money_differs { prize } else { Prize::Pot };
        let mut unsolved = Vec::new();
        for node in heat.layers[seat].clone() {
            let cap = graph.states[node].cap;
            let payoff = self.payoff(graph, index, seat, node, prize);
            let fresh = (self.solutions.len() + unsolved.len()) as u32;
            self.solution_at[node] = *self.solved.entry((cap, payoff.key())).or_insert(fresh);
            if self.solution_at[node] == fresh {
                unsolved.push((cap, payoff));
            }
        }
        for batch in unsolved.chunks(SOLVES_AT_ONCE) {
            solver.watch.check(Stage::Solving, self.valued, graph.len())?;
            let solutions = parallel::map(batch, |(cap, payoff)| solver.under(*cap).solve(payoff));
            self.solutions.extend(solutions);
        }
        Ok(())
    }

    /// What each ending is worth to the seat about to roll at `node`: its part of a win, or its
    /// net.
    pub fn payoff(
        &self,
        graph: &Graph,
        heat: usize,
        seat: usize,
        node: usize,
        prize: Prize,
    ) -> Payoff {
        let settlement = graph.settlement;
        let again = self.gains[heat][seat];
        Payoff::in_round(&graph.rules, seat == 0, |ending| {
            if graph.outcomes.binary_search(&ending.rank).is_err() {
                return 0.0;
            }
            let won = self.own_winnings(graph, node, ending);
            let next = &self.prospects[graph.next(node, ending)];
            match prize {
                Prize::Pot => settlement.win(won.share + next.replay * again.share),
                Prize::Money => {
                    let fine = f64::from(settlement.fine(ending.rank));
                    let later = next.carried * again.share + next.replay * again.antes;
                    settlement.net(won.take - next.ante - fine + later)
                }
            }
        })
    }

    /// The winnings of the seat that ends so at `node`.
    fn own_winnings(&self, graph: &Graph, node: usize, ending: Ending) -> Winnings {
        let can_win = match graph.contest(node, ending.rank) {
            Ordering::Less => false,
            Ordering::Equal => graph.settlement.tie_break() != TieBreak::First,
            Ordering::Greater => true,
        };
        if !can_win {
            return Winnings::default();
        }
        // It is the latest of the leaders.
        self.prospects[graph.next(node, ending)].winnings.last().copied().unwrap_or_default()
    }

    fn before_turn(&self, graph: &Graph, heat: &Heat, seat: usize, node: usize) -> Prospect {
        let tie_break = graph.settlement.tie_break();
        let leaders = if tie_break == TieBreak::Playoff { graph.leaders(node) } else { 1 };
        let mut prospect =
            Prospect { winnings: vec![Winnings::default(); leaders], ..Prospect::default() };
        for (ending, chance) in self.odds(graph, heat, seat, node).endings() {
            let next = &self.prospects[graph.next(node, ending)];
            prospect.ante += chance * next.ante;
            prospect.replay += chance * next.replay;
            prospect.carried += chance * next.carried;
            let leaders_can_still_win = match graph.contest(node, ending.rank) {
                Ordering::Less => true,
                Ordering::Equal => tie_break != TieBreak::Last,
                Ordering::Greater => false,
            };
            if leaders_can_still_win {
                for (won, later) in prospect.winnings.iter_mut().zip(&next.winnings) {
                    won.share += chance * later.share;
                    won.take += chance * later.take;
                }
            }
        }
        prospect
    }

    /// Pushes chance forward through one pass, then adds up the series of replays.
    fn play_out(&mut self, graph: &Graph, heat: &Heat) -> Vec<Gain> {
        let root = heat.root().index();
        let mut reach = std::mem::take(&mut self.reach);
        reach[root..heat.finals().end].fill(0.0);
        reach[root] = 1.0;
        let Prospect { ante, replay, carried, .. } = self.prospects[root];
        let mut gains = Vec::new();
        for seat in 0..heat.ids.len() {
            let mut total = Winnings::default();
            let mut bust_rate = 0.0;
            for node in heat.layers[seat].clone() {
                let odds = self.odds(graph, heat, seat, node);
                bust_rate += reach[node] * odds.chance(Rank::BUST);
                for (ending, chance_here) in odds.endings() {
                    let won = self.own_winnings(graph, node, ending);
                    let chance = chance_here * reach[node];
                    reach[graph.next(node, ending)] += chance;
                    total.share += chance * won.share;
                    total.take += chance * won.take;
                }
            }
            let share = total.share / (1.0 - replay);
            let paid = ante + bust_rate * f64::from(graph.settlement.fine(Rank::BUST));
            let antes = (total.take + carried * share - paid) / (1.0 - replay);
            gains.push(Gain { share, antes, bust_rate });
        }
        self.reach = reach;
        gains
    }

    pub fn odds(&self, graph: &Graph, heat: &Heat, seat: usize, node: usize) -> &Odds {
        match &self.players[heat.ids[seat].0] {
            ExactPlayer::Fixed(policy_odds) => {
                let situation = graph.situation(heat, seat, node);
                let target = situation.target.map(|target| graph.possible[target.index()]);
                policy_odds.odds(Situation { target, ..situation })
            }
            ExactPlayer::Best(_) => &self.solutions[self.solution_at[node] as usize].odds,
        }
    }
}
