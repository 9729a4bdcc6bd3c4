//! What the signs of a chart mean, as far as it uses them.

use midnight_sim::{ChartedTurn, Face, Rules};

use super::call::{Call, Scoring, When};
use super::signs::{ANY_QUALIFIER, BEST_DIE, OTHER_DIE, Signs};
use crate::report::chart::{Die, Difference, KeepCell, KeepGrid, Phrase};
use crate::report::commands::common::scores::or_better;
use crate::words::listed;

/// A sample cell, and its meaning.
type Entry = (KeepCell, String);

fn sample(die: Die) -> KeepCell {
    KeepCell { keep: Phrase::default().dice(die, 1), ..KeepCell::default() }
}

/// For the dice that stand for any of several faces. `turns` are those that `grids` are of.
pub(in crate::report) fn of_dice(
    signs: &Signs<'_>,
    grids: &[KeepGrid],
    turns: &[ChartedTurn],
) -> Vec<Entry> {
    let mut key = vec![
        (ANY_QUALIFIER, qualifier_words(signs.rules, turns)),
        (OTHER_DIE, "some other die".to_owned()),
        (BEST_DIE, "your best die, or the best of the rest".to_owned()),
    ];
    for grade in [0, 1] {
        let faces = signs.faces.of_grade(grade);
        if faces.len() > 1 {
            key.push((signs.of_grade(grade), format!("a {}", listed(faces, "or"))));
        }
    }
    key.retain(|&(die, _)| grids.iter().any(|grid| grid.has(die)));
    key.into_iter().map(|(die, meaning)| (sample(die), meaning)).collect()
}

fn qualifier_words(rules: &Rules, turns: &[ChartedTurn]) -> String {
    if rules.in_order() {
        return format!(
            "the next that you lack of {}, in that order",
            listed(rules.qualifiers(), "and")
        );
    }
    let mut faces = Face::ALL.to_vec();
    faces.retain(|face| rules.qualifiers().contains(face));
    let words = format!("a {} that you still lack", listed(&faces, "or"));

    // How often each face is kept while another qualifier is left.
    let mut frequencies = vec![0.0; faces.len()];
    for made in turns.iter().flat_map(|turn| &turn.keeps) {
        let missing = rules.missing(made.kept);
        let is_kept = |face| missing.count(face) > 0 && made.keep.count(face) > 0;
        let is_left = |face| missing.count(face) > 0 && made.roll.count(face) > 0 && !is_kept(face);
        if !made.any_is_as_good && faces.iter().copied().any(is_left) {
            for (&face, frequency) in faces.iter().zip(&mut frequencies) {
                *frequency += f64::from(is_kept(face)) * made.frequency;
            }
        }
    }
    let total: f64 = frequencies.iter().sum();
    match faces.iter().zip(frequencies).find(|&(_, frequency)| frequency > total * 2.0 / 3.0) {
        Some((face, frequency)) if frequency == total => {
            format!("{words}; given a choice, the {face}")
        }
        Some((face, _)) => format!("{words}; given a choice, mostly the {face}"),
        None => words,
    }
}

/// One example of each kind of call that does not explain itself.
pub(in crate::report) fn of_calls(signs: &Signs<'_>, calls: &[Call]) -> Vec<Entry> {
    let mut explained = Vec::new();
    let mut key = Vec::new();
    for &call in calls {
        let call = match call {
            Call::UpTo { scoring, .. } => Call::UpTo { qualifiers: 0, scoring },
            other => other,
        };
        if let Some((kind, meaning)) = meaning(signs, call)
            && !explained.contains(&kind)
        {
            explained.push(kind);
            key.push((signs.cell(call), meaning));
        }
    }
    key
}

/// After a word for its kind.
fn meaning(signs: &Signs<'_>, call: Call) -> Option<(&'static str, String)> {
    let face = |grade| signs.faces.of_grade(grade).last().map(Face::to_string);
    Some(match call {
        Call::UpTo { scoring: Scoring::AllSixes, .. } => ("sixes", format!("every {}", face(0)?)),
        Call::UpTo { scoring: Scoring::AllSixesAndFives, .. } => {
            ("fives", format!("every {} and every {}", face(0)?, face(1)?))
        }
        Call::Settle(When::DiceOfGrade(grade @ 1..)) => {
            let faces = listed(signs.faces.up_to_grade(grade), "or");
            ("dice", format!("if each new scoring die is a {faces}"))
        }
        Call::Settle(When::Scores(points)) => {
            ("score", format!("if that scores {points} {}", or_better(signs.rules)))
        }
        Call::Settle(When::BeatsTarget) if signs.is_race => {
            ("beat", "if that reaches the goal".to_owned())
        }
        Call::Settle(When::BeatsTarget) => ("beat", "if that beats the score to beat".to_owned()),
        Call::Settle(When::TiesTarget) if signs.is_race => {
            ("tie", "if that leaves at most 1 to go".to_owned())
        }
        Call::Settle(When::TiesTarget) => {
            ("tie", "if that ties or beats the score to beat".to_owned())
        }
        _ => return None,
    })
}

/// For the strip, and for the marks of where an `other` strategy differs.
pub(in crate::report) fn of_marks(other: Option<&str>) -> Vec<Entry> {
    let plain = KeepCell { shade: 1, ..KeepCell::default() };
    let mixed = KeepCell { otherwise: 0.25, ..plain.clone() };
    let mut key = vec![(mixed, "this share of a cell's rolls is played otherwise".to_owned())];
    if let Some(other) = other {
        let marked = |difference| KeepCell { difference, ..plain.clone() };
        key.push((marked(Difference::InTheChoice), format!("{other} has another choice here")));
        key.push((
            marked(Difference::InSomeRolls),
            format!("{other} differs only from some rolls"),
        ));
    }
    key
}

/// The same in sentences, for a first roll in text.
pub(in crate::report) fn in_text(grid: &KeepGrid, other: Option<&str>) -> String {
    let mut signs = Vec::new();
    for (die, words) in [
        (ANY_QUALIFIER, "Q is a qualifier"),
        (OTHER_DIE, "? is some other die"),
        (BEST_DIE, "▲ is the best of the rest"),
    ] {
        if grid.has(die) {
            signs.push(words);
        }
    }
    signs.push("* marks a cell whose rolls are not all played so");
    let mut text = listed(signs, "and") + ".";
    if let Some(other) = other {
        text += &format!(
            " In [ ] {other} has another choice, and in ( ) it differs only from some rolls."
        );
    }
    text
}
