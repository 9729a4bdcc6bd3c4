//! Adding up graded turns.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::fairness::{self, Faces};
use super::grader::Grader;
use super::results::{GradedRoll, PlayerReview};
use crate::exact::Goal;
use crate::game::Holding;
use crate::log::LoggedTurn;
use crate::question::leaks::{Disagreement, Leak, Lesson, lessons};
use crate::sim::{Estimate, Moments};

/// Sums over some turns.
#[derive(Default)]
pub(super) struct Tally {
    decisions: u64,
    par: f64,
    result: f64,
    luck: Moments,
    loss: Moments,
    faces: Faces,
    /// The costliest keeps.
    worst: Vec<GradedRoll>,
    /// How often each keep that loses something was made.
    mistakes: FxHashMap<Disagreement, u32>,
}

impl Tally {
    /// It lists the `top` worst keeps.
    pub fn of(grader: &Grader<'_>, turns: &[&LoggedTurn], top: usize) -> Self {
        let mut tally = Self::default();
        for turn in turns {
            tally.add_turn(grader, turn);
        }
        tally.keep_worst(top);
        tally
    }

    fn add_turn(&mut self, grader: &Grader<'_>, turn: &LoggedTurn) {
        let situation = turn.situation();
        let values = grader.values(situation);
        let course = values.course();
        let mut luck = 0.0;
        let mut loss = 0.0;
        let mut held = Holding::START;
        for graded in grader.grade(turn) {
            let GradedRoll { roll, keep, best, .. } = graded;
            let from = course.clock.sees(graded.holding());
            luck += graded.luck;
            loss += graded.loss;
            held = from.after(keep);
            // Keeping everything comes last, so it is first only where there is no choice.
            let has_choice = course.keeps(from, roll).next() != Some(roll);
            self.decisions += u64::from(has_choice);
            self.add_faces(roll.counts().map(u64::from));
            if graded.loss > 0.0 {
                let mistake = Disagreement { from, roll, situation, best, keep };
                *self.mistakes.entry(mistake).or_default() += 1;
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

    pub fn turns(&self) -> u64 {
        self.luck.count
    }

    pub fn merge(&mut self, later: Self, top: usize) {
        self.decisions += later.decisions;
        self.par += later.par;
        self.result += later.result;
        self.luck += later.luck;
        self.loss += later.loss;
        self.add_faces(later.faces);
        for (mistake, count) in later.mistakes {
            *self.mistakes.entry(mistake).or_default() += count;
        }
        self.worst.extend(later.worst);
        self.keep_worst(top);
    }

    fn keep_worst(&mut self, top: usize) {
        if self.worst.len() > top {
            self.worst.select_nth_unstable_by(top, worst_first);
            self.worst.truncate(top);
        }
        self.worst.sort_unstable_by(worst_first);
        self.worst.shrink_to_fit();
    }

    pub fn review(&self, grader: &Grader<'_>, player: &str) -> PlayerReview {
        // A short log may not have met its largest swing yet, so the intervals allow for one.
        let swing = if grader.goal == Goal::Score {
            f64::from(grader.log.rules.most_points()) / 2.0
        } else {
            0.5
        };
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
            lessons: self.lessons(grader),
            faces: self.faces,
            p_value: fairness::p_value(self.faces),
            has_uneven_dice: None,
        }
    }

    pub fn lessons(&self, grader: &Grader<'_>) -> Vec<Lesson> {
        let mut leaks = Vec::with_capacity(self.mistakes.len());
        for (&mistake, &count) in &self.mistakes {
            let frequency = f64::from(count) / self.turns() as f64;
            leaks.push(leak(grader, mistake, frequency));
        }
        leaks.sort_unstable_by(Leak::costliest_first);
        lessons(&leaks, &grader.log.rules, false)
    }
}

/// Equal losses stay in the order of the log.
fn worst_first(a: &GradedRoll, b: &GradedRoll) -> Ordering {
    let place = |roll: &GradedRoll| (roll.file, roll.line, roll.roll_number);
    b.loss.total_cmp(&a.loss).then_with(|| place(a).cmp(&place(b)))
}

/// A mistake that is made `frequency` times a turn.
fn leak(grader: &Grader<'_>, mistake: Disagreement, frequency: f64) -> Leak {
    let values = grader.values(mistake.situation);
    let merit = |keep| values.of(mistake.from.after(keep)).merit;
    let most = merit(mistake.best);
    Leak {
        should_bank: most - merit(mistake.roll) <= values.tolerance,
        frequency,
        cost: frequency * (most - merit(mistake.keep)),
        ..Leak::unweighed(values.course(), mistake)
    }
}
