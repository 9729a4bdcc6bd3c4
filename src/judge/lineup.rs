//! Who sits where, and which situations each of them can meet.

use std::collections::BTreeSet;

use crate::exact::Solver;
use crate::exact::round::{ExactPlayer, PlayerId, Prize};
use crate::game::{Rules, Situation, Ties};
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
    pub policy: Option<Policy>,
    pub exact: ExactPlayer,
}

impl Lineup {
    pub fn new(players: &[Player]) -> Self {
        let mut examples: Vec<Player> = Vec::new();
        let ids = players.iter().map(|player| {
            PlayerId(examples.iter().position(|known| known.plays_like(player)).unwrap_or_else(
                || {
                    examples.push(player.clone());
                    examples.len() - 1
                },
            ))
        });
        Self { ids: ids.collect(), examples }
    }

    /// Seats a player with an id of its own, whose play comes later.
    pub fn make_room(&mut self, seat: usize) -> PlayerId {
        let id = PlayerId(self.examples.len());
        self.ids.insert(seat, id);
        id
    }

    /// The ids in seat order, for each number of seats that everybody has moved on.
    pub fn orders(&self, rotate: bool) -> Vec<Vec<PlayerId>> {
        let moved = |seats| {
            let mut order = self.ids.clone();
            order.rotate_right(seats);
            order
        };
        (0..if rotate { self.ids.len() } else { 1 }).map(moved).collect()
    }

    /// Every situation that a player of this id can meet in a round.
    pub fn situations(
        &self,
        id: PlayerId,
        rules: &Rules,
        ties: Ties,
        rotate: bool,
    ) -> Vec<Situation> {
        let last = self.ids.len() - 1;
        let seats = (0..=last).filter(|&seat| rotate || self.ids[seat] == id);
        let mut places: BTreeSet<(bool, usize)> =
            seats.map(|seat| (seat > 0, last - seat)).collect();
        if ties == Ties::Playoff {
            // Any of the other seats may have dropped out.
            let most_after = |second: bool| {
                places.iter().filter(|place| place.0 >= second).map(|place| place.1).max()
            };
            let leading =
                most_after(false).into_iter().flat_map(|most| 1..=most).map(|after| (false, after));
            let following =
                most_after(true).into_iter().flat_map(|most| 0..=most).map(|after| (true, after));
            places = leading.chain(following).collect();
        }
        Situation::in_places(rules, places)
    }

    /// Compiles each player for its own situations.
    pub fn compile(
        &self,
        solver: &Solver,
        situations: impl Fn(PlayerId) -> Vec<Situation> + Sync,
    ) -> Result<Vec<CompiledPlayer>> {
        let compile = |(id, player): (usize, &Player)| {
            let policy = player.policy(solver, &situations(PlayerId(id)))?;
            let fixed = |policy| ExactPlayer::of_policy(policy, solver.rules());
            Ok(CompiledPlayer {
                exact: policy.as_ref().map_or(ExactPlayer::Best(Prize::Money), fixed),
                policy,
            })
        };
        parallel::try_map(self.examples.iter().enumerate(), compile)
    }
}
