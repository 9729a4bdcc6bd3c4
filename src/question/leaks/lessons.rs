//! Thousands of leaks, grouped into a few habits that a person can change.

use std::collections::BTreeMap;

use super::habit::Habit;
use super::leak::Leak;
use crate::game::{Rules, Score};

/// All the leaks of one habit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lesson {
    /// What goes wrong.
    pub habit: Habit,
    /// Their costs together.
    pub cost: f64,
    /// How many of them a turn has, on average.
    pub frequency: f64,
    /// The worst and best targets among those that make up the middle 80% of the cost.
    pub targets: Option<(Score, Score)>,
    /// The costliest of them.
    pub example: Leak,
}

/// Costliest first, given leaks that are too. Without `by_line` habits are not split by rule.
pub(crate) fn lessons(leaks: &[Leak], rules: &Rules, by_line: bool) -> Vec<Lesson> {
    let mut groups: BTreeMap<(Habit, Option<usize>), Vec<&Leak>> = BTreeMap::new();
    for leak in leaks {
        let habit = Habit::of(leak, rules);
        let line = if by_line && habit.has_a_line_to_blame() { leak.line } else { None };
        groups.entry((habit, line)).or_default().push(leak);
    }
    let mut lessons = Vec::new();
    for ((habit, _), leaks) in groups {
        lessons.push(lesson(habit, leaks));
    }
    lessons.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    lessons
}

/// Of one habit's leaks, costliest first.
fn lesson(habit: Habit, mut leaks: Vec<&Leak>) -> Lesson {
    let cost: f64 = leaks.iter().map(|leak| leak.cost).sum();
    // A habit that gains on the reference is shown by its greatest gain.
    let example = if cost < 0.0 { leaks[leaks.len() - 1] } else { leaks[0] };
    let size: f64 = leaks.iter().map(|leak| leak.cost.abs()).sum();

    leaks.sort_by_key(|leak| leak.situation.target);
    let worst_target = target_reaching(&leaks, 0.1 * size);
    let best_target = target_reaching(&leaks, 0.9 * size);
    Lesson {
        habit,
        cost,
        frequency: leaks.iter().map(|leak| leak.frequency).sum(),
        targets: worst_target.zip(best_target),
        example: example.clone(),
    }
}

/// The target of the leak at which the sizes of the costs so far add up to `size`.
fn target_reaching(leaks: &[&Leak], size: f64) -> Option<Score> {
    let mut so_far = 0.0;
    for leak in leaks {
        so_far += leak.cost.abs();
        if so_far >= size {
            return leak.target;
        }
    }
    None
}
