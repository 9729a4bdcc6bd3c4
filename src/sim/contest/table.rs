//! Players who are ready for races or matches.

use std::sync::{Arc, OnceLock};

use super::known::{Keys, KnownPlays};
use super::solved::SolvedTurns;
use crate::game::{Contest, Rules, Sight};
use crate::sim::PolicyTable;
use crate::sim::dealing::Throws;

pub(crate) struct ContestSimulation {
    pub rules: Rules,
    pub contest: Contest,
    /// Whether everybody moves on a seat after each match.
    pub rotate: bool,
    /// A player who plays best has no table.
    pub players: Vec<Option<Arc<PolicyTable>>>,
    /// Set if anybody plays best or plans.
    pub solved: Option<SolvedTurns>,
    pub games: u64,
    /// For each player. Each is made when it is first needed.
    known: Vec<Known>,
}

#[derive(Default)]
struct Known {
    by_policy: OnceLock<KnownPlays>,
    in_duel: OnceLock<KnownPlays>,
}

impl ContestSimulation {
    pub fn new(
        rules: &Rules,
        contest: Contest,
        rotate: bool,
        players: Vec<Option<Arc<PolicyTable>>>,
        solved: Option<SolvedTurns>,
        games: u64,
    ) -> Self {
        let known = players.iter().map(|_| Known::default()).collect();
        Self { rules: rules.clone(), contest, rotate, players, solved, games, known }
    }

    /// The plays of a player who has this `table`.
    pub(super) fn known_by_policy(&self, player: usize, table: &PolicyTable) -> &KnownPlays {
        let make = || self.no_known_plays(table.sight(), table.member_count());
        self.known[player].by_policy.get_or_init(make)
    }

    /// Those that have been solved ahead for a player.
    pub(super) fn known_in_duel(&self, player: usize) -> &KnownPlays {
        self.known[player].in_duel.get_or_init(|| self.no_known_plays(Sight::ALL, 1))
    }

    fn no_known_plays(&self, sight: Sight, members: usize) -> KnownPlays {
        let seats = self.players.len();
        KnownPlays::new(Keys::new(&self.rules, self.contest, seats, sight), members, seats)
    }

    #[inline(always)]
    pub(super) fn seat_of(&self, player: usize, starter: usize) -> usize {
        if player >= starter { player - starter } else { player + self.players.len() - starter }
    }

    #[inline(always)]
    pub(super) fn player_in(&self, seat: usize, starter: usize) -> usize {
        let players = self.players.len();
        if starter + seat < players { starter + seat } else { starter + seat - players }
    }

    /// The solved turns, if this player may play any.
    pub(super) fn solved_for(&self, player: usize) -> Option<&SolvedTurns> {
        let may_solve = self.players[player].as_ref().is_none_or(|table| table.may_plan());
        self.solved.as_ref().filter(|_| may_solve)
    }

    /// Whether it plays this one so. In a crowd that depends on who is drawn.
    #[inline(always)]
    pub(super) fn is_solved(&self, player: usize, dice: Throws<'_>, turn: usize) -> bool {
        self.players[player].as_ref().is_none_or(|table| table.plans(dice, turn))
    }
}
