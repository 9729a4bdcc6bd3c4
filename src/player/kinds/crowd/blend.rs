//! A crowd seen from outside: one play that behaves like "draw a member, then let it play".
//!
//! The dice already kept say something about who is playing. If `greedy` and `chase` are drawn
//! evenly, and `greedy` comes to hold 66 three times as often as `chase`, then the keeps from 66
//! are three parts `greedy`'s to one part `chase`'s. Weighted like that, the blend meets every
//! position exactly as often as the crowd does, and so has its odds and its leaks.

use crate::exact::Solver;
use crate::game::{Course, Holding, Rules, Situation};
use crate::message::Result;
use crate::strategy::{Choices, Cover, Partition, Play, Policy, tidy_choices};

/// Room for what most crowds have from one roll.
const CHOICES_A_ROLL: usize = 32;

/// The members of a crowd in one situation.
pub(super) struct Blend<'a> {
    course: Course<'a>,
    members: Vec<Member>,
}

struct Member {
    /// Of the turns.
    share: f64,
    /// Its chance of reaching each holding, as the course's clock sees it.
    reach: Vec<f64>,
}

impl<'a> Blend<'a> {
    /// The clock of `course` must be as fine as any member's.
    pub fn new(course: Course<'a>) -> Self {
        Self { course, members: Vec::new() }
    }

    pub fn add(&mut self, share: f64, play: &Play) {
        let reach = play.reach(self.course.rules, self.course.clock);
        self.members.push(Member { share, reach });
    }

    /// `add_choices` adds a member's own to the list. It is asked only about members who can come
    /// to `holding`, unless none can.
    pub fn choices(
        &self,
        holding: Holding,
        add_choices: impl Fn(usize, &mut Choices) -> Result<()>,
    ) -> Result<Choices> {
        let place = self.course.clock.sees(holding).index();
        let is_reached = self.members.iter().any(|member| member.reach[place] > 0.0);
        let mut choices = Choices::with_capacity(CHOICES_A_ROLL);
        for (index, member) in self.members.iter().enumerate() {
            let part = if is_reached { member.share * member.reach[place] } else { member.share };
            if part > 0.0 {
                let first = choices.len();
                add_choices(index, &mut choices)?;
                for (_, weight) in &mut choices[first..] {
                    *weight *= part;
                }
            }
        }
        tidy_choices(&mut choices);
        Ok(choices)
    }
}

/// The policy of a crowd whose members have these shares and policies.
pub(super) fn policy(
    label: &str,
    members: Vec<(f64, Policy)>,
    solver: &Solver,
    situations: &[Situation],
) -> Result<Policy> {
    if let [(_, only)] = &members[..] {
        return Ok(only.as_blend().with_members(members));
    }
    let mut partition = Partition::new(situations);
    for (_, member) in &members {
        partition.split_by(|situation| member.play_of()[&situation]);
    }
    let play = |situation| blended_play(&members, solver.rules(), situation);
    let policy = Policy::of_plays(label, partition.classes(), &solver.watch, play)?;
    Ok(policy.with_members(members))
}

fn blended_play(members: &[(f64, Policy)], rules: &Rules, situation: Situation) -> Result<Play> {
    let plays: Vec<_> = members.iter().map(|(_, policy)| policy.play(situation)).collect();
    let mut course = Course::new(rules, situation.cap);
    for play in &plays {
        course = course.at_least(play.clock());
    }
    let mut blend = Blend::new(course);
    for ((share, _), play) in members.iter().zip(&plays) {
        blend.add(*share, play);
    }
    Play::of_choices(course, Cover::Reached, |from, roll| {
        let mut choices = blend.choices(from, |member, all| {
            plays[member].each_choice(from, roll, |held, weight| all.push((held, weight)));
            Ok(())
        })?;
        // Each keep is worked out only now, when the members' equal ones have been joined.
        for (dice, _) in &mut choices {
            *dice = dice.minus(from.kept);
        }
        Ok(choices)
    })
}
