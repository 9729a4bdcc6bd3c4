//! Reading results out of a solved round.

use super::prospects::SeatOdds;
use super::{Node, PlayerId, Prize, SolvedRound};
use crate::exact::{Odds, Payoff};
use crate::game::{Clock, Ending, Situation};

/// The exact results of one seating order.
#[derive(Clone, Debug)]
pub(crate) struct RoundOdds {
    pub seats: Vec<SeatOdds>,
    /// The chance that the best score of the opening heat is shared.
    pub tie_rate: f64,
    /// The score that decides the opening heat.
    pub best_score: Odds,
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
    pub fn odds(&self, order: usize) -> RoundOdds {
        let heat = self.graph.openings[order];
        let (mut tie_rate, mut best_score) = (0.0, Odds::empty(&self.graph.rules, Clock::Off));
        for node in self.graph.heats[heat].finals() {
            let (standing, reach) = (self.graph.standings[node], self.valuation.reach[node]);
            best_score.add(standing.lead.unwrap_or_default(), reach);
            if self.graph.lists.count(standing.leaders) > 1 {
                tie_rate += reach;
            }
        }
        let mut seats = self.valuation.seats[heat].clone();
        let others = seats.len() as f64 - 1.0;
        for seat in seats.iter_mut().filter(|_| self.graph.rules.loser_pays()) {
            (seat.pot_share, seat.net) = ((1.0 - seat.pot_share) / others, -seat.net);
        }
        RoundOdds { seats, tie_rate, best_score }
    }

    /// The first turns that `seat` can have in a seating order.
    pub fn turns(&self, order: usize, seat: usize) -> impl Iterator<Item = TurnNode> {
        self.turns_in(self.graph.openings[order], seat)
    }

    /// The turns that seats of one id can have in playoffs, the smallest playoffs first.
    pub fn playoff_turns(&self, id: PlayerId) -> impl Iterator<Item = TurnNode> {
        let mut playoffs =
            Vec::from_iter(self.graph.heats.iter().enumerate().filter(|(_, heat)| !heat.opening));
        playoffs.sort_by_key(|(_, heat)| heat.ids.len());
        playoffs.into_iter().flat_map(move |(index, heat)| {
            let seats = (0..heat.ids.len()).filter(move |&seat| heat.ids[seat] == id);
            seats.flat_map(move |seat| self.turns_in(index, seat))
        })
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
        let tied = self.graph.lists.count(self.graph.standings[node].leaders);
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

    /// The index into [`Self::solutions`] for a seat that plays best at `node`.
    #[inline(always)]
    pub fn solution_at(&self, node: Node) -> usize {
        self.valuation.solution_at[node.index()] as usize
    }
}
