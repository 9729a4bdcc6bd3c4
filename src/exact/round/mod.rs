//! Exact results and best play for a round at any table.
//!
//! A *heat* is one pass round some seats: the opening one, or a playoff. Before each seat rolls,
//! all that matters is the *standing*: the score to beat, who holds it, and the busts that have
//! paid. Standings form a graph. Valuing it from the last seat back gives each seat a payoff over
//! its own final score, which is all that the solver needs.

mod graph;
mod leaders;
mod nets;
mod prospects;
mod results;

use std::sync::Arc;

pub(crate) use graph::{Node, Probe};
pub(crate) use nets::Nets;
pub(crate) use results::{RoundOdds, TurnNode};

use super::{PolicyOdds, Solution, Solver};
use crate::game::{Rules, Ties};
use crate::message::{Error, Result, Setting};
use crate::strategy::Policy;
use graph::Graph;
use prospects::Valuation;

/// With [`graph::MOST_STANDINGS`], this keeps a table within a few seconds and 256 MB.
const MOST_SOLVES: usize = 80_000;

/// How the seats of one id play.
#[derive(Clone, Debug)]
pub(crate) enum ExactPlayer {
    Fixed(Arc<PolicyOdds>),
    /// Best play, given how all the other seats play.
    Best(Prize),
}

impl ExactPlayer {
    pub fn of_policy(policy: &Policy, rules: &Rules) -> Self {
        Self::Fixed(Arc::new(PolicyOdds::of_policy(policy, rules)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prize {
    Pot,
    Money,
}

/// An index into a table's players. Seats of one id share their playoffs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerId(pub usize);

/// Every standing of some seating orders, valued.
pub(crate) struct SolvedRound {
    graph: Graph,
    valuation: Valuation,
}

impl SolvedRound {
    /// Solves each of `orders`. `probes` adds standings to the first that play need not reach.
    pub fn new(
        solver: &Solver,
        ties: Ties,
        players: &[ExactPlayer],
        orders: &[Vec<PlayerId>],
        probes: &[Probe],
    ) -> Result<Self> {
        let graph = Graph::new(solver.rules(), ties, orders, probes)?;
        if graph.turns_of(|id| matches!(players[id.0], ExactPlayer::Best(_))) > MOST_SOLVES {
            return Err(Error::too_costly(
                "best play at this table needs more than the limit of 80,000 solved turns",
                "use fewer `optimal` seats, split ties, or `best-mean` in their place",
            )
            .about(Setting::Ties));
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
}

/// The error for ties that are replayed and practically never settled.
pub(crate) fn endless_ties(ties: Ties) -> Error {
    Error::endless(
        format!(
            "with `{ties}` ties this round would practically never end: over 99.9% of its replays \
             tie again"
        ),
        "use the tie rule `split`, `earlier` or `later`, fewer seats, or rules under which scores \
         differ",
    )
    .about(Setting::Ties)
}
