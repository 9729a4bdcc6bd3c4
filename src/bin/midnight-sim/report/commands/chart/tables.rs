//! The tables of `chart`: a row for each turn and each kind of roll that comes up in it.

use midnight_sim::{ChartedTurn, Rules, Score};

use super::call::{Call, Scoring, When};
use super::part::{Part, Row};
use super::scene::Faces;
use super::section::Section;
use super::tally::Likeliest;
use crate::report::commands::common::scores::score_number;
use crate::report::frame::{Columns, Frame};

struct Entry<'a> {
    turn: &'a ChartedTurn,
    row: Row,
    /// The strategy's own, and then the other's if that meets such rolls.
    cells: [Option<Likeliest>; 2],
    differs: bool,
}

pub(in crate::report) fn frame(rules: &Rules, turns: &[ChartedTurn], section: &Section) -> Frame {
    let mut entries = Vec::new();
    for (&(turn, row), &own) in &section.cells[0] {
        let other = section.cells.get(1).and_then(|cells| cells.get(&(turn, row)));
        entries.push(Entry {
            turn: &turns[turn],
            row: section.rows[row],
            cells: [Some(own), other.copied()],
            differs: section.differs(turn, row) == Some(true),
        });
    }

    let mut columns = Columns::of(&entries)
        .whole("target", |entry| entry.turn.target.map(|target| score_number(rules, target)));
    columns = row_columns(columns, section.part);
    columns = call_columns(columns, rules, section.part, 0)
        .number("frequency", |entry| Some(entry.cells[0]?.frequency))
        .flag("target_is_bust", |entry| entry.turn.target == Some(Score::Bust))
        .whole("to_go", |entry| entry.turn.to_go.map(i64::from))
        .whole("lead", |entry| entry.turn.lead.map(i64::from));
    if section.cells.len() > 1 {
        columns =
            call_columns(columns, rules, section.part, 1).flag("differs", |entry| entry.differs);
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

/// Those of the first `strategy` or of the second.
fn call_columns<'a, 't>(
    mut columns: Columns<'a, Entry<'t>>,
    rules: &Rules,
    part: Part,
    strategy: usize,
) -> Columns<'a, Entry<'t>> {
    let name = |name: &str| if strategy == 0 { name.to_owned() } else { format!("versus_{name}") };
    let number_names: &[&str] = match part {
        Part::FirstRoll => &["keep_qualifiers", "keep_sixes", "keep_others"],
        Part::LaterRolls => &["keep_qualifiers", "most_sixes", "most_fives"],
        Part::Settling => &["bound"],
    };
    if part == Part::Settling {
        columns = columns.text(&name("settle"), |entry| settle_word(entry.cells[strategy]?.call));
    }
    for (place, number_name) in number_names.iter().enumerate() {
        columns = columns.whole(&name(number_name), |entry| {
            let numbers = numbers(rules, entry.cells[strategy]?.call, entry.row);
            numbers.get(place).map(|&number| number as i64)
        });
    }
    columns.number(&name("share"), |entry| Some(entry.cells[strategy]?.share))
}

fn settle_word(call: Call) -> Option<String> {
    let Call::Settle(when) = call else { return None };
    let word = match when {
        When::Always => "always",
        When::Never => "never",
        When::BeatsTarget => "beat",
        When::TiesTarget => "tie",
        When::Scores(_) => "score",
        When::DiceOfGrade(_) => "dice",
    };
    Some(word.to_owned())
}

/// A call's numbers, in the order of its columns. With no limit, the most is all the dice.
fn numbers(rules: &Rules, call: Call, row: Row) -> Vec<usize> {
    match call {
        Call::Exactly { qualifiers, sixes, others } => vec![qualifiers, sixes, others],
        Call::UpTo { qualifiers, scoring } => match scoring {
            Scoring::Sixes(most) => vec![qualifiers, most, 0],
            Scoring::AllSixes => vec![qualifiers, row.count, 0],
            Scoring::AllSixesAndFives => vec![qualifiers, row.count, row.count],
        },
        Call::Settle(When::Scores(points)) => vec![points.into()],
        Call::Settle(When::DiceOfGrade(grade)) => {
            vec![Faces::of(rules).of_grade(grade)[0].pips().into()]
        }
        Call::Settle(_) => Vec::new(),
    }
}
