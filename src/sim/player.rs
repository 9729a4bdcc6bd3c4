//! A policy, ready to play blocks of turns.

use super::dealing::{BLOCK, Turns};
use super::play_table::State;
use super::{Kernel, PlayTable};
use crate::game::{MOST_RANKS, Rank, Rules, Situation};
use crate::strategy::Policy;

/// A player whose play depends on nothing but the target and the seats to come.
pub(crate) struct FixedPlayer {
    table: PlayTable,
    /// For each number of seats to come.
    menus: Vec<Menu>,
}

#[derive(Clone)]
struct Menu {
    untargeted: u16,
    by_target: [u16; MOST_RANKS],
    ignores_target: bool,
}

impl FixedPlayer {
    pub fn new(policy: &Policy, rules: &Rules) -> Self {
        let seats = policy.play_of().keys().map(|situation| situation.after + 1).max().unwrap_or(0);
        let menu = |after| {
            let play = |target| {
                policy.play_of().get(&Situation { target, after }).map(|&play| play as u16)
            };
            let usual = rules.ranks().find_map(|rank| play(Some(rank))).unwrap_or(0);
            let by_target =
                std::array::from_fn(|rank| play(Some(Rank(rank as u8))).unwrap_or(usual));
            Menu {
                untargeted: play(None).unwrap_or(0),
                by_target,
                ignores_target: by_target == [usual; _],
            }
        };
        let table = PlayTable::new(rules, policy.plays().into(), 0..policy.plays().len());
        Self { table, menus: (0..seats).map(menu).collect() }
    }

    /// Plays turns that all have the same seats to come, and either all or none a target.
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Turns<'_>,
        targets: Option<&[Rank]>,
        after: usize,
        ranks: &mut [Rank],
    ) {
        let menu = &self.menus[after];
        let same = usize::from(if targets.is_some() { menu.by_target[0] } else { menu.untargeted });
        let Some(start) = self.table.start(same) else {
            let situation =
                |turn: usize| Situation { target: targets.map(|targets| targets[turn]), after };
            return self.play_each(kernel, dice, situation, ranks);
        };
        let mut states = [start; BLOCK];
        if let Some(targets) = targets.filter(|_| !menu.ignores_target) {
            let mut starts: [State; 256] = [start; _];
            for (state, &play) in starts.iter_mut().zip(&menu.by_target) {
                *state = self.table.start(play.into()).unwrap_or(start);
            }
            states
                .iter_mut()
                .zip(targets)
                .for_each(|(state, target)| *state = starts[target.index()]);
        }
        self.table.play_from(kernel, dice, &mut states[..dice.len()], ranks);
    }

    /// Plays turns that each have their own situation.
    pub fn play_each(
        &self,
        kernel: Kernel,
        dice: Turns<'_>,
        situation: impl Fn(usize) -> Situation,
        ranks: &mut [Rank],
    ) {
        let choose = |turn| {
            let Situation { target, after } = situation(turn);
            let menu = &self.menus[after];
            usize::from(
                target
                    .map_or(menu.untargeted, |target| menu.by_target[target.index() % MOST_RANKS]),
            )
        };
        self.table.play(kernel, dice, choose, ranks);
    }
}
