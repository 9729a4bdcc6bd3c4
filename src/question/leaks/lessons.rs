//! Thousands of leaks, grouped into a few habits that a person can change.

use std::collections::BTreeMap;

use super::habit::Habit;
use super::leak::{Leak, Occasion};
use super::phase::{Footing, Phase};
use crate::game::{Rules, Score};

/// All the leaks of one habit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lesson {
    /// What goes wrong.
    pub habit: Habit,
    /// Their costs together.
    pub cost: f64,
    /// How many of them a turn has on average, or a race or a match.
    pub frequency: f64,
    /// The worst and best targets among those that make up the middle 80% of the cost. An audit
    /// of a race or a match has the next two instead.
    pub targets: Option<(Score, Score)>,
    /// The phase that has over half of the cost, if one does.
    pub phase: Option<Phase>,
    /// The same for a footing.
    pub footing: Option<Footing>,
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
        targets: worst_target.zip(best_target).filter(|_| example.occasion.is_none()),
        phase: having_over(&leaks, 0.5 * size, |occasion| occasion.phase),
        footing: having_over(&leaks, 0.5 * size, |occasion| occasion.footing),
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

/// The class of occasions in which the sizes of the costs add up to more than `size`.
fn having_over<Class: Ord>(
    leaks: &[&Leak],
    size: f64,
    class_of: fn(&Occasion) -> Class,
) -> Option<Class> {
    let mut sizes: BTreeMap<Class, f64> = BTreeMap::new();
    for leak in leaks {
        *sizes.entry(class_of(leak.occasion.as_ref()?)).or_default() += leak.cost.abs();
    }
    sizes.into_iter().find(|&(_, own_size)| own_size > size).map(|(class, _)| class)
}
