//! Who sits where, and which situations each of them can meet.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Player;
use crate::error::{Error, Result};
use crate::exact::Solver;
use crate::exact::round::{Contestant, Kind, Prize};
use crate::game::{MOST_SEATS, Rules, Situation, Ties};
use crate::strategy::Policy;

pub(crate) fn check_seats(seats: usize) -> Result<()> {
    match seats {
        ..2 => Err(Error::input(
            "a game needs at least 2 players",
            "name another strategy, or add --players 2",
        )),
        2..=MOST_SEATS => Ok(()),
        _ => Err(Error::input(
            format!("{seats} players is past the limit of 1,000 seats"),
            "use fewer",
        )),
    }
}

/// Players in seat order, grouped into kinds that play alike.
pub(super) struct Lineup {
    pub kinds: Vec<Kind>,
    /// One player of each kind.
    pub examples: Vec<Player>,
}

/// A kind of player, compiled. Best play has no policy until its game is solved.
pub(super) struct Entrant {
    pub policy: Option<Policy>,
    pub contestant: Contestant,
}

impl Lineup {
    pub fn new(players: &[Player]) -> Self {
        let (mut examples, mut known) = (Vec::new(), FxHashMap::default());
        let kinds = players.iter().map(|player| {
            *known.entry(&player.name).or_insert_with(|| {
                examples.push(player.clone());
                Kind(examples.len() - 1)
            })
        });
        Self { kinds: kinds.collect(), examples }
    }

    /// Seats a kind of its own, whose play comes later.
    pub fn make_room(&mut self, seat: usize) -> Kind {
        let kind = Kind(self.examples.len());
        self.kinds.insert(seat, kind);
        kind
    }

    /// The kinds in seat order, for each number of seats that everybody has moved on.
    pub fn orders(&self, rotate: bool) -> Vec<Vec<Kind>> {
        let moved = |seats| {
            let mut order = self.kinds.clone();
            order.rotate_right(seats);
            order
        };
        (0..if rotate { self.kinds.len() } else { 1 }).map(moved).collect()
    }

    /// Every situation that a player of this kind can meet in a round.
    pub fn situations(
        &self,
        kind: Kind,
        rules: &Rules,
        ties: Ties,
        rotate: bool,
    ) -> Vec<Situation> {
        let last = self.kinds.len() - 1;
        let seats = (0..=last).filter(|&seat| rotate || self.kinds[seat] == kind);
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
        let outcomes = rules.outcomes();
        let mut situations = Vec::new();
        for (has_target, after) in places {
            match has_target {
                true => situations.extend(
                    outcomes.iter().map(|&target| Situation { target: Some(target), after }),
                ),
                false => situations.push(Situation { target: None, after }),
            }
        }
        situations
    }

    /// Compiles each kind for its own situations.
    pub fn compile(
        &self,
        solver: &Solver,
        situations: impl Fn(Kind) -> Vec<Situation> + Sync,
    ) -> Result<Vec<Entrant>> {
        let compile = |(kind, player): (usize, &Player)| {
            let policy = player.policy(solver, &situations(Kind(kind)))?;
            let fixed = |policy| Contestant::of_policy(policy, solver.rules());
            Ok(Entrant {
                contestant: policy.as_ref().map_or(Contestant::Best(Prize::Money), fixed),
                policy,
            })
        };
        // Collected whole, so that the first error is the same at any thread count.
        self.examples.par_iter().enumerate().map(compile).collect::<Vec<_>>().into_iter().collect()
    }
}
