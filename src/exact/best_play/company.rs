//! The other seats, whom best play is solved against.

use crate::exact::{ExactPlayer, PlayerId, Prize, Solver};
use crate::game::Game;
use crate::message::Result;

/// Whoever fills the other seats, at a table of any size.
pub(crate) trait Company: Send + Sync {
    /// How many opponents have been named. A table is taken to have room for them.
    fn named(&self) -> usize;

    /// Seats so many opponents before one open seat, and so many after it.
    fn seat(&self, solver: &Solver, game: Game, before: usize, after: usize) -> Result<Seating>;
}

/// The opponents at a table, and where they sit.
pub(crate) struct Seating {
    /// One for each id but the last, which is the open seat's.
    pub opponents: Vec<ExactPlayer>,
    pub order: Vec<PlayerId>,
}

/// Opponents who all play best.
pub(crate) struct PlayingBest;

impl Company for PlayingBest {
    fn named(&self) -> usize {
        0
    }

    fn seat(&self, solver: &Solver, game: Game, before: usize, after: usize) -> Result<Seating> {
        game.check(solver.rules())?;
        let mut order = vec![PlayerId(0); before + after];
        order.insert(before, PlayerId(1));
        Ok(Seating { opponents: vec![ExactPlayer::Best(Prize::Money)], order })
    }
}
