//! The report of `leaks`.

use midnight_sim::{Leak, Leaks, Lesson, Player, Score, Table};

use super::phrases::{counts, goal_name, house_rules, name, names, number, spaced};
use crate::report::frame::{Columns, Frame};
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::{counted, shorten};

const MOST_LESSONS: usize = 6;

/// How a list of lessons is put into words.
pub(super) struct Teller<'a> {
    pub unit: Unit,
    pub subject: Subject<'a>,
    /// Those of the keep file at fault.
    pub lines: &'a [String],
}

/// Whose lessons they are.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    People,
    Strategy,
    /// A strategy, with the name of another that stands in for best play.
    StrategyVersus(&'a str),
}

pub(crate) fn leaks(
    player: &Player,
    versus: Option<&Player>,
    table: &Table,
    found: &Leaks,
) -> Report<'static> {
    let (unit, goal, lines) = (Unit::of_goal(table.goal), goal_name(table), player.lines());
    let mut labels = names(&Vec::from_iter(
        [player].into_iter().chain(versus).map(|player| player.label().to_owned()),
    ));
    let (versus, label) = (versus.and_then(|_| labels.pop()), name(&labels[0]));
    let subject = versus.as_deref().map_or(Subject::Strategy, Subject::StrategyVersus);
    let teller = Teller { unit, subject, lines: &lines };
    let reference = versus.as_deref().unwrap_or("best play");
    let mut details = Screen::default();
    teller.tell(&found.lessons, &mut details);
    if let Some(in_play) = found
        .reference_in_play
        .clone()
        .ok()
        .filter(|figure| (figure - found.reference).abs() > 1e-9)
    {
        let [held, free] = unit.show_pair(found.reference, in_play);
        let elsewhere =
            if versus.is_some() { "`round` gives" } else { "`tune` and `distill` give" };
        details.paragraph(&format!(
            "Here {reference} has {held}, since replayed ties and the other seats' play stay as they \
             are against {label}. {elsewhere} {free}, because there those change with it."
        ));
    }
    let [result, other] = unit.show_pair(found.result, found.reference);
    let main = found.lessons.iter().map(|lesson| lesson.cost).sum::<f64>() >= 0.0;
    let verdict = match if main { found.lessons.first() } else { found.lessons.last() } {
        None => format!("{label} has no leaks: its {goal}, {result}, is that of {reference}."),
        Some(lesson) => {
            let decisions = counted(found.leaks.len() as u64, "decision");
            let which = if versus.is_some() { "differ" } else { "fall short" };
            details.paragraph(&format!(
                "`--format csv` lists all {decisions} that {which}, costliest first."
            ));
            let habit = teller.habit(lesson);
            format!(
                "{label} has a {goal} of {result} where {reference} has {other}, above all because it {}{}.",
                habit[..1].to_lowercase(),
                &habit[1..]
            )
        }
    };
    let gap = versus
        .as_ref()
        .map_or(format!("loses {goal}"), |other| format!("differs from {other} in {goal}"));
    let heading = format!("Where {label} {gap}, {table}.{}", house_rules(&table.rules));
    Report::new(heading, details, verdict, frame(found, table, &teller))
}

fn frame(found: &Leaks, table: &Table, teller: &Teller<'_>) -> Frame {
    Columns::of(&found.leaks)
        .text("kept", |leak| leak.kept.to_string())
        .text("roll", |leak| leak.roll.to_string())
        .whole("target", |leak| leak.target.map(|target| number(&table.rules, target)))
        .text("keep", |leak| leak.keep.to_string())
        .text("best", |leak| leak.best.to_string())
        .number("frequency", |leak| leak.frequency)
        .number("loss", |leak| leak.cost / leak.frequency)
        .number("cost", |leak| leak.cost)
        .whole("line", |leak| leak.line.map(|line| line as i64))
        .text("rule", |leak| teller.rule(leak).map(|rule| shorten(rule, 200)))
        .flag("target_is_bust", |leak| leak.target == Some(Score::Bust))
        .whole("after", |leak| leak.after as i64)
        .whole("roll_number", |leak| leak.roll_number.map(|number| number as i64))
        .whole("cap", |leak| leak.cap.map(|cap| cap as i64))
        .named("leaks")
}

impl Teller<'_> {
    /// The largest lessons, and what the others come to, so that they add up.
    pub fn tell(&self, lessons: &[Lesson], screen: &mut Screen) {
        let (gap, mut largest) =
            (lessons.iter().map(|lesson| lesson.cost).sum::<f64>(), Vec::from_iter(lessons));
        largest.sort_by(|a, b| b.cost.abs().total_cmp(&a.cost.abs()));
        let rest = largest.split_off(largest.len().min(MOST_LESSONS));
        for (lesson, number) in largest.into_iter().zip(1..) {
            let part = match self.subject {
                Subject::StrategyVersus(_) => String::new(),
                _ => format!(" ({:.0}% of the gap)", 100.0 * lesson.cost / gap),
            };
            let blame = lesson.example.line.zip(self.rule(&lesson.example));
            let blame = blame
                .map(|(line, rule)| format!("\nLine {line}: {}", shorten(rule, 140)))
                .unwrap_or_default();
            let (habit, cost, example) = (
                self.habit(lesson),
                self.cost(lesson.cost, ["Costs", "Gains"]),
                self.example(&lesson.example),
            );
            screen.item(
                &format!("{number}. "),
                &format!("{habit}{}.\n{cost}{part}.{blame}\n{example}", mostly(lesson)),
            );
        }
        if !rest.is_empty() {
            let [rest, all] = [rest.iter().map(|lesson| lesson.cost).sum(), gap]
                .map(|cost| self.cost(cost, ["costs", "gains"]));
            screen.paragraph(&format!("Everything else {rest}. In all, that {all}."));
        }
    }

    fn rule(&self, leak: &Leak) -> Option<&String> {
        self.lines.get(leak.line? - 1)
    }

    fn habit(&self, lesson: &Lesson) -> String {
        match self.subject {
            Subject::People => lesson.habit.of_a_person(),
            Subject::Strategy => lesson.habit.to_string(),
            Subject::StrategyVersus(other) => lesson.habit.unlike(other),
        }
    }

    fn cost(&self, cost: f64, verbs: [&str; 2]) -> String {
        format!("{} {}", verbs[usize::from(cost < 0.0)], self.unit.say_gap(cost))
    }

    fn example(&self, leak: &Leak) -> String {
        let holding = if leak.kept.is_empty() {
            String::new()
        } else {
            format!("holding {}, ", spaced(leak.kept))
        };
        let against = leak.target.map(|target| format!(" against {target}")).unwrap_or_default()
            + &counts(leak.roll_number, leak.cap);
        let [roll, keep, best] =
            [leak.roll, leak.keep, if leak.should_bank { leak.roll } else { leak.best }]
                .map(spaced);
        let (loss, better) = (
            self.unit.say_gap(leak.cost / leak.frequency),
            if leak.cost < 0.0 { "worse" } else { "better" },
        );
        let keeps =
            if matches!(self.subject, Subject::People) { "the keep was" } else { "it keeps" };
        format!(
            "For example, {holding}from {roll}{against} {keeps} {keep}; keeping {best} is {loss} {better}."
        )
    }
}

fn mostly(lesson: &Lesson) -> String {
    match lesson.targets {
        None => String::new(),
        Some((worst, best)) if worst == best => format!(", mostly against {worst}"),
        Some((worst, best)) => format!(", mostly against {worst} to {best}"),
    }
}
