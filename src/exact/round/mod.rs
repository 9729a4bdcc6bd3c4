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
mod solved;

pub(crate) use graph::{Node, Probe};
pub(crate) use nets::Nets;
pub(crate) use solved::{RoundOdds, SeatOdds, SolvedRound, TurnNode};
