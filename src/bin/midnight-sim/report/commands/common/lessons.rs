//! Lessons in words: the habits that cost a strategy, or the people in a log, the most.

use midnight_sim::{Footing, Leak, Lesson, Occasion, Phase};

use super::game_words::roll_and_cap;
use super::phrases::{capitalised, spaced};
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::{counted, shorten};

const MOST_LESSONS: usize = 6;

/// How a list of lessons is put into words.
pub struct LessonWords<'a> {
    pub unit: Unit,
    pub subject: Subject<'a>,
    /// Those of the keep file at fault.
    pub lines: &'a [String],
}

/// Whose lessons they are.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    People,
    Strategy,
    /// A strategy, with the name of another that stands in for best play.
    StrategyVersus(&'a str),
}

pub fn total_cost<'a>(lessons: impl IntoIterator<Item = &'a Lesson>) -> f64 {
    lessons.into_iter().map(|lesson| lesson.cost).sum()
}

impl LessonWords<'_> {
    /// The largest lessons, and what the others come to, so that they add up.
    pub(in crate::report) fn tell(&self, lessons: &[Lesson], screen: &mut Screen) {
        let gap = total_cost(lessons);
        let mut largest: Vec<&Lesson> = lessons.iter().collect();
        largest.sort_by(|a, b| b.cost.abs().total_cmp(&a.cost.abs()));
        let rest = largest.split_off(largest.len().min(MOST_LESSONS));
        for (lesson, number) in largest.into_iter().zip(1..) {
            screen.item(&format!("{number}. "), &self.lesson(lesson, gap));
        }
        if !rest.is_empty() {
            screen.paragraph(&format!(
                "Everything else {}. In all, that {}.",
                self.cost(total_cost(rest)),
                self.cost(gap)
            ));
        }
    }

    /// The keep file's line that is at fault.
    pub fn rule(&self, leak: &Leak) -> Option<&String> {
        self.lines.get(leak.line? - 1)
    }

    pub fn habit(&self, lesson: &Lesson) -> String {
        match self.subject {
            Subject::People => lesson.habit.of_a_person(),
            Subject::Strategy => lesson.habit.to_string(),
            Subject::StrategyVersus(other) => lesson.habit.unlike(other),
        }
    }

    /// A line each for the habit, its cost, the rule at fault and an example.
    fn lesson(&self, lesson: &Lesson, gap: f64) -> String {
        let part_of_gap = match self.subject {
            Subject::StrategyVersus(_) => String::new(),
            _ => format!(" ({:.0}% of the gap)", 100.0 * lesson.cost / gap),
        };
        let mut lines = vec![
            format!("{}{}{}.", self.habit(lesson), mostly_against(lesson), mostly_when(lesson)),
            format!("{}{part_of_gap}.", capitalised(&self.cost(lesson.cost))),
        ];
        if let Some(line) = lesson.example.line
            && let Some(rule) = self.rule(&lesson.example)
        {
            lines.push(format!("Line {line}: {}", shorten(rule, 140)));
        }
        lines.push(self.example(&lesson.example));
        lines.join("\n")
    }

    fn cost(&self, cost: f64) -> String {
        let verb = if cost < 0.0 { "gains" } else { "costs" };
        format!("{verb} {}", self.unit.say_gap(cost))
    }

    fn example(&self, leak: &Leak) -> String {
        let mut position = String::new();
        if let Some(occasion) = &leak.occasion {
            position += &format!("{}, ", how_it_stands(occasion, leak.after));
        }
        if !leak.kept.is_empty() {
            position += &format!("holding {}, ", spaced(leak.kept));
        }
        position += &format!("from {}", spaced(leak.roll));
        if let Some(target) = leak.target
            && leak.occasion.is_none()
        {
            position += &format!(" against {target}");
        }
        position += &roll_and_cap(leak.roll_number, leak.cap);

        let keeps = match self.subject {
            Subject::People => "the keep was",
            _ => "it keeps",
        };
        let keep = spaced(leak.keep);
        let best = spaced(if leak.should_bank { leak.roll } else { leak.best });
        let loss = leak.occasion.as_ref().map_or(leak.cost / leak.frequency, |turn| turn.loss);
        let better = if loss < 0.0 { "worse" } else { "better" };
        let loss = self.unit.say_gap(loss);
        format!("For example, {position} {keeps} {keep}; keeping {best} is {loss} {better}.")
    }
}

fn mostly_against(lesson: &Lesson) -> String {
    match lesson.targets {
        None => String::new(),
        Some((worst, best)) if worst == best => format!(", mostly against {worst}"),
        Some((worst, best)) => format!(", mostly against {worst} to {best}"),
    }
}

/// In a race or a match, the phase and the footing that each have most of the cost.
fn mostly_when(lesson: &Lesson) -> String {
    let phase = lesson.phase.map(|phase| match phase {
        Phase::Early => "early in the game".to_owned(),
        Phase::RivalNearGoal => "with a rival near the goal".to_owned(),
        Phase::BothNearGoal => "near the goal with a rival near it too".to_owned(),
        Phase::LastTurn => "in the last turn".to_owned(),
        other => other.to_string(),
    });
    let footing = lesson.footing.map(|footing| match footing {
        Footing::Behind => "with poor chances".to_owned(),
        Footing::Ahead => "with good chances".to_owned(),
        _ => "in a close game".to_owned(),
    });
    match (phase, footing) {
        (Some(phase), Some(footing)) => format!(", mostly {phase} and mostly {footing}"),
        (Some(when), None) | (None, Some(when)) => format!(", mostly {when}"),
        (None, None) => String::new(),
    }
}

/// `at 77 to 99` in a race, and `12 behind in the last round` in a match.
fn how_it_stands(occasion: &Occasion, after: usize) -> String {
    let board = &occasion.scoreboard;
    let to_come = match after {
        0 => String::new(),
        seats => format!(" with {} to come", counted(seats as u64, "seat")),
    };
    if occasion.to_go.is_some() {
        let own = i64::from(board.totals()[board.seat()]);
        return format!("at {own} to {}{to_come}", own - i64::from(occasion.lead));
    }
    let lead = match occasion.lead {
        0 => "level".to_owned(),
        lead if lead > 0 => format!("{lead} ahead"),
        lead => format!("{} behind", -lead),
    };
    match board.turns_left() {
        0 => format!("{lead} in the last round{to_come}"),
        turns => {
            format!("{lead} and {} from the end{to_come}", counted(u64::from(turns) + 1, "round"))
        }
    }
}
