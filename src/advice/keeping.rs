//! What a player of any kind keeps: in one position, in one situation, or in all those of a run.
//! The players who need solved values ask an advisor that they all share.

use std::sync::{Arc, Mutex, PoisonError};

use super::Advisor;
use super::forecast::have_more_choices;
use super::human::{Human, MOST_AFTER};
use crate::exact::{Payoff, Solver};
use crate::game::{Course, Cup, Dice, Position, Rules, Situation, Standing};
use crate::judge::Goal;
use crate::message::Result;
use crate::player::{AnyStrategy, Player};
use crate::search::fit::Eye;
use crate::strategy::{Blend, Chooser, Classes, Cover, Partition, Play, Policy, size};
use crate::work::parallel;

const MOST_SHARED: usize = 8;
/// A crowd's size is checked after every so many members.
const MEMBERS_AT_ONCE: usize = 8;

impl Player {
    /// The dice that this player is likeliest to keep from the position's roll. A player who leaves
    /// anything to chance plays differently from this, so use [`Self::draw`] to seat it in a game.
    ///
    /// Best play takes every other seat to play best too, and one of them to hold the target
    /// unless the position says otherwise. Ties are as an [`Advisor`] takes them. With no
    /// target and nobody to come, it plays for the best mean score. It solves each table only once.
    pub fn keep(&self, position: &Position<'_>) -> Result<Dice> {
        Ok(self.choices(position)?[0].0)
    }

    /// The dice that this player keeps this time: one of its [choices](Self::choices), drawn by
    /// [`Cup::choose`]. The draw changes none of the cup's dice.
    ///
    /// ```
    /// use midnight_sim::{Cup, Player, Position, Rules};
    ///
    /// let rules = Rules::default();
    /// let bot = Player::from_keep("bot", "keep all if chance(25)\notherwise keep highest")?;
    /// let position = Position::new(&rules, "1466".parse()?, "52".parse()?)?;
    /// let keep = bot.draw(&position, &mut Cup::new(1))?;
    /// assert!(keep == "5".parse()? || keep == "25".parse()?);
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn draw(&self, position: &Position<'_>, cup: &mut Cup) -> Result<Dice> {
        let choices = self.choices(position)?;
        // There is always a choice, and keeping the whole roll is always legal.
        Ok(cup.choose(&choices).copied().unwrap_or(position.roll()))
    }

    /// Each keep that it may make with its chance, likeliest first. A crowd answers for its members
    /// as often as each would hold the kept dice.
    ///
    /// ```
    /// use midnight_sim::{Cup, Player, Position, Rules};
    ///
    /// let rules = Rules::default();
    /// let bot = Player::from_keep("bot", "keep all if chance(25)\notherwise keep highest")?;
    /// let choices = bot.choices(&Position::new(&rules, "1466".parse()?, "52".parse()?)?)?;
    /// assert_eq!(choices, [("5".parse()?, 0.75), ("25".parse()?, 0.25)]);
    /// assert!(Cup::new(1).choose(&choices).is_some());
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn choices(&self, position: &Position<'_>) -> Result<Vec<(Dice, f64)>> {
        match &self.strategy {
            AnyStrategy::Written(written) => written.choices(&self.label, position),
            AnyStrategy::Optimal if !position.situation.is_solo() => {
                Ok(vec![(shared(position.rules, Goal::Net).advise(position)?[0].keep, 1.0)])
            }
            _ => self.chooser(position.rules, position.situation)?(position.holding, position.roll),
        }
    }

    /// The course of its turns in a situation.
    pub(crate) fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a> {
        let counts = |player: &Self| matches!(&player.strategy, AnyStrategy::Written(written) if written.counts_rolls());
        Course::new(rules, situation.cap)
            .counting(counts(self) || self.members().iter().any(|member| counts(&member.0)))
    }

    /// Answers for any position of one situation.
    pub(crate) fn chooser<'a>(
        &'a self,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        Ok(match &self.strategy {
            AnyStrategy::Written(written) => written.chooser(&self.label, rules, situation),
            AnyStrategy::Optimal if !situation.is_solo() => Box::new(move |from, roll| {
                self.choices(&Position::at(rules, from, roll, situation))
            }),
            AnyStrategy::Optimal | AnyStrategy::BestMean => {
                let values = shared(rules, Goal::Score).values(situation, Standing::default())?;
                Box::new(move |from, roll| Ok(vec![(values.best(from, roll), 1.0)]))
            }
            AnyStrategy::Human([level]) => {
                let human = Human::new(
                    rules,
                    usual_values(rules, situation)?,
                    level.value,
                    !situation.is_solo(),
                );
                Box::new(move |from, roll| Ok(human.choices(from, roll)))
            }
            AnyStrategy::Fit(fit) => {
                let eye = Eye::new(rules, situation)?;
                Box::new(move |from, roll| Ok(eye.see(from, roll).choices(fit)))
            }
            AnyStrategy::Crowd(members) => {
                let choosers = members
                    .iter()
                    .map(|member| member.0.chooser(rules, situation))
                    .collect::<Result<Vec<_>>>()?;
                let course = self.course(rules, situation);
                let reach = |(chooser, member): (&Chooser<'_>, &(Self, f64))| {
                    Ok((
                        member.1,
                        Play::of_choices(course, Cover::Reached, chooser)?
                            .reach(rules, course.clock),
                    ))
                };
                let blend = Blend(
                    course.clock,
                    choosers.iter().zip(members.iter()).map(reach).collect::<Result<_>>()?,
                );
                Box::new(move |from, roll| {
                    blend.choices(from, |member| choosers[member](from, roll))
                })
            }
        })
    }

    /// Its keeps in every position that it can reach in one situation.
    pub(crate) fn play(&self, rules: &Rules, situation: Situation) -> Result<Play> {
        let chooser = self.chooser(rules, situation)?;
        Play::of_choices(self.course(rules, situation), Cover::Reached, chooser)
    }

    /// The policy of a player whose play does not depend on the company: any but `optimal`.
    pub(crate) fn policy(
        &self,
        solver: &Solver,
        situations: &[Situation],
    ) -> Result<Option<Policy>> {
        let (rules, label, watch) = (solver.rules(), &self.label, &solver.watch);
        if have_more_choices(&self.people(), rules, situations, size::MOST_CHOICES)? {
            let fix =
                if self.members().is_empty() { size::FEWER_SEATS } else { size::FEWER_MEMBERS };
            return Err(size::too_many_choices(label, fix));
        }
        Ok(Some(match &self.strategy {
            AnyStrategy::Optimal => return Ok(None),
            AnyStrategy::Written(written) => {
                Policy::compile(written, label, rules, situations, watch)?
            }
            AnyStrategy::BestMean => solver.policy(&Payoff::merit(rules), situations),
            AnyStrategy::Human(_) | AnyStrategy::Fit(_) => {
                let classes = classes_of_a_person(situations);
                Policy::of_plays(label, classes, watch, |situation| self.play(rules, situation))?
            }
            AnyStrategy::Crowd(members) => {
                let compile = |(member, share): &(Self, f64)| {
                    Ok((*share, member.policy(solver, situations)?.unwrap_or_default()))
                };
                let mut policies = Vec::new();
                for some in members.chunks(MEMBERS_AT_ONCE) {
                    policies.extend(parallel::try_map(some, compile)?);
                    let plays = policies.iter().flat_map(|member| member.1.plays());
                    size::check(label, plays, size::FEWER_MEMBERS)?;
                }
                Policy::of_crowd(label, rules, policies, situations, watch)?
            }
        }))
    }
}

pub(super) fn classes_of_a_person(situations: &[Situation]) -> Classes {
    let mut partition = Partition::new(situations);
    partition.split_by(as_a_person_sees);
    partition.classes()
}

pub(crate) fn as_a_person_sees(situation: Situation) -> Situation {
    Situation { after: situation.after.min(MOST_AFTER), ..situation }
}

/// The values that an advisor gives by default.
pub(crate) fn usual_values(rules: &Rules, situation: Situation) -> Result<Arc<super::Values>> {
    let goal = if situation.is_solo() { Goal::Score } else { Goal::Win };
    shared(rules, goal).values(as_a_person_sees(situation), Standing::default())
}

/// A `Player::optimal()` is often made for one keep, so what it has solved must outlive it.
fn shared(rules: &Rules, goal: Goal) -> Arc<Advisor> {
    static ADVISORS: Mutex<Vec<Arc<Advisor>>> = Mutex::new(Vec::new());
    let mut advisors = ADVISORS.lock().unwrap_or_else(PoisonError::into_inner);
    let known =
        advisors.iter().position(|known| known.goal == Some(goal) && known.rules() == rules);
    let advisor = known.map_or_else(
        || Arc::new(Advisor::new(rules.clone()).goal(goal)),
        |index| advisors.remove(index),
    );
    advisors.truncate(MOST_SHARED - 1);
    advisors.insert(0, Arc::clone(&advisor));
    advisor
}
