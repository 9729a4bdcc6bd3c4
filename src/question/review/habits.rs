//! Counting each mistake, and making lessons of the counts.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::results::GradedRoll;
use super::turn::ValuedTurn;
use crate::game::{Course, Dice, Holding, Rank, Rules, Scoreboard, Situation};
use crate::question::leaks::{Disagreement, Habit, Leak, Lesson, Occasion, lessons};

/// How often each keep that loses something was made.
#[derive(Default)]
pub(super) struct Habits {
    repeats: FxHashMap<Mistake, Repeats>,
    /// Where the totals make one repeat cost more than another, the costliest.
    worst: FxHashMap<Mistake, Instance>,
}

/// A [`Disagreement`] in less room, since a long log has half a million different ones. It leaves
/// out the totals, or a log of races would have few mistakes twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mistake {
    from: Holding,
    roll: Dice,
    best: Dice,
    keep: Dice,
    cap: u8,
    target: Option<Rank>,
    after: u16,
    should_bank: bool,
}

#[derive(Clone, Copy, Default)]
struct Repeats {
    count: u32,
    /// Of them all together.
    loss: f64,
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
        let should_bank = merit(best) - merit(roll) <= values.tolerance;
        let mistake = Mistake::new(Disagreement { from, roll, situation, best, keep }, should_bank);
        self.count(mistake, Repeats { count: 1, loss });
        if let Some(board) = board {
            let chance = values.of(Holding::START).merit;
            self.keep_if_worst(mistake, Instance { board: Arc::new(board.clone()), chance, loss });
        }
    }

    pub fn merge(&mut self, later: Self) {
        if self.repeats.is_empty() {
            *self = later;
            return;
        }
        for (mistake, repeats) in later.repeats {
            self.count(mistake, repeats);
        }
        for (mistake, instance) in later.worst {
            self.keep_if_worst(mistake, instance);
        }
    }

    fn count(&mut self, mistake: Mistake, more: Repeats) {
        let repeats = self.repeats.entry(mistake).or_default();
        repeats.count += more.count;
        repeats.loss += more.loss;
    }

    fn keep_if_worst(&mut self, mistake: Mistake, instance: Instance) {
        if self.worst.get(&mistake).is_none_or(|worst| instance.loss > worst.loss) {
            self.worst.insert(mistake, instance);
        }
    }

    /// For mistakes that were made in so many turns.
    pub fn lessons(&self, rules: &Rules, turns: u64) -> Vec<Lesson> {
        let mut by_habit: BTreeMap<Habit, Vec<&Mistake>> = BTreeMap::new();
        for (mistake, &repeats) in &self.repeats {
            let habit = Habit::of(&mistake.weighed(rules, repeats, turns), rules);
            by_habit.entry(habit).or_default().push(mistake);
        }
        // A leak is large, so those of only one habit are held at a time.
        let mut all = Vec::new();
        for mistakes in by_habit.into_values() {
            let weighed = |mistake: &Mistake| mistake.weighed(rules, self.repeats[mistake], turns);
            let mut leaks: Vec<Leak> = mistakes.into_iter().map(weighed).collect();
            leaks.sort_unstable_by(Leak::costliest_first);
            all.extend(lessons(&leaks, rules, false));
        }
        all.sort_by(|a, b| b.cost.total_cmp(&a.cost));

        // An example has to be one hand, whose loss can be checked.
        for Lesson { example, .. } in &mut all {
            let mistake = Mistake::of(example);
            if let Some(&Instance { ref board, chance, loss }) = self.worst.get(&mistake) {
                let occasion = Occasion::new(rules, Arc::clone(board), chance, loss);
                *example = mistake.weighed(rules, Repeats { count: 1, loss }, turns).on(occasion);
            }
        }
        all
    }
}

impl Mistake {
    fn new(disagreement: Disagreement, should_bank: bool) -> Self {
        let Disagreement { from, roll, situation, best, keep } = disagreement;
        let Situation { cap, target, after, .. } = situation;
        Self { from, roll, best, keep, cap, target, after: after as u16, should_bank }
    }

    fn of(leak: &Leak) -> Self {
        let Leak { from, roll, situation, best, keep, should_bank, .. } = *leak;
        Self::new(Disagreement { from, roll, situation, best, keep }, should_bank)
    }

    /// When it is made so often in so many turns.
    fn weighed(self, rules: &Rules, repeats: Repeats, turns: u64) -> Leak {
        let Self { from, roll, best, keep, cap, target, after, should_bank } = self;
        let situation = Situation::in_heat(cap, target, after.into());
        let disagreement = Disagreement { from, roll, situation, best, keep };
        Leak {
            should_bank,
            frequency: f64::from(repeats.count) / turns as f64,
            cost: repeats.loss / turns as f64,
            ..Leak::unweighed(Course::new(rules, cap), disagreement)
        }
    }
}
