//! Players, ready to play blocks of turns.

use std::sync::Arc;

use super::dealing::{BLOCK, Throws};
use super::play_table::{OnePlay, PlaysByTarget};
use super::{Kernel, PlayTable};
use crate::game::{Rank, Rules, Situation};
use crate::strategy::{Play, Policy, limits};

/// A player in a whole game.
pub(crate) enum SimPlayer<Solved> {
    Fixed(Arc<PolicyTable>),
    /// Makes whichever play the solved game has for how things stand.
    Best(Box<PlayTable>, Arc<Solved>),
}

/// A player whose play depends on nothing but the situation and chance.
pub(crate) struct PolicyTable {
    table: PlayTable,
    single_plays: Vec<OnePlay>,
    /// One, unless the player is a crowd.
    members: Vec<Member>,
    /// The greatest draw that falls on each member but the last.
    limits: Vec<u32>,
}

/// For each number of seats to come: the play with no target, and those with one.
struct Member(Vec<(usize, PlaysByTarget)>);

impl Member {
    /// The policy's plays are in `table` from number `first`.
    fn new(policy: &Policy, rules: &Rules, table: &PlayTable, first: usize) -> Self {
        let seats = policy.play_of().keys().map(|situation| situation.after + 1).max().unwrap_or(0);
        let by_target = |after| {
            let play = |target| {
                policy.play_of().get(&Situation { target, after }).map(|play| first + play)
            };
            // Targets that cannot come up get the play of one that can.
            let usual = rules.ranks().find_map(|rank| play(Some(rank))).unwrap_or(first);
            let by_target =
                std::array::from_fn(|rank| play(Some(Rank(rank as u8))).unwrap_or(usual) as u16);
            (play(None).unwrap_or(first), table.by_target(by_target))
        };
        Self((0..seats).map(by_target).collect())
    }

    #[inline(always)]
    fn play(&self, Situation { target, after }: Situation) -> usize {
        let (untargeted, by_target) = &self.0[after];
        let targeted = by_target.play_for(target.unwrap_or_default());
        std::hint::select_unpredictable(target.is_some(), targeted, *untargeted)
    }
}

impl PolicyTable {
    pub fn new(policy: &Policy, rules: &Rules) -> Self {
        let members = policy.members();
        let plays: Arc<[Arc<Play>]> =
            members.iter().flat_map(|member| member.1.plays()).cloned().collect();
        let (numbers, mut first) = (0..plays.len(), 0);
        let table = PlayTable::new(rules, plays, numbers.clone());
        let member = |(_, policy): &(f64, &Policy)| {
            first += policy.plays().len();
            Member::new(policy, rules, &table, first - policy.plays().len())
        };
        Self {
            members: members.iter().map(member).collect(),
            limits: limits(members.iter().map(|member| member.0)).take(members.len() - 1).collect(),
            single_plays: numbers.map(OnePlay::new).collect(),
            table,
        }
    }

    /// Which member of a crowd is drawn for a turn.
    #[inline(always)]
    pub fn member(&self, dice: Throws<'_>, turn: usize) -> usize {
        let draw = dice.draw(turn, 0);
        self.limits.iter().filter(|&&limit| draw > limit).count()
    }

    /// The play that a turn is played with.
    pub fn play_in(&self, situation: Situation, dice: Throws<'_>, turn: usize) -> &Arc<Play> {
        &self.table.plays[self.members[self.member(dice, turn)].play(situation)]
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
        let [Member(by_after)] = &self.members[..] else {
            let situation =
                |turn: usize| Situation { target: targets.map(|targets| targets[turn]), after };
            return self.play_each(kernel, dice, situation, ranks);
        };
        let (untargeted, by_target) = &by_after[after];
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
        if let [only] = &self.members[..] {
            return self.table.play_each(kernel, dice, |turn| only.play(situation(turn)), ranks);
        }
        let (mut draws, mut drawn) = ([0; BLOCK], [0u8; BLOCK]);
        kernel.run(
            #[inline(always)]
            || {
                draws[..dice.len()]
                    .iter_mut()
                    .enumerate()
                    .for_each(|(turn, draw)| *draw = dice.draw(turn, 0));
                for &limit in &self.limits {
                    drawn
                        .iter_mut()
                        .zip(&draws[..dice.len()])
                        .for_each(|(member, &draw)| *member += u8::from(draw > limit));
                }
            },
        );
        let play = |turn: usize| self.members[usize::from(drawn[turn])].play(situation(turn));
        self.table.play_each(kernel, dice, play, ranks);
    }
}
