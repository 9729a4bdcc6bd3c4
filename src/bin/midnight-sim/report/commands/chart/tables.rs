//! The tables of `chart`: a row for each turn and each kind of roll that comes up in it.

use midnight_sim::{ChartedTurn, Rules, Score};

use super::call::{Call, Scoring, When};
use super::part::{Part, Row};
use super::scene::Faces;
use super::section::Section;
use super::tally::Likeliest;
use crate::report::chart::Difference;
use crate::report::commands::common::scores::score_number;
use crate::report::frame::{Columns, Frame};

struct Entry<'a> {
    turn: &'a ChartedTurn,
    row: Row,
    own: Choice,
    /// Blank unless there is another strategy, and it meets such rolls.
    other: Choice,
    frequency: f64,
    differs: bool,
    share_apart: f64,
}

/// A cell's call as its columns have it. Those of the other parts are blank.
#[derive(Default)]
struct Choice {
    qualifiers: Option<i64>,
    sixes: Option<i64>,
    fives: Option<i64>,
    others: Option<i64>,
    settle: Option<&'static str>,
    bound: Option<i64>,
    share: Option<f64>,
}

pub(in crate::report) fn frame(rules: &Rules, turns: &[ChartedTurn], section: &Section) -> Frame {
    let mut entries = Vec::new();
    for (&(turn, place), own) in &section.cells[0] {
        let row = section.rows[place];
        let other = section.cells.get(1).and_then(|cells| cells.get(&(turn, place)));
        entries.push(Entry {
            turn: &turns[turn],
            row,
            own: Choice::of(rules, own, row),
            other: other.map(|cell| Choice::of(rules, cell, row)).unwrap_or_default(),
            frequency: own.frequency,
            differs: section.difference(turn, place) == Some(Difference::InTheChoice),
            share_apart: (section.frequency_apart(turn, place) / own.frequency).min(1.0),
        });
    }

    let mut columns = Columns::of(&entries)
        .whole("target", |entry| entry.turn.target.map(|target| score_number(rules, target)));
    columns = row_columns(columns, section.part);
    columns = choice_columns(columns, section.part, "", |entry| &entry.own)
        .number("frequency", |entry| entry.frequency)
        .flag("target_is_bust", |entry| entry.turn.target == Some(Score::Bust))
        .whole("to_go", |entry| entry.turn.to_go.map(i64::from))
        .whole("lead", |entry| entry.turn.lead.map(i64::from));
    if section.cells.len() > 1 {
        columns = choice_columns(columns, section.part, "versus_", |entry| &entry.other)
            .flag("differs", |entry| entry.differs)
            .number("share_apart", |entry| entry.share_apart);
    }
    columns.named(match section.part {
        Part::FirstRoll => "first_roll",
        Part::Settling => "settling",
        Part::LaterRolls => "later_rolls",
    })
}

fn row_columns<'a, 't>(columns: Columns<'a, Entry<'t>>, part: Part) -> Columns<'a, Entry<'t>> {
    let shows = |entry: &Entry<'_>| entry.row.group.shows as i64;
    let count = |entry: &Entry<'_>| entry.row.count as i64;
    match part {
        Part::FirstRoll => columns.whole("qualifiers", shows).whole("sixes", count),
        Part::Settling => columns.whole("dice", count),
        Part::LaterRolls => columns
            .whole("missing", |entry| entry.row.group.lacks as i64)
            .whole("qualifiers", shows)
            .whole("dice", count),
    }
}

fn choice_columns<'a, 't>(
    columns: Columns<'a, Entry<'t>>,
    part: Part,
    prefix: &str,
    choice: for<'e> fn(&'e Entry<'t>) -> &'e Choice,
) -> Columns<'a, Entry<'t>> {
    let name = |name: &str| format!("{prefix}{name}");
    let columns = match part {
        Part::FirstRoll => columns
            .whole(&name("keep_qualifiers"), |entry| choice(entry).qualifiers)
            .whole(&name("keep_sixes"), |entry| choice(entry).sixes)
            .whole(&name("keep_others"), |entry| choice(entry).others),
        Part::Settling => columns
            .text(&name("settle"), |entry| choice(entry).settle.map(String::from))
            .whole(&name("bound"), |entry| choice(entry).bound),
        Part::LaterRolls => columns
            .whole(&name("keep_qualifiers"), |entry| choice(entry).qualifiers)
            .whole(&name("most_sixes"), |entry| choice(entry).sixes)
            .whole(&name("most_fives"), |entry| choice(entry).fives),
    };
    columns.number(&name("share"), |entry| choice(entry).share)
}

impl Choice {
    fn of(rules: &Rules, cell: &Likeliest, row: Row) -> Self {
        let mut choice = Self { share: Some(cell.share), ..Self::default() };
        match cell.call {
            Call::Exactly { qualifiers, sixes, others } => {
                choice.qualifiers = Some(qualifiers as i64);
                choice.sixes = Some(sixes as i64);
                choice.others = Some(others as i64);
            }
            Call::UpTo { qualifiers, scoring } => {
                let all_dice = row.count as i64;
                choice.qualifiers = Some(qualifiers as i64);
                choice.sixes =
                    Some(if let Scoring::Sixes(most) = scoring { most as i64 } else { all_dice });
                choice.fives =
                    Some(if scoring == Scoring::AllSixesAndFives { all_dice } else { 0 });
            }
            Call::Settle(when) => {
                choice.settle = Some(settle_word(when));
                choice.bound = bound(rules, when).map(i64::from);
            }
        }
        choice
    }
}

fn settle_word(when: When) -> &'static str {
    match when {
        When::Always => "always",
        When::Never => "never",
        When::BeatsTarget => "beat",
        When::TiesTarget => "tie",
        When::Scores(_) => "score",
        When::DiceOfGrade(_) => "dice",
    }
}

fn bound(rules: &Rules, when: When) -> Option<u8> {
    match when {
        When::Scores(points) => Some(points),
        When::DiceOfGrade(grade) => Some(Faces::of(rules).of_grade(grade)[0].pips()),
        _ => None,
    }
}
