//! The report of `leaks`.

mod blunders;
mod phases;

use midnight_sim::{Leak, LeakSample, Leaks, Lesson, Occasion, Player, Rules, Score, Table};

use super::common::game_words::{GoalWords, house_rules};
use super::common::lessons::{LessonWords, Subject, total_cost};
use super::common::phrases::{name, names};
use super::common::scores::score_number;
use crate::report::content::{Figures, Report};
use crate::report::frame::{Columns, Frame};
use crate::report::screen::Screen;
use crate::report::unit::Unit;
use crate::words::{counted, shorten};

/// What a strategy is held up against: best play, `planner` in its place, or another strategy.
struct Reference<'a> {
    name: &'a str,
    subject: Subject<'a>,
    /// What the strategy does beside it, over all.
    gap: String,
    /// What single decisions do beside it.
    decisions_do: &'static str,
    /// The commands that show its result with the whole table changed.
    other_commands_give: &'static str,
}

impl<'a> Reference<'a> {
    fn best_play(goal: GoalWords) -> Self {
        Self {
            name: "best play",
            subject: Subject::Strategy,
            gap: format!("loses {}", goal.result),
            decisions_do: "fall short",
            other_commands_give: "`tune` and `distill` give",
        }
    }

    fn strategy(name: &'a str, goal: GoalWords) -> Self {
        Self {
            name,
            subject: Subject::StrategyVersus(name),
            gap: format!("differs from {name} in {}", goal.result),
            decisions_do: "differ",
            other_commands_give: "`judge` gives",
        }
    }
}

pub(crate) fn leaks(
    player: &Player,
    versus: Option<&Player>,
    table: &Table,
    found: &Leaks,
) -> Report<'static> {
    let goal = GoalWords::at(table);
    let mut labels = vec![player.label().to_owned()];
    labels.extend(versus.map(|other| other.label().to_owned()));
    let names = names(&labels);
    let label = name(&names[0]);
    let reference = match names.get(1) {
        Some(other) => Reference::strategy(other, goal),
        // Its values are not known to be right, so a difference from it is not called a mistake.
        None if found.sample.is_some() => Reference::strategy("planner", goal),
        None => Reference::best_play(goal),
    };
    let heading = format!("Where {label} {}, {table}.{}", reference.gap, house_rules(&table.rules));

    let lines = player.lines();
    let words = LessonWords { unit: goal.unit, subject: reference.subject, lines: &lines };
    let mut details = Screen::default();
    if let Some(sample) = found.sample {
        details.paragraph(&how_leaks_were_sampled(sample.games));
    }
    words.tell(&found.lessons, &mut details);
    if !found.lessons.is_empty() && !found.phases.is_empty() {
        phases::tell(&found.phases, table, &mut details);
    }
    if let Ok(in_play) = found.reference_in_play
        && (in_play - found.reference).abs() > 1e-9
    {
        let [here, elsewhere] = goal.unit.show_pair(found.reference, in_play);
        details.paragraph(&format!(
            "Here {} has {here}, since replayed ties and the other seats' play stay as they are \
             against {label}. {} {elsewhere}, because there those change with it.",
            reference.name, reference.other_commands_give
        ));
    }
    if !found.lessons.is_empty() {
        details.paragraph(&format!(
            "`--format csv` lists all {} that {}, costliest first.",
            counted(found.leaks.len() as u64, "decision"),
            reference.decisions_do
        ));
    }
    let turns = if found.sample.is_some() { "sampled turns" } else { "turns" };
    blunders::tell(&found.blunders, &format!("{label}'s {turns}"), &mut details);

    let habit = main_lesson(&found.lessons).map(|lesson| uncapitalised(&words.habit(lesson)));
    let [result, other] = goal.unit.show_pair(found.result, found.reference);
    let verdict = match (found.sample, habit) {
        (Some(sample), habit) => sampled_verdict(&label, reference.name, sample, habit),
        (None, None) => format!(
            "{label} has no leaks: its {}, {result}, is that of {}.",
            goal.result, reference.name
        ),
        (None, Some(habit)) => format!(
            "{label} has a {} of {result} where {} has {other}, above all because it {habit}.",
            goal.result, reference.name
        ),
    };
    let frames = other_frames(found);
    Report::new(heading, details, verdict, frame(found, &table.rules, &words))
        .with_page(String::new(), move |_| Figures { frames: frames.clone(), ..Figures::default() })
}

fn other_frames(found: &Leaks) -> Vec<Frame> {
    let mut frames = Vec::new();
    if !found.phases.is_empty() {
        frames.push(phases::frame(&found.phases));
    }
    frames.push(blunders::frame(&found.blunders));
    frames
}

pub(crate) fn how_leaks_were_sampled(games: u64) -> String {
    format!(
        "Best play is solved only for two players, so keeps are valued by planner's chances of \
         winning, over the turns of {}.",
        counted(games, "sampled game")
    )
}

fn sampled_verdict(label: &str, other: &str, sample: LeakSample, habit: Option<String>) -> String {
    let Some(habit) = habit else {
        return format!("In these games, by planner's values, {label} keeps as well as {other}.");
    };
    let unit = Unit::Percent;
    let verb = if sample.cost.value < 0.0 { "gains" } else { "loses" };
    format!(
        "By planner's values {label} {verb} {} ±{} {} of win rate beside {other}, above all because \
         it {habit}.",
        unit.show_gap(sample.cost.value),
        unit.show_gap(sample.cost.margin()),
        unit.gap_noun()
    )
}

/// The one that costs most, or that gains most if the strategy is ahead over all.
fn main_lesson(costliest_first: &[Lesson]) -> Option<&Lesson> {
    let is_behind = total_cost(costliest_first) >= 0.0;
    if is_behind { costliest_first.first() } else { costliest_first.last() }
}

fn uncapitalised(habit: &str) -> String {
    let (initial, rest) = habit.split_at(1);
    initial.to_lowercase() + rest
}

fn frame(found: &Leaks, rules: &Rules, words: &LessonWords<'_>) -> Frame {
    let columns = Columns::of(&found.leaks)
        .text("kept", |leak| leak.kept.to_string())
        .text("roll", |leak| leak.roll.to_string())
        .whole("target", |leak| leak.target.map(|target| score_number(rules, target)))
        .text("keep", |leak| leak.keep.to_string())
        .text("best", |leak| leak.best.to_string())
        .number("frequency", |leak| leak.frequency)
        .number("loss", |leak| leak.cost / leak.frequency)
        .number("cost", |leak| leak.cost)
        .whole("line", |leak| leak.line.map(|line| line as i64))
        .text("rule", |leak| words.rule(leak).map(|rule| shorten(rule, 200)))
        .flag("target_is_bust", |leak| leak.target == Some(Score::Bust))
        .whole("after", |leak| leak.after as i64)
        .whole("roll_number", |leak| leak.roll_number.map(|number| number as i64))
        .whole("cap", |leak| leak.cap.map(|cap| cap as i64));
    if found.phases.is_empty() {
        return columns.named("leaks");
    }
    columns
        .text("phase", |leak| occasion(leak).map(|turn| turn.phase.to_string()))
        .text("footing", |leak| occasion(leak).map(|turn| turn.footing.to_string()))
        .text("totals", |leak| occasion(leak).map(totals_as_for_advice))
        .whole("turns_left", |leak| occasion(leak).map(|turn| turn.scoreboard.turns_left() as i64))
        .number("loss_there", |leak| occasion(leak).map(|turn| turn.loss))
        .named("leaks")
}

fn occasion(leak: &Leak) -> Option<&Occasion> {
    leak.occasion.as_ref()
}

/// The player's own, and then the others' in order of play.
fn totals_as_for_advice(occasion: &Occasion) -> String {
    let board = &occasion.scoreboard;
    let mut totals: Vec<String> = board.totals().iter().map(u32::to_string).collect();
    totals.rotate_left(board.seat());
    totals.join(",")
}
