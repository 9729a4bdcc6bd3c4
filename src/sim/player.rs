//! Players, ready to play blocks of turns.

use std::sync::Arc;

use super::dealing::{BLOCK, Throws};
use super::play_table::{OnePlay, PlaysByTarget};
use super::{Kernel, PlayTable};
use crate::game::{Rank, Rules, Situation};
use crate::strategy::Policy;

/// A player in a whole game.
pub(crate) enum SimPlayer<Solved> {
    Fixed(Arc<PolicyTable>),
    /// Makes whichever play the solved game has for how things stand.
    Best(PlayTable, Arc<Solved>),
}

/// A player whose play depends on nothing but the target and the seats to come.
pub(crate) struct PolicyTable {
    table: PlayTable,
    single_plays: Vec<OnePlay>,
    /// For each number of seats to come: the play with no target, and those with one.
    by_after: Vec<(usize, PlaysByTarget)>,
}

impl PolicyTable {
    pub fn new(policy: &Policy, rules: &Rules) -> Self {
        let plays = 0..policy.plays().len();
        let table = PlayTable::new(rules, policy.plays().into(), plays.clone());
        let seats = policy.play_of().keys().map(|situation| situation.after + 1).max().unwrap_or(0);
        let by_target = |after| {
            let play = |target| policy.play_of().get(&Situation { target, after }).copied();
            // Targets that cannot come up get the play of one that can.
            let usual = rules.ranks().find_map(|rank| play(Some(rank))).unwrap_or(0);
            let by_target =
                std::array::from_fn(|rank| play(Some(Rank(rank as u8))).unwrap_or(usual) as u16);
            (play(None).unwrap_or(0), table.by_target(by_target))
        };
        Self {
            by_after: (0..seats).map(by_target).collect(),
            single_plays: plays.map(OnePlay::new).collect(),
            table,
        }
    }

    #[cfg(test)]
    pub fn play_in(&self, Situation { target, after }: Situation) -> &Arc<crate::strategy::Play> {
        let (untargeted, by_target) = &self.by_after[after];
        &self.table.plays[target.map_or(*untargeted, |target| by_target.play_for(target))]
    }

    /// Plays turns that all have the same seats to come, and either all or none a target.
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        targets: Option<&[Rank; BLOCK]>,
        after: usize,
        ranks: &mut [Rank],
    ) {
        let (untargeted, by_target) = &self.by_after[after];
        match (targets, by_target.only_play()) {
            (None, _) => {
                self.table.play_alike(kernel, dice, &self.single_plays[*untargeted], ranks)
            }
            (Some(_), Some(play)) => {
                self.table.play_alike(kernel, dice, &self.single_plays[play], ranks)
            }
            (Some(targets), None) => {
                self.table.play_by_target(kernel, dice, by_target, targets, ranks)
            }
        }
    }

    /// Plays turns that each have their own situation.
    pub fn play_each(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        situation: impl Fn(usize) -> Situation,
        ranks: &mut [Rank],
    ) {
        let choose = |turn| {
            let Situation { target, after } = situation(turn);
            let (untargeted, by_target) = &self.by_after[after];
            std::hint::select_unpredictable(
                target.is_some(),
                by_target.play_for(target.unwrap_or_default()),
                *untargeted,
            )
        };
        self.table.play_each(kernel, dice, choose, ranks);
    }
}
