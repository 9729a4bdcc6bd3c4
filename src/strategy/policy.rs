//! A strategy, compiled: its play for each situation of a run.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::play::Play;
use super::size;
use super::walk::{Walk, Walkable};
use crate::game::{Rules, Sight, Situation};
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// A strategy compiled for the situations that a run can reach. Equal plays are shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    plays: Vec<Arc<Play>>,
    play_of: FxHashMap<Situation, usize>,
    /// In a crowd: each member with its share of the turns. Any plays are then their blend.
    members: Vec<(f64, Policy)>,
    /// The totals that its situations tell apart.
    sight: Sight,
    /// Whether this is `planner`'s, and so holds only in rounds.
    is_planners: bool,
}

/// Reports progress, and fails once the work has been stopped.
type Check<'a> = &'a (dyn Fn() -> Result<()> + Sync);

impl Policy {
    /// A policy whose plays are made many at a time, by walks.
    pub fn compile(
        strategy: &impl Walkable,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        watch: &Watch,
    ) -> Result<Self> {
        let classes = strategy.classes(label, rules, situations)?;
        Self::of_classes(label, classes, size::COARSER_CONDITIONS, watch, |batch, check| {
            walked_plays(strategy, Walk { label, rules, situations: batch, check })
        })
    }

    /// A policy whose play for each class is made on its own.
    pub fn of_plays(
        label: &str,
        classes: Classes,
        watch: &Watch,
        play: impl Fn(Situation) -> Result<Play> + Sync,
    ) -> Result<Self> {
        Self::of_classes(label, classes, size::FEWER_SEATS, watch, |batch, check| {
            parallel::try_map(batch, |&situation| {
                check()?;
                play(situation)
            })
        })
    }

    /// `fix` is the advice for a policy that is too large.
    fn of_classes(
        label: &str,
        classes: Classes,
        fix: &str,
        watch: &Watch,
        plays_for: impl Fn(&[Situation], Check<'_>) -> Result<Vec<Play>>,
    ) -> Result<Self> {
        let mut plays = Vec::new();
        let mut index_of: FxHashMap<Arc<Play>, usize> = FxHashMap::default();
        // To grow, it would have to hash every play again.
        index_of.reserve(classes.examples.len().min(size::MOST_PLAYS));
        let mut play_of_class = Vec::new();
        for batch in classes.batches() {
            let done = play_of_class.len();
            let check = || watch.check(Stage::Compiling, done, classes.examples.len());
            for play in plays_for(batch, &check)? {
                let play = Arc::new(play);
                let index = *index_of.entry(Arc::clone(&play)).or_insert(plays.len());
                if index == plays.len() {
                    plays.push(play);
                }
                play_of_class.push(index);
            }
            size::check(label, &plays, fix)?;
        }
        let mut play_of = classes.class_of;
        for class in play_of.values_mut() {
            *class = play_of_class[*class];
        }
        let sight = Sight::of(play_of.keys().map(|situation| situation.totals));
        Ok(Self { plays, play_of, sight, ..Self::default() })
    }

    /// The same plays, as the blend of these members, each with its share of the turns.
    pub fn with_members(self, members: Vec<(f64, Self)>) -> Self {
        Self { members, ..self }
    }

    /// Its plays alone, to be those of a crowd that has no other member.
    pub fn as_blend(&self) -> Self {
        Self { is_planners: false, ..self.clone() }
    }

    /// The same plays, for a player who plans each turn of a race or match instead.
    pub fn planning(self) -> Self {
        Self { is_planners: true, ..self }
    }

    /// Whether that is so of this policy, or of any of its members.
    pub fn plans(&self) -> bool {
        self.is_planners || self.members.iter().any(|(_, member)| member.is_planners)
    }

    pub fn sight(&self) -> Sight {
        self.sight
    }

    pub fn has_members(&self) -> bool {
        !self.members.is_empty()
    }

    /// Who may play a turn, each with its chance: the members of a crowd, or else this policy.
    pub fn members(&self) -> Vec<(f64, &Self)> {
        if self.members.is_empty() {
            return vec![(1.0, self)];
        }
        self.members.iter().map(|(share, member)| (*share, member)).collect()
    }

    /// Uses `play` in each of `situations` that has no play yet.
    pub fn add(&mut self, play: Arc<Play>, situations: impl IntoIterator<Item = Situation>) {
        let covered = self.play_of.len();
        for situation in situations {
            self.sight = self.sight.or(Sight::of([situation.totals]));
            self.play_of.entry(situation).or_insert(self.plays.len());
        }
        if self.play_of.len() > covered {
            self.plays.push(play);
        }
    }

    pub fn retain(&mut self, wanted: impl Fn(Situation) -> bool) {
        self.play_of.retain(|&situation, _| wanted(situation));
    }

    pub fn plays(&self) -> &[Arc<Play>] {
        &self.plays
    }

    /// Each situation's index into [`Self::plays`].
    pub fn play_of(&self) -> &FxHashMap<Situation, usize> {
        &self.play_of
    }

    /// The play for a situation that this policy was compiled for, whatever totals it has that are
    /// not read.
    pub fn play(&self, situation: Situation) -> &Arc<Play> {
        &self.plays[self.play_of[&situation.seen_with(self.sight)]]
    }

    /// Whether two such situations share their play.
    pub fn shares_play(&self, one: Situation, other: Situation) -> bool {
        self.play_of[&one] == self.play_of[&other]
    }
}

/// The play for each situation of one walk.
fn walked_plays(strategy: &impl Walkable, walk: Walk<'_>) -> Result<Vec<Play>> {
    let mut by_lane = vec![Vec::new(); walk.situations.len()];
    strategy.walk(walk, |decision, lanes| {
        for lane in lanes.iter() {
            by_lane[lane].push(decision);
        }
    })?;
    let clock = strategy.course(walk.rules, walk.situations[0]).clock;
    Ok(by_lane.iter().map(|decisions| Play::of_decisions(clock, decisions)).collect())
}
