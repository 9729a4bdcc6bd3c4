//! The policy table: a strategy's play for each situation of a run.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Blend, Classes, Cover, Partition, Play, Walk, WrittenStrategy, size};
use crate::game::{Course, Rules, Situation};
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// A strategy compiled for the situations that a run can reach. Equal plays are shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    plays: Vec<Arc<Play>>,
    play_of: FxHashMap<Situation, usize>,
    /// In a crowd: each member with its share of the turns. The plays are then their blend.
    members: Vec<(f64, Policy)>,
}

impl Policy {
    pub fn compile(
        written: &WrittenStrategy,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        watch: &Watch,
    ) -> Result<Self> {
        Self::of_classes(
            label,
            written.classes(label, rules, situations)?,
            size::COARSER_CONDITIONS,
            watch,
            |batch, check| {
                let mut decisions = vec![Vec::new(); batch.len()];
                written.walk(
                    Walk { label, rules, situations: batch, check },
                    |decision, lanes| {
                        lanes.iter().for_each(|lane| decisions[lane].push(decision));
                    },
                )?;
                let clock = written.course(rules, batch[0]).clock;
                Ok(decisions.iter().map(|decisions| Play::of_decisions(clock, decisions)).collect())
            },
        )
    }

    /// A policy whose play for each class is made on its own.
    pub fn of_plays(
        label: &str,
        classes: Classes,
        watch: &Watch,
        play: impl Fn(Situation) -> Result<Play> + Sync,
    ) -> Result<Self> {
        Self::of_classes(label, classes, size::FEWER_SEATS, watch, |batch, check| {
            parallel::try_map(batch, |&situation| check().and_then(|()| play(situation)))
        })
    }

    /// `fix` is the advice for a policy that is too large.
    fn of_classes(
        label: &str,
        classes: Classes,
        fix: &str,
        watch: &Watch,
        plays_for: impl Fn(&[Situation], &(dyn Fn() -> Result<()> + Sync)) -> Result<Vec<Play>>,
    ) -> Result<Self> {
        let mut distinct: FxHashMap<Arc<Play>, usize> = FxHashMap::default();
        let (mut plays, mut play_of_class) = (Vec::new(), Vec::new());
        for batch in classes.batches() {
            let check =
                || watch.check(Stage::Compiling, play_of_class.len(), classes.examples.len());
            for play in plays_for(batch, &check)? {
                play_of_class.push(*distinct.entry(Arc::new(play)).or_insert_with_key(|play| {
                    plays.push(Arc::clone(play));
                    plays.len() - 1
                }));
            }
            size::check(label, plays.iter(), fix)?;
        }
        let mut class_of = classes.class_of;
        class_of.values_mut().for_each(|class| *class = play_of_class[*class]);
        Ok(Self { plays, play_of: class_of, members: Vec::new() })
    }

    /// The policy of a crowd whose members have these shares and policies.
    pub fn of_crowd(
        label: &str,
        rules: &Rules,
        members: Vec<(f64, Self)>,
        situations: &[Situation],
        watch: &Watch,
    ) -> Result<Self> {
        let mut partition = Partition::new(situations);
        members
            .iter()
            .for_each(|(_, member)| partition.split_by(|situation| member.play_of[&situation]));
        let blended = |situation: Situation| {
            let plays: Vec<&Arc<Play>> =
                members.iter().map(|member| member.1.play(situation)).collect();
            let course = plays.iter().fold(Course::new(rules, situation.cap), |course, play| {
                course.at_least(play.clock())
            });
            let blend = Blend(
                course.clock,
                members
                    .iter()
                    .zip(&plays)
                    .map(|(member, play)| (member.0, play.reach(rules, course.clock)))
                    .collect(),
            );
            Play::of_choices(course, Cover::Reached, |from, roll| {
                blend.choices(from, |member| Ok(plays[member].choices(from, roll)))
            })
        };
        let policy = Self::of_plays(label, partition.classes(), watch, blended)?;
        Ok(Self { members, ..policy })
    }

    /// Who may play a turn, each with its chance: the members of a crowd, or else this policy.
    pub fn members(&self) -> Vec<(f64, &Self)> {
        let members = self.members.iter().map(|(share, member)| (*share, member));
        members.chain(self.members.is_empty().then_some((1.0, self))).collect()
    }

    /// Uses `play` in each of `situations` that has no play yet.
    pub fn add(&mut self, play: Arc<Play>, situations: impl IntoIterator<Item = Situation>) {
        let mut used = false;
        for situation in situations {
            used |= *self.play_of.entry(situation).or_insert(self.plays.len()) == self.plays.len();
        }
        if used {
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

    /// The play for a situation that this policy was compiled for.
    pub fn play(&self, situation: Situation) -> &Arc<Play> {
        &self.plays[self.play_of[&situation]]
    }
}
