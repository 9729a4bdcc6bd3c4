//! Thousands of leaks, grouped into a few habits that a person can change.

use std::collections::BTreeMap;
use std::fmt;

use super::Leak;
use crate::game::{Dice, Face, Rules, Score};

/// A kind of mistake. It prints as a sentence, such as "Rolls on when it should keep everything".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Habit(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    RollsOn,
    StopsEarly,
    Keeps(Die),
    PassesOver(Die),
    Prefers(Die, Die),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Die {
    Qualifier,
    Scoring(Face),
}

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
        // Only a die too many is the fault of one line.
        let line = leak
            .line
            .filter(|_| by_line && !matches!(habit.0, Kind::RollsOn | Kind::PassesOver(_)));
        groups.entry((habit, line)).or_default().push(leak);
    }
    let lesson = |((habit, _), mut leaks): (_, Vec<&Leak>)| {
        let cost: f64 = leaks.iter().map(|leak| leak.cost).sum();
        let example = leaks[if cost < 0.0 { leaks.len() - 1 } else { 0 }].clone();
        let size: f64 = leaks.iter().map(|leak| leak.cost.abs()).sum();
        leaks.sort_by_key(|leak| leak.situation.target);
        let target_at = |fraction: f64| {
            let mut so_far = 0.0;
            let reached = leaks.iter().find(|leak| {
                so_far += leak.cost.abs();
                so_far >= fraction * size
            });
            reached?.target
        };
        let frequency = leaks.iter().map(|leak| leak.frequency).sum();
        Lesson { habit, cost, frequency, targets: target_at(0.1).zip(target_at(0.9)), example }
    };
    let mut lessons: Vec<Lesson> = groups.into_iter().map(lesson).collect();
    lessons.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    lessons
}

/// The die that stands for all that `this` keep has and the `other` lacks: a qualifier if there
/// is one, or else the lowest face.
pub(super) fn odd_die(rules: &Rules, kept: Dice, this: Dice, other: Dice) -> Option<(Die, Face)> {
    let missing = rules.missing(kept.plus(other));
    let kind = |face| if missing.count(face) > 0 { Die::Qualifier } else { Die::Scoring(face) };
    this.minus(other).faces().map(|face| (kind(face), face)).min()
}

impl Habit {
    /// The habit as a difference from the strategy with this name, which may be the worse one.
    pub fn unlike(self, other: &str) -> String {
        match self.0 {
            Kind::RollsOn => format!("Rolls on where {other} keeps everything"),
            Kind::StopsEarly => format!("Keeps everything where {other} rolls on"),
            Kind::Keeps(die) => format!("Keeps {die} that {other} rolls again"),
            Kind::PassesOver(die) => format!("Passes over {die} that {other} keeps"),
            Kind::Prefers(extra, missed) if extra == missed => {
                format!("Keeps another qualifier than {other}")
            }
            Kind::Prefers(extra, missed) => format!("Keeps {extra} where {other} keeps {missed}"),
        }
    }

    /// The habit as it is said of a person, with no "it" for whoever has it.
    pub fn of_a_person(self) -> String {
        match self.0 {
            Kind::RollsOn => "Rolls on instead of keeping everything".to_owned(),
            Kind::StopsEarly => "Keeps everything instead of rolling on".to_owned(),
            Kind::Keeps(die) => format!("Wrongly keeps {die}"),
            Kind::PassesOver(die) => format!("Wrongly passes over {die}"),
            Kind::Prefers(..) => self.to_string(),
        }
    }

    fn of(leak: &Leak, rules: &Rules) -> Self {
        let odd_die = |this, other| odd_die(rules, leak.kept, this, other).map(|(die, _)| die);
        Self(match (odd_die(leak.keep, leak.best), odd_die(leak.best, leak.keep)) {
            _ if leak.should_bank => Kind::RollsOn,
            (Some(extra), Some(missed)) => Kind::Prefers(extra, missed),
            (Some(_), None) if leak.keep == leak.roll => Kind::StopsEarly,
            (Some(extra), None) => Kind::Keeps(extra),
            (None, Some(missed)) => Kind::PassesOver(missed),
            (None, None) => Kind::RollsOn,
        })
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::RollsOn => write!(f, "Rolls on when it should keep everything"),
            Kind::StopsEarly => write!(f, "Keeps everything when it should roll on"),
            Kind::Keeps(die) => write!(f, "Keeps {die} that it should roll again"),
            Kind::PassesOver(die) => write!(f, "Passes over {die} that it should keep"),
            Kind::Prefers(extra, missed) if extra == missed => {
                write!(f, "Keeps the wrong qualifier")
            }
            Kind::Prefers(extra, missed) => write!(f, "Keeps {extra} when {missed} is better"),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Qualifier => write!(f, "a qualifier"),
            Self::Scoring(face) => write!(f, "a {face}"),
        }
    }
}
