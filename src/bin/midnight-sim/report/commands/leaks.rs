//! The report of `leaks`.

use super::phrases::{goal_name, house_rules, name, number, spaced};
use crate::report::frame::Columns;
use crate::report::unit::Unit;
use crate::report::{Report, Screen};
use crate::words::{counted, shorten};
use midnight_sim::Score;
use midnight_sim::{Leak, Leaks, Lesson};
use midnight_sim::{Player, Table};

const MOST_LESSONS: usize = 6;

pub(crate) fn leaks(player: &Player, table: &Table, found: &Leaks) -> Report<'static> {
    let (rules, unit, goal, label) =
        (&table.rules, Unit::of_goal(table.goal), goal_name(table), name(player.label()));
    let lines = player.lines();
    let rule = |line: Option<usize>| lines.get(line? - 1);
    let frame = Columns::of(&found.leaks)
        .text("kept", |leak| leak.kept.to_string())
        .text("roll", |leak| leak.roll.to_string())
        .whole("target", |leak| leak.target.map(|target| number(rules, target)))
        .text("keep", |leak| leak.keep.to_string())
        .text("best", |leak| leak.best.to_string())
        .number("frequency", |leak| leak.frequency)
        .number("loss", |leak| leak.cost / leak.frequency)
        .number("cost", |leak| leak.cost)
        .whole("line", |leak| leak.line.map(|line| line as i64))
        .text("rule", |leak| rule(leak.line).map(|rule| shorten(rule, 200)))
        .flag("target_is_bust", |leak| leak.target == Some(Score::Bust))
        .named("leaks");

    let shortfall: f64 = found.leaks.iter().map(|leak| leak.cost).sum();
    let lessons = &found.lessons;
    let mut details = Screen::default();
    for (lesson, number) in lessons.iter().take(MOST_LESSONS).zip(1..) {
        let cost = format!(
            "{} ({:.0}% of the gap)",
            unit.say_gap(lesson.cost),
            100.0 * lesson.cost / shortfall
        );
        let blame = lesson
            .example
            .line
            .zip(rule(lesson.example.line))
            .map(|(line, rule)| format!("\nLine {line}: {}", shorten(rule, 140)));
        let example = example(&lesson.example, unit);
        let text = format!(
            "{}{}.\nCosts {cost}.{}\n{example}",
            lesson.habit,
            mostly(lesson),
            blame.unwrap_or_default()
        );
        details.item(&format!("{number}. "), &text);
    }
    if let Some(ceiling) = found
        .reference_in_play
        .clone()
        .ok()
        .filter(|figure| (figure - found.reference).abs() > 1e-9)
    {
        let [held, free] = unit.show_pair(found.reference, ceiling);
        details.paragraph(&format!(
            "Best play has {held} here, where replayed ties and the other seats' play stay as \
             they are against {label}. `tune` and `distill` give {free}, because there those \
             change with it."
        ));
    }
    let verdict = match lessons.first() {
        None => format!(
            "{label} has no leaks: its {goal}, {}, is that of best play.",
            unit.show(found.result)
        ),
        Some(worst) => {
            let decisions = counted(found.leaks.len() as u64, "decision");
            details.paragraph(&format!(
                "`--format csv` lists all {decisions} that fall short, costliest first."
            ));
            let ([result, best], habit) = (
                unit.show_pair(found.result, found.reference),
                worst.habit.to_string().to_lowercase(),
            );
            format!(
                "{label} has a {goal} of {result} where best play has {best}, above all because \
                 it {habit}."
            )
        }
    };
    let heading = format!("Where {label} loses {goal}, {table}.{}", house_rules(rules));
    Report::new(heading, details, verdict, frame)
}

fn mostly(lesson: &Lesson) -> String {
    match lesson.targets {
        None => String::new(),
        Some((worst, best)) if worst == best => format!(", mostly against {worst}"),
        Some((worst, best)) => format!(", mostly against {worst} to {best}"),
    }
}

fn example(leak: &Leak, unit: Unit) -> String {
    let holding = if leak.kept.is_empty() {
        String::new()
    } else {
        format!("holding {}, ", spaced(leak.kept))
    };
    let against = leak.target.map(|target| format!(" against {target}")).unwrap_or_default();
    let ([roll, keep, best], loss) = (
        [leak.roll, leak.keep, if leak.should_bank { leak.roll } else { leak.best }].map(spaced),
        unit.say_gap(leak.cost / leak.frequency),
    );
    format!(
        "For example, {holding}from {roll}{against} it keeps {keep}; keeping {best} is {loss} \
         better."
    )
}
