//! Players who are ready for races or matches.

use std::sync::Arc;

use super::solved::SolvedTurns;
use crate::game::{Contest, Rules};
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
}

impl ContestSimulation {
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
