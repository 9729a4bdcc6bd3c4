//! The audited player in its seat of a race or a match, and the turns that it has there.

use std::sync::Arc;

use crate::exact::{Payoff, Solver};
use crate::game::{Contest, Game, Rules, Scoreboard, Sight, Situation};
use crate::judge::Table;
use crate::judge::field::Field;
use crate::message::Result;
use crate::player::Player;
use crate::strategy::Play;
use crate::work::watch::Watch;

/// What an audit of a race or a match is asked about.
pub(in crate::question::leaks) struct Seating<'a> {
    pub(super) solver: Solver,
    pub(super) contest: Contest,
    pub(super) rotate: bool,
    /// In seat order.
    pub(super) players: Vec<Player>,
    /// The audited player's place among those.
    pub(super) place: usize,
    pub(super) versus: Option<&'a Player>,
}

/// One way that the game can stand before a turn of the audited player.
pub(super) struct ValuedTurn {
    pub board: Arc<Scoreboard>,
    pub situation: Situation,
    /// How often it comes up in a game.
    pub reach: f64,
    /// The chance of winning after each score.
    pub payoff: Payoff,
    /// The audited player's play, if that comes from solving the game.
    pub solved_play: Option<Arc<Play>>,
}

impl<'a> Seating<'a> {
    /// `table` must have been checked, and play `contest`.
    pub fn new(
        table: &Table,
        contest: Contest,
        player: &Player,
        versus: Option<&'a Player>,
        watch: &Watch,
    ) -> Result<Self> {
        contest.check(&table.rules)?;
        let mut players = table.opponents.clone();
        players.insert(table.seat, player.clone());
        Ok(Self {
            solver: Solver::watched(&table.rules.for_a_contest(), watch),
            contest,
            rotate: table.rotate,
            players,
            place: table.seat,
            versus,
        })
    }

    pub(super) fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    pub(super) fn player(&self) -> &Player {
        &self.players[self.place]
    }

    pub(super) fn field(&self) -> Result<Field> {
        Field::new(&self.solver, self.contest, self.rotate, &self.players)
    }

    /// Which totals `player` reads from the audited seat.
    pub(super) fn sight(&self, player: &Player) -> Result<Sight> {
        let game = Game::Contest { contest: self.contest, rotate: self.rotate };
        player.sight(self.rules(), game, self.players.len(), &[self.place])
    }
}
