//! Who sits where, and which situations each of them can meet.

use crate::exact::{ExactPlayer, PlayerId, Prize, Solver};
use crate::game::{Game, Situation};
use crate::message::Result;
use crate::player::Player;
use crate::strategy::Policy;
use crate::work::parallel;

/// Players in seat order, with one id for those who play alike.
pub(crate) struct Lineup {
    pub ids: Vec<PlayerId>,
    /// One player of each id.
    pub examples: Vec<Player>,
}

/// A player, compiled. Best play has no policy until its game is solved.
pub(crate) struct CompiledPlayer {
    /// A crowd's is [unblended](Player::unblended_policy).
    pub policy: Option<Policy>,
    pub exact: ExactPlayer,
}

impl CompiledPlayer {
    pub fn new(solver: &Solver, player: &Player, situations: &[Situation]) -> Result<Self> {
        let policy = player.unblended_policy(solver, situations)?;
        let exact = match &policy {
            Some(policy) => ExactPlayer::of_policy(policy, solver.rules()),
            None => ExactPlayer::Best(Prize::Money),
        };
        Ok(Self { policy, exact })
    }
}

impl Lineup {
    pub fn new(players: &[Player]) -> Self {
        let mut examples: Vec<Player> = Vec::new();
        let mut ids = Vec::new();
        for player in players {
            let known = examples.iter().position(|known| known.plays_like(player));
            ids.push(PlayerId(known.unwrap_or(examples.len())));
            if known.is_none() {
                examples.push(player.clone());
            }
        }
        Self { ids, examples }
    }

    /// Seats a player with an id of its own, whose play comes later.
    pub fn make_room(&mut self, seat: usize) -> PlayerId {
        let id = PlayerId(self.examples.len());
        self.ids.insert(seat, id);
        id
    }

    /// The ids in seat order, for each number of seats that everybody has moved on.
    pub fn orders(&self, game: Game) -> Vec<Vec<PlayerId>> {
        let mut orders = Vec::new();
        for moved in 0..game.orders(self.ids.len()) {
            let mut order = self.ids.clone();
            order.rotate_right(moved);
            orders.push(order);
        }
        orders
    }

    /// The seats of this id.
    pub fn seats_of(&self, id: PlayerId) -> Vec<usize> {
        (0..self.ids.len()).filter(|&seat| self.ids[seat] == id).collect()
    }

    /// Compiles each player for all that it can meet in the game.
    pub fn compile_for(&self, solver: &Solver, game: Game) -> Result<Vec<CompiledPlayer>> {
        game.check(solver.rules())?;
        self.compile(solver, |id| {
            self.examples[id.0].situations(solver.rules(), game, self.ids.len(), &self.seats_of(id))
        })
    }

    /// Compiles each player for the situations given for it.
    pub fn compile(
        &self,
        solver: &Solver,
        situations: impl Fn(PlayerId) -> Result<Vec<Situation>> + Sync,
    ) -> Result<Vec<CompiledPlayer>> {
        parallel::try_map(self.examples.iter().enumerate(), |(id, player)| {
            CompiledPlayer::new(solver, player, &situations(PlayerId(id))?)
        })
    }
}
