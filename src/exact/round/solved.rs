//! A solved round, and reading results out of it.

use super::graph::{Graph, Node, Probe};
use super::prospects::Valuation;
use crate::exact::{ExactPlayer, Odds, Payoff, PlayerId, Prize, Solution, Solver};
use crate::game::{Clock, Ending, Rank, Settlement, Situation};
use crate::message::{Error, Result, Setting};

/// With the graph's own limit, this keeps a table within a few seconds and 256 MB.
const MOST_SOLVES: usize = 80_000;

/// Every standing of some seating orders, valued.
pub(crate) struct SolvedRound {
    pub(super) graph: Graph,
    pub(super) valuation: Valuation,
}

/// The exact results of one seating order.
#[derive(Clone, Debug)]
pub(crate) struct RoundOdds {
    pub seats: Vec<SeatOdds>,
    /// The chance that the best score of the opening heat is shared.
    pub tie_rate: f64,
    /// The score that decides the opening heat.
    pub best_score: Odds,
}

/// One seat's result from a round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatOdds {
    pub pot_share: f64,
    pub net: f64,
    pub bust_rate: f64,
}

/// A standing where some seat is about to roll.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnNode {
    pub situation: Situation,
    /// Its chance in one pass of its heat.
    pub reach: f64,
    /// How many seats hold the target. Past 2 it is exact only where the number matters.
    pub tied: usize,
    pub node: Node,
    heat: usize,
    seat: usize,
}

impl SolvedRound {
    /// Solves each of `orders`. `probes` adds standings to the first that play need not reach.
    pub fn new(
        solver: &Solver,
        settlement: Settlement,
        players: &[ExactPlayer],
        orders: &[Vec<PlayerId>],
        probes: &[Probe],
    ) -> Result<Self> {
        let graph = Graph::new(solver.rules(), settlement, orders, probes)?;
        if graph.turns_of(|id| players[id.0].plays_best()) > MOST_SOLVES {
            let problem =
                "best play at this table needs more than the limit of 80,000 solved turns";
            let fix = "use fewer `optimal` seats, split ties, or `best-mean` in their place";
            return Err(Error::too_costly(problem, fix).about(Setting::Ties));
        }
        let valuation = Valuation::new(&graph, solver, players)?;
        Ok(Self { graph, valuation })
    }

    /// Every different best play that a seat makes.
    pub fn solutions(&self) -> &[Solution] {
        &self.valuation.solutions
    }

    /// A rough count of microseconds, the same on every machine, for budgeting searches.
    pub fn effort(&self) -> usize {
        self.graph.len() + 40 * self.solutions().len()
    }

    pub fn odds(&self, order: usize) -> RoundOdds {
        let graph = &self.graph;
        let heat = graph.openings[order];
        let mut tie_rate = 0.0;
        let mut best_score = Odds::empty(&graph.rules, Clock::Off);
        for node in graph.heats[heat].finals() {
            let reach = self.valuation.reach[node];
            best_score.add(graph.states[node].lead.unwrap_or_default(), reach);
            if graph.leaders(node) > 1 {
                tie_rate += reach;
            }
        }
        let gains = &self.valuation.gains[heat];
        let mut seats = Vec::new();
        for gain in gains {
            seats.push(SeatOdds {
                pot_share: graph.settlement.pot_share(gain.share, gains.len()),
                net: graph.settlement.net(gain.antes),
                bust_rate: gain.bust_rate,
            });
        }
        RoundOdds { seats, tie_rate, best_score }
    }

    /// The first turns that `seat` can have in a seating order.
    pub fn turns(&self, order: usize, seat: usize) -> impl Iterator<Item = TurnNode> {
        self.turns_in(self.graph.openings[order], seat)
    }

    /// The turns that seats of one id can have in playoffs, the smallest playoffs first.
    pub fn playoff_turns(&self, id: PlayerId) -> impl Iterator<Item = TurnNode> {
        let heats = &self.graph.heats;
        let mut playoffs: Vec<usize> =
            (0..heats.len()).filter(|&heat| !heats[heat].opening).collect();
        playoffs.sort_by_key(|&heat| heats[heat].ids.len());
        let mut places = Vec::new();
        for heat in playoffs {
            for (seat, &seated) in heats[heat].ids.iter().enumerate() {
                if seated == id {
                    places.push((heat, seat));
                }
            }
        }
        places.into_iter().flat_map(|(heat, seat)| self.turns_in(heat, seat))
    }

    /// The turns at the standings that were asked for, which must all be for `seat`.
    pub fn probed_turns(&self, seat: usize) -> impl Iterator<Item = TurnNode> {
        let heat = self.graph.openings[0];
        self.graph.probed.iter().map(move |node| self.turn(heat, seat, node.index()))
    }

    fn turns_in(&self, heat: usize, seat: usize) -> impl Iterator<Item = TurnNode> {
        self.graph.heats[heat].layers[seat].clone().map(move |node| self.turn(heat, seat, node))
    }

    fn turn(&self, heat: usize, seat: usize, node: usize) -> TurnNode {
        let situation = self.graph.situation(&self.graph.heats[heat], seat, node);
        let tied = self.graph.leaders(node);
        TurnNode {
            situation,
            reach: self.valuation.reach[node],
            tied,
            node: Node(node as u32),
            heat,
            seat,
        }
    }

    /// What each score is worth in a first turn, with all other play held as it is.
    pub fn payoff(&self, turn: TurnNode, prize: Prize) -> Payoff {
        self.valuation.payoff(&self.graph, turn.heat, turn.seat, turn.node.index(), prize)
    }

    pub fn odds_in(&self, turn: TurnNode) -> &Odds {
        self.valuation.odds(&self.graph, &self.graph.heats[turn.heat], turn.seat, turn.node.index())
    }

    /// Where a round in this seating order begins.
    pub fn start(&self, order: usize) -> Node {
        self.graph.heats[self.graph.openings[order]].root()
    }

    /// Where the next turn is taken after this ending at `node`, replays included.
    #[inline(always)]
    pub fn after(&self, node: Node, ending: Ending) -> Node {
        self.graph.resume(self.graph.next(node.index(), ending))
    }

    /// The same for each of `nodes`, after an ending with that rank that sets that cap. They must not
    /// be the last seat's, so that no replay begins.
    #[inline(never)]
    pub fn move_on(&self, nodes: &mut [Node], ranks: &[Rank], caps: &[Rank]) {
        for ((node, &rank), cap) in nodes.iter_mut().zip(ranks).zip(caps) {
            *node = Node(self.graph.next(node.index(), Ending { rank, cap: cap.0 }) as u32);
        }
    }

    /// The index into [`Self::solutions`] for a seat that plays best at `node`.
    #[inline(always)]
    pub fn solution_at(&self, node: Node) -> usize {
        self.valuation.solution_at[node.index()] as usize
    }

    /// The same for each of `nodes`.
    pub fn solutions_at(&self, nodes: &[Node]) -> Vec<u32> {
        let solution_at = &self.valuation.solution_at[..];
        nodes.iter().map(move |node| solution_at[node.index()]).collect()
    }
}
