//! Players, ready to play blocks of turns.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::dealing::{BLOCK, Throws};
use super::kernel::Kernel;
use super::play_table::{OnePlay, PlayTable, Plays, PlaysByTarget};
use crate::exact::round::SolvedRound;
use crate::game::{MOST_RANKS, Rank, Rules, Sight, Situation};
use crate::strategy::{Play, Policy, limits};

/// A player in a round.
pub(crate) enum SimPlayer {
    Fixed(Arc<PolicyTable>),
    /// Makes whichever play the solved game has for how things stand.
    Best(Box<PlayTable>, Arc<SolvedRound>),
}

/// A player whose play depends on nothing but the situation and chance.
pub(crate) struct PolicyTable {
    /// Every member's plays, one member after another.
    table: PlayTable,
    single_plays: Vec<OnePlay>,
    /// One, unless the player is a crowd.
    members: Vec<Member>,
    /// The greatest draw that falls on each member but the last.
    limits: Vec<u32>,
}

/// Which of the table's plays one strategy makes in each situation.
struct Member {
    /// For each number of seats to come.
    by_after: Vec<SeatPlays>,
    /// The totals that it reads.
    sight: Sight,
    /// In place of `by_after`, if it reads any.
    by_situation: FxHashMap<Situation, usize>,
    /// Whether it is `planner`, whose plays here hold only in rounds.
    plans: bool,
}

/// A member's plays with so many seats to come.
struct SeatPlays {
    without_target: usize,
    by_cap: Vec<PlaysByTarget>,
}

/// What some turns face, where any has a target.
#[derive(Clone, Copy)]
pub(crate) struct Leads<'a> {
    pub targets: &'a [Rank; BLOCK],
    /// Where the first seat sets one.
    pub caps: Option<&'a [Rank; BLOCK]>,
}

impl Leads<'_> {
    /// Stands for no target, in a block whose other turns have one. No rules have so high a rank.
    pub const NO_TARGET: Rank = Rank(MOST_RANKS as u8 - 1);

    #[inline(always)]
    pub fn situation(leads: Option<Self>, turn: usize, after: usize) -> Situation {
        let Some(Leads { targets, caps }) = leads else {
            return Situation::opening(after);
        };
        let cap = caps.map_or(0, |caps| caps[turn].0);
        Situation::in_heat(cap, Self::target(targets[turn]), after)
    }

    #[inline(always)]
    fn target(rank: Rank) -> Option<Rank> {
        (rank != Self::NO_TARGET).then_some(rank)
    }
}

impl Member {
    /// The policy's plays are in `table` from number `first`.
    fn new(policy: &Policy, rules: &Rules, table: &PlayTable, first: usize) -> Self {
        let play_in = |situation| policy.play_of().get(&situation).map(|play| first + play);
        let seats = policy.play_of().keys().map(|situation| situation.after + 1).max().unwrap_or(0);
        let mut by_after = Vec::new();
        for after in 0..seats {
            let mut by_cap = Vec::new();
            for cap in 0..=*rules.caps().end() {
                let facing = |rank| play_in(Situation::in_heat(cap, Leads::target(rank), after));
                // Targets that cannot come up get the play of one that can.
                let usual =
                    rules.ranks().chain([Leads::NO_TARGET]).find_map(facing).unwrap_or(first);
                let plays =
                    std::array::from_fn(|rank| facing(Rank(rank as u8)).unwrap_or(usual) as u16);
                by_cap.push(table.by_target(plays));
            }
            let without_target = play_in(Situation::opening(after)).unwrap_or(first);
            by_after.push(SeatPlays { without_target, by_cap });
        }
        let sight = policy.sight();
        let mut by_situation = FxHashMap::default();
        if sight != Sight::NONE {
            for (&situation, play) in policy.play_of() {
                by_situation.insert(situation, first + play);
            }
        }
        Self { by_after, sight, by_situation, plans: policy.plans() }
    }

    #[inline(always)]
    fn play(&self, situation: Situation) -> usize {
        if !self.by_situation.is_empty() {
            return self.by_situation[&situation.seen_with(self.sight)];
        }
        let Situation { cap, target, after, .. } = situation;
        let seat = &self.by_after[after];
        let with_target = seat.by_cap[usize::from(cap)].play_for(target.unwrap_or_default());
        std::hint::select_unpredictable(target.is_some(), with_target, seat.without_target)
    }

    fn uncapped(&self, after: usize) -> &PlaysByTarget {
        &self.by_after[after].by_cap[0]
    }
}

impl PolicyTable {
    pub fn new(policy: &Policy, rules: &Rules) -> Self {
        let (shares, policies): (Vec<f64>, Vec<&Policy>) = policy.members().into_iter().unzip();
        let plays = Plays::new(rules, policies.iter().flat_map(|policy| policy.plays()).cloned());
        let table = PlayTable::new(&plays, 0..plays.len());
        let mut members = Vec::new();
        let mut first = 0;
        for policy in policies {
            members.push(Member::new(policy, rules, &table, first));
            first += policy.plays().len();
        }
        Self {
            table,
            single_plays: (0..plays.len()).map(OnePlay::new).collect(),
            limits: limits(shares.into_iter()).take(members.len() - 1).collect(),
            members,
        }
    }

    /// Which member of a crowd is drawn for a turn.
    #[inline(always)]
    pub fn member(&self, dice: Throws<'_>, turn: usize) -> usize {
        let draw = dice.chance(turn).draw(0);
        self.limits.iter().filter(|&&limit| draw > limit).count()
    }

    /// The totals that any member reads.
    pub fn sight(&self) -> Sight {
        self.members.iter().fold(Sight::NONE, |sight, member| sight.or(member.sight))
    }

    /// Whether `planner` is one of the members.
    pub fn may_plan(&self) -> bool {
        self.members.iter().any(|member| member.plans)
    }

    /// Whether it is drawn for a turn.
    pub fn plans(&self, dice: Throws<'_>, turn: usize) -> bool {
        self.members[self.member(dice, turn)].plans
    }

    /// The play that a turn is played with.
    pub fn play_in(&self, situation: Situation, dice: Throws<'_>, turn: usize) -> &Arc<Play> {
        &self.table.plays[self.play_number(self.member(dice, turn), situation)]
    }

    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// Which of the table's plays a member makes.
    #[inline(always)]
    pub fn play_number(&self, member: usize, situation: Situation) -> usize {
        self.members[member].play(situation)
    }

    /// Plays turns that all have the same seats to come, for a player who reads no totals.
    pub fn play(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        leads: Option<Leads<'_>>,
        after: usize,
        ranks: &mut [Rank],
    ) {
        match (&self.members[..], leads) {
            ([only], None) => {
                self.play_alike(kernel, dice, only.by_after[after].without_target, ranks);
            }
            ([only], Some(Leads { targets, caps: None })) => {
                let by_target = only.uncapped(after);
                match by_target.only_play() {
                    Some(play) => self.play_alike(kernel, dice, play, ranks),
                    None => self.table.play_by_target(kernel, dice, by_target, targets, ranks),
                }
            }
            (_, Some(Leads { targets, caps: None })) => {
                self.play_crowd_by_target(kernel, dice, targets, after, ranks);
            }
            _ => self.play_each(kernel, dice, |turn| Leads::situation(leads, turn, after), ranks),
        }
    }

    fn play_alike(&self, kernel: Kernel, dice: Throws<'_>, play: usize, ranks: &mut [Rank]) {
        self.table.play_alike(kernel, dice, &self.single_plays[play], ranks);
    }

    fn play_crowd_by_target(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        targets: &[Rank; BLOCK],
        after: usize,
        ranks: &mut [Rank],
    ) {
        let drawn = self.draw_members(kernel, dice);
        let by_member: Vec<&PlaysByTarget> =
            self.members.iter().map(|member| member.uncapped(after)).collect();
        let play = |turn: usize| by_member[usize::from(drawn[turn])].play_for(targets[turn]);
        self.table.play_each(kernel, dice, play, ranks);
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

    /// The same with the [number](Self::play_number) of each turn's play.
    pub fn play_numbered(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        plays: &[u32],
        ranks: &mut [Rank],
    ) {
        self.table.play_numbered(kernel, dice, plays, ranks);
    }

    /// Plays the same turns for the rolls that they use, where those set a cap.
    pub fn cap_each(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        situation: impl Fn(usize) -> Situation,
        caps: &mut [Rank],
    ) {
        if let Some(table) = self.table.caps() {
            self.read_each(table, kernel, dice, situation, caps);
        }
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
            table.play_each(kernel, dice, |turn| only.play(situation(turn)), ranks);
            return;
        }
        let drawn = self.draw_members(kernel, dice);
        let play = |turn: usize| self.play_number(drawn[turn].into(), situation(turn));
        table.play_each(kernel, dice, play, ranks);
    }

    /// The same as [`Self::member`] for every turn, in loops that vectors can run.
    pub fn draw_members(&self, kernel: Kernel, dice: Throws<'_>) -> [u8; BLOCK] {
        let mut drawn = [0u8; BLOCK];
        if self.limits.is_empty() {
            return drawn;
        }
        let mut draws = [0; BLOCK];
        kernel.run(
            #[inline(always)]
            || {
                for (turn, draw) in draws[..dice.len()].iter_mut().enumerate() {
                    *draw = dice.chance(turn).draw(0);
                }
                for &limit in &self.limits {
                    for (member, &draw) in drawn.iter_mut().zip(&draws[..dice.len()]) {
                        *member += u8::from(draw > limit);
                    }
                }
            },
        );
        drawn
    }
}
