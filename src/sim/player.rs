//! Players, ready to play blocks of turns.

use std::sync::Arc;

use super::dealing::{BLOCK, Throws};
use super::play_table::{OnePlay, PlaysByTarget};
use super::{Kernel, PlayTable, Plays};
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

/// For each number of seats to come: the play with no target, and for each cap those with one.
struct Member(Vec<(usize, Vec<PlaysByTarget>)>);

/// What some turns face, where any has a target.
#[derive(Clone, Copy)]
pub(crate) struct Leads<'a> {
    pub targets: &'a [Rank; BLOCK],
    /// Where the first seat sets one.
    pub caps: Option<&'a [Rank; BLOCK]>,
}

impl Leads<'_> {
    /// Stands for no target, in a block whose other turns have one. No rules have so high a rank.
    pub const NO_TARGET: Rank = Rank(crate::game::MOST_RANKS as u8 - 1);

    #[inline(always)]
    pub fn situation(leads: Option<Self>, turn: usize, after: usize) -> Situation {
        let cap = leads.and_then(|leads| leads.caps).map_or(0, |caps| caps[turn].0);
        Situation {
            cap,
            target: leads
                .map(|leads| leads.targets[turn])
                .filter(|&target| target != Self::NO_TARGET),
            after,
        }
    }
}

impl Member {
    /// The policy's plays are in `table` from number `first`.
    fn new(policy: &Policy, rules: &Rules, table: &PlayTable, first: usize) -> Self {
        let seats = policy.play_of().keys().map(|situation| situation.after + 1).max().unwrap_or(0);
        let play = |situation| policy.play_of().get(&situation).map(|play| first + play);
        let under = |cap, after| {
            let facing = |rank| {
                play(Situation {
                    cap,
                    target: Some(rank).filter(|&rank| rank != Leads::NO_TARGET),
                    after,
                })
            };
            // Targets that cannot come up get the play of one that can.
            let usual = rules.ranks().chain([Leads::NO_TARGET]).find_map(facing).unwrap_or(first);
            table.by_target(std::array::from_fn(|rank| {
                facing(Rank(rank as u8)).unwrap_or(usual) as u16
            }))
        };
        let by_target = |after| {
            (
                play(Situation::opening(after)).unwrap_or(first),
                (0..=*rules.caps().end()).map(|cap| under(cap, after)).collect(),
            )
        };
        Self((0..seats).map(by_target).collect())
    }

    #[inline(always)]
    fn play(&self, Situation { cap, target, after }: Situation) -> usize {
        let (untargeted, by_target) = &self.0[after];
        let targeted = by_target[usize::from(cap)].play_for(target.unwrap_or_default());
        std::hint::select_unpredictable(target.is_some(), targeted, *untargeted)
    }
}

impl PolicyTable {
    pub fn new(policy: &Policy, rules: &Rules) -> Self {
        let members = policy.members();
        let plays = Plays::new(rules, members.iter().flat_map(|member| member.1.plays()).cloned());
        let (numbers, mut first) = (0..plays.len(), 0);
        let table = PlayTable::new(&plays, numbers.clone());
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

    /// Plays turns that all have the same seats to come.
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        leads: Option<Leads<'_>>,
        after: usize,
        ranks: &mut [Rank],
    ) {
        let by_after = match (&self.members[..], leads) {
            ([Member(by_after)], None | Some(Leads { caps: None, .. })) => by_after,
            (members, Some(Leads { targets, caps: None })) => {
                let (drawn, by_member) = (
                    self.draw_members(kernel, dice),
                    Vec::from_iter(members.iter().map(|member| &member.0[after].1[0])),
                );
                return self.table.play_each(
                    kernel,
                    dice,
                    |turn| by_member[usize::from(drawn[turn])].play_for(targets[turn]),
                    ranks,
                );
            }
            _ => {
                return self.play_each(
                    kernel,
                    dice,
                    |turn| Leads::situation(leads, turn, after),
                    ranks,
                );
            }
        };
        let (untargeted, by_target) = (&by_after[after].0, &by_after[after].1[0]);
        match (leads.map(|leads| leads.targets), by_target.only_play()) {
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
        self.read_each(&self.table, kernel, dice, situation, ranks);
    }

    /// Plays the same turns for the rolls that they use, where those set a cap.
    pub fn cap_each(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        situation: impl Fn(usize) -> Situation,
        caps: &mut [Rank],
    ) {
        self.table.caps().inspect(|table| self.read_each(table, kernel, dice, situation, caps));
    }

    fn read_each(
        &self,
        table: &PlayTable,
        kernel: Kernel,
        dice: Throws<'_>,
        situation: impl Fn(usize) -> Situation,
        ranks: &mut [Rank],
    ) {
        if let [only] = &self.members[..] {
            return table.play_each(kernel, dice, |turn| only.play(situation(turn)), ranks);
        }
        let drawn = self.draw_members(kernel, dice);
        table.play_each(
            kernel,
            dice,
            |turn| self.members[usize::from(drawn[turn])].play(situation(turn)),
            ranks,
        );
    }

    fn draw_members(&self, kernel: Kernel, dice: Throws<'_>) -> [u8; BLOCK] {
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
        drawn
    }
}
