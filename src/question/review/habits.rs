//! Counting each mistake, and making lessons of the counts.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::results::GradedRoll;
use super::turn::ValuedTurn;
use crate::game::{Course, Holding, Rules, Scoreboard};
use crate::question::leaks::{Disagreement, Leak, Lesson, Occasion, lessons};

/// How often each keep that loses something was made.
#[derive(Default)]
pub(super) struct Habits {
    repeats: FxHashMap<Mistake, Repeats>,
}

/// It leaves out the totals, or a long log of races would have few mistakes twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mistake {
    disagreement: Disagreement,
    should_bank: bool,
}

struct Repeats {
    count: u32,
    /// Of them all together.
    loss: f64,
    /// Where the totals make one repeat cost more than another, the costliest.
    worst: Option<Instance>,
}

struct Instance {
    board: Arc<Scoreboard>,
    /// The turn's par.
    chance: f64,
    loss: f64,
}

impl Habits {
    pub fn add(&mut self, valued: ValuedTurn<'_>, graded: &GradedRoll) {
        let ValuedTurn { situation, board, values, .. } = valued;
        let GradedRoll { roll, keep, best, loss, .. } = *graded;
        let from = values.course().clock.sees(graded.holding());
        let merit = |keep| values.of(from.after(keep)).merit;
        let mistake = Mistake {
            disagreement: Disagreement {
                from,
                roll,
                situation: situation.without_totals(),
                best,
                keep,
            },
            should_bank: merit(best) - merit(roll) <= values.tolerance,
        };
        let worst = board.map(|board| Instance {
            board: Arc::new(board.clone()),
            chance: values.of(Holding::START).merit,
            loss,
        });
        self.count(mistake, Repeats { count: 1, loss, worst });
    }

    pub fn merge(&mut self, later: Self) {
        for (mistake, repeats) in later.repeats {
            self.count(mistake, repeats);
        }
    }

    fn count(&mut self, mistake: Mistake, more: Repeats) {
        let none = Repeats { count: 0, loss: 0.0, worst: None };
        let repeats = self.repeats.entry(mistake).or_insert(none);
        repeats.count += more.count;
        repeats.loss += more.loss;
        let loss_of = |repeats: &Repeats| repeats.worst.as_ref().map(|worst| worst.loss);
        if loss_of(&more) > loss_of(repeats) {
            repeats.worst = more.worst;
        }
    }

    /// For mistakes that were made in so many turns.
    pub fn lessons(&self, rules: &Rules, turns: u64) -> Vec<Lesson> {
        let weighed = |mistake: Mistake, count: u32, loss: f64| {
            let course = Course::new(rules, mistake.disagreement.situation.cap);
            Leak {
                should_bank: mistake.should_bank,
                frequency: f64::from(count) / turns as f64,
                cost: loss / turns as f64,
                ..Leak::unweighed(course, mistake.disagreement)
            }
        };
        let mut leaks = Vec::with_capacity(self.repeats.len());
        for (&mistake, repeats) in &self.repeats {
            leaks.push(weighed(mistake, repeats.count, repeats.loss));
        }
        leaks.sort_unstable_by(Leak::costliest_first);

        let mut lessons = lessons(&leaks, rules, false);
        // An example has to be one hand, whose loss can be checked.
        for Lesson { example, .. } in &mut lessons {
            let mistake = Mistake::of(example);
            if let Some(Instance { board, chance, loss }) = &self.repeats[&mistake].worst {
                let occasion = Occasion::new(rules, Arc::clone(board), *chance, *loss);
                *example = weighed(mistake, 1, *loss).on(occasion);
            }
        }
        lessons
    }
}

impl Mistake {
    fn of(leak: &Leak) -> Self {
        let Leak { from, roll, situation, best, keep, should_bank, .. } = *leak;
        Self { disagreement: Disagreement { from, roll, situation, best, keep }, should_bank }
    }
}
