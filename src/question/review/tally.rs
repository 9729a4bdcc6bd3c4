//! Adding up graded turns.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::fairness::{self, Faces};
use super::habits::Habits;
use super::results::{GradedRoll, PlayerReview};
use super::turn::ValuedTurn;
use crate::exact::Goal;
use crate::game::{Holding, Rules};
use crate::log::Log;
use crate::question::leaks::Lesson;
use crate::sim::{Estimate, Moments};
use crate::work::parallel;

/// Sums over some turns.
#[derive(Default)]
pub(super) struct Tally {
    decisions: u64,
    par: f64,
    result: f64,
    luck: Moments,
    loss: Moments,
    faces: Faces,
    /// Every keep that loses something, until [`Self::keep_worst`] is called.
    worst: Vec<GradedRoll>,
    habits: Habits,
}

impl Tally {
    fn add_turn(&mut self, valued: ValuedTurn<'_>) {
        let values = valued.values;
        let course = values.course();
        let mut luck = 0.0;
        let mut loss = 0.0;
        let mut held = Holding::START;
        for graded in valued.grade() {
            let GradedRoll { roll, keep, .. } = graded;
            let from = course.clock.sees(graded.holding());
            luck += graded.luck;
            loss += graded.loss;
            held = from.after(keep);
            // Keeping everything comes last, so it is first only where there is no choice.
            let has_choice = course.keeps(from, roll).next() != Some(roll);
            self.decisions += u64::from(has_choice);
            self.add_faces(roll.counts().map(u64::from));
            if graded.loss > 0.0 {
                self.habits.add(valued, &graded);
                self.worst.push(graded);
            }
        }
        self.par += values.of(Holding::START).merit;
        self.result += values.of(held).merit;
        self.luck += Moments::of_counts([(luck, 1)]);
        self.loss += Moments::of_counts([(loss, 1)]);
    }

    fn add_faces(&mut self, faces: Faces) {
        for (total, more) in self.faces.iter_mut().zip(faces) {
            *total += more;
        }
    }

    fn turns(&self) -> u64 {
        self.luck.count
    }

    fn merge(&mut self, later: Self) {
        self.decisions += later.decisions;
        self.par += later.par;
        self.result += later.result;
        self.luck += later.luck;
        self.loss += later.loss;
        self.add_faces(later.faces);
        self.habits.merge(later.habits);
        self.worst.extend(later.worst);
    }

    fn keep_worst(&mut self, top: usize) {
        if self.worst.len() > top {
            self.worst.select_nth_unstable_by(top, worst_first);
            self.worst.truncate(top);
        }
        self.worst.sort_unstable_by(worst_first);
        self.worst.shrink_to_fit();
    }

    fn review(&self, rules: &Rules, goal: Goal, player: &str) -> PlayerReview {
        // A short log may not have met its largest swing yet, so the intervals allow for one.
        let swing = if goal == Goal::Score { f64::from(rules.most_points()) / 2.0 } else { 0.5 };
        let turns = self.turns();
        let loss = self.loss.unbounded_estimate(0.0..=swing).unwrap_or_default();
        PlayerReview {
            player: player.to_owned(),
            turns,
            decisions: self.decisions,
            par: self.par / turns as f64,
            luck: self.luck.unbounded_estimate(-swing..=swing).unwrap_or_default(),
            loss: Estimate { low: loss.low.max(0.0), ..loss },
            result: self.result / turns as f64,
            mistakes: self.worst.clone(),
            lessons: self.lessons(rules),
            faces: self.faces,
            p_value: fairness::p_value(self.faces),
            has_uneven_dice: None,
        }
    }

    pub fn lessons(&self, rules: &Rules) -> Vec<Lesson> {
        self.habits.lessons(rules, self.turns())
    }
}

/// Each player's, by their number in the log.
#[derive(Default)]
pub(super) struct Tallies(BTreeMap<u32, Tally>);

/// What a review says of the players so far.
#[derive(Default)]
pub(super) struct Conclusions {
    pub players: Vec<PlayerReview>,
    pub everybody: Tally,
}

impl Tallies {
    pub fn add_turn(&mut self, valued: ValuedTurn<'_>) {
        self.0.entry(valued.turn.player).or_default().add_turn(valued);
    }

    /// Adds those of later turns, and keeps each player's `top` worst keeps.
    pub fn merge(&mut self, later: Vec<Self>, top: usize) {
        for (player, part) in later.into_iter().flat_map(|part| part.0) {
            self.0.entry(player).or_default().merge(part);
        }
        self.keep_worst(top);
    }

    pub fn keep_worst(&mut self, top: usize) {
        for tally in self.0.values_mut() {
            tally.keep_worst(top);
        }
    }
}

impl Conclusions {
    /// Of players who have no other turns.
    pub fn add(&mut self, log: &Log, goal: Goal, tallies: Tallies) {
        let review = |(&player, tally): (&u32, &Tally)| {
            tally.review(&log.rules, goal, log.players.of(player))
        };
        self.players.extend(parallel::map(&tallies.0, review));
        for tally in tallies.0.into_values() {
            self.everybody.merge(tally);
            self.everybody.keep_worst(0);
        }
    }
}

/// Equal losses stay in the order of the log.
fn worst_first(a: &GradedRoll, b: &GradedRoll) -> Ordering {
    b.loss.total_cmp(&a.loss).then_with(|| a.place_in_log().cmp(&b.place_in_log()))
}
