//! Adding up graded turns.

use rustc_hash::FxHashMap;

use super::{GradedRoll, Grader, PlayerReview, fairness};
use crate::game::{Dice, Holding, Situation};
use crate::judge::Goal;
use crate::log::LoggedTurn;
use crate::question::leaks::lessons::lessons;
use crate::question::leaks::{Leak, Lesson};
use crate::sim::Moments;

#[derive(Default)]
pub(super) struct Tally {
    decisions: u64,
    par: f64,
    result: f64,
    luck: Moments,
    loss: Moments,
    faces: [u64; 6],
    worst: Vec<GradedRoll>,
    /// How often each keep that loses something was made, by situation, holding, roll and keep.
    mistakes: FxHashMap<(Situation, Holding, [Dice; 2]), u32>,
}

impl Tally {
    pub fn of(grader: &Grader<'_>, turns: &[&LoggedTurn], top: usize) -> Self {
        let mut tally = Self::default();
        for turn in turns {
            let (mut luck, mut loss, mut held) = (0.0, 0.0, Holding::START);
            let values = &grader.values[&turn.situation()];
            let course = values.course();
            for graded in grader.grade(turn) {
                let (from, roll, keep) =
                    (course.clock.sees(graded.holding()), graded.roll, graded.keep);
                (luck, loss, held) = (luck + graded.luck, loss + graded.loss, from.after(keep));
                tally.decisions += u64::from(course.keeps(from, roll).next() != Some(roll));
                tally
                    .faces
                    .iter_mut()
                    .zip(roll.counts())
                    .for_each(|(total, more)| *total += u64::from(more));
                if graded.loss > 0.0 {
                    *tally.mistakes.entry((turn.situation(), from, [roll, keep])).or_default() += 1;
                    tally.worst.push(graded);
                }
            }
            tally.par += values.of(Holding::START).merit;
            tally.result += values.of(held).merit;
            tally.luck += Moments::of_counts([(luck, 1)]);
            tally.loss += Moments::of_counts([(loss, 1)]);
        }
        tally.keep_worst(top);
        tally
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
        self.faces.iter_mut().zip(later.faces).for_each(|(total, more)| *total += more);
        later
            .mistakes
            .into_iter()
            .for_each(|(key, more)| *self.mistakes.entry(key).or_default() += more);
        self.worst.extend(later.worst);
        self.keep_worst(top);
    }

    fn keep_worst(&mut self, top: usize) {
        let order = |a: &GradedRoll, b: &GradedRoll| {
            b.loss.total_cmp(&a.loss).then((a.file, a.line, a.roll_number).cmp(&(
                b.file,
                b.line,
                b.roll_number,
            )))
        };
        if self.worst.len() > top {
            self.worst.select_nth_unstable_by(top, order);
            self.worst.truncate(top);
        }
        self.worst.sort_unstable_by(order);
        self.worst.shrink_to_fit();
    }

    pub fn review(&self, grader: &Grader<'_>, player: &str) -> PlayerReview {
        // A short log may not have met its largest swing yet, so the intervals allow for one.
        let swing = if grader.goal == Goal::Score {
            f64::from(grader.log.rules.most_points()) / 2.0
        } else {
            0.5
        };
        let (turns, loss) =
            (self.turns(), self.loss.unbounded_estimate(0.0..=swing).unwrap_or_default());
        PlayerReview {
            player: player.to_owned(),
            turns,
            decisions: self.decisions,
            par: self.par / turns as f64,
            luck: self.luck.unbounded_estimate(-swing..=swing).unwrap_or_default(),
            loss: crate::Estimate { low: loss.low.max(0.0), ..loss },
            result: self.result / turns as f64,
            mistakes: self.worst.clone(),
            lessons: self.lessons(grader),
            faces: self.faces,
            p_value: fairness::p_value(self.faces),
            has_uneven_dice: None,
        }
    }

    pub fn lessons(&self, grader: &Grader<'_>) -> Vec<Lesson> {
        let rules = &grader.log.rules;
        let leak = |(&(situation, from, [roll, keep]), &count): (
            &(Situation, Holding, [Dice; 2]),
            &u32,
        )| {
            let values = &grader.values[&situation];
            let best = values.best(from, roll);
            let loss = |keep| values.of(from.after(best)).merit - values.of(from.after(keep)).merit;
            let frequency = f64::from(count) / self.turns() as f64;
            let leak = Leak::at(values.course(), situation, from, [roll, keep, best]);
            Leak {
                should_bank: loss(roll) <= values.tolerance,
                frequency,
                cost: frequency * loss(keep),
                ..leak
            }
        };
        let mut leaks: Vec<Leak> = self.mistakes.iter().map(leak).collect();
        leaks.sort_unstable_by(Leak::costliest_first);
        lessons(&leaks, rules, false)
    }
}
