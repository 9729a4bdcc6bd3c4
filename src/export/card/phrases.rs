//! The words for each action, flag, name and relation, under some rules.

use crate::game::{Face, Rules};
use crate::message::words::{counted, listed};
use crate::strategy::keep::syntax::{Action, Flag, Name, Relation};

const FACE_WORDS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

/// "a 1 and a 4".
pub(super) fn qualifiers(conjunction: &str, rules: &Rules) -> String {
    listed(rules.qualifiers().iter().map(|face| format!("a {face}")), conjunction)
}

pub(super) fn action(action: Action, rules: &Rules) -> String {
    let mut by_value = Face::ALL;
    by_value.sort_by_key(|&face| rules.value(face));
    let has_usual_order = by_value == Face::ALL;
    let upwards = listed(by_value, "then");
    let downwards = listed(by_value.iter().rev(), "then");

    let mut qualifiers: Vec<String> =
        rules.qualifiers().iter().map(|face| format!("a {face}")).collect();
    qualifiers.dedup();

    match action {
        Action::Qualifiers | Action::OneQualifier if qualifiers.is_empty() => {
            "Keep a qualifier (this game has none)".to_owned()
        }
        Action::Qualifiers => {
            format!("Keep each qualifier that you lack: {}", qualifiers.join(", then "))
        }
        Action::OneQualifier => {
            format!("Keep one qualifier that you lack: {}", qualifiers.join(", or else "))
        }
        Action::Every(face) => format!("Keep {face}s"),
        Action::One(face) => format!("Keep one {face}"),
        Action::Any if has_usual_order => "Keep dice from the highest down".to_owned(),
        Action::Any => format!("Keep dice in the order {downwards}"),
        Action::Highest if has_usual_order => "Keep the highest die".to_owned(),
        Action::Highest => format!("Keep one die, trying {downwards}"),
        Action::Lowest if has_usual_order => "Keep the lowest die".to_owned(),
        Action::Lowest => format!("Keep one die, trying {upwards}"),
        Action::All => "Keep everything and stop".to_owned(),
        Action::Stop => "Skip the rules below".to_owned(),
    }
}

pub(super) fn flag(flag: Flag, rules: &Rules) -> String {
    match flag {
        Flag::Qualified if rules.qualifiers().is_empty() => {
            "you have qualified, as always".to_owned()
        }
        Flag::Qualified => format!("you hold {}", qualifiers("and", rules)),
        Flag::BankWins => "you are not first, and stopping now beats the target".to_owned(),
        Flag::HasTarget => "somebody has rolled before you".to_owned(),
    }
}

pub(super) fn negated_flag(flag: Flag, rules: &Rules) -> String {
    match flag {
        Flag::Qualified if rules.qualifiers().is_empty() => {
            "you have not qualified, which cannot be".to_owned()
        }
        Flag::Qualified => format!("you still lack {}", qualifiers("or", rules)),
        Flag::BankWins => "you are first, or stopping now would not beat the target".to_owned(),
        Flag::HasTarget => "you roll first".to_owned(),
    }
}

/// The words for a flag in a race or a match, where a target does not come from rolling second.
pub(super) fn flag_in_contest(flag: Flag, holds: bool) -> Option<&'static str> {
    match flag {
        Flag::Qualified => None,
        Flag::BankWins if holds => Some("there is a target, and stopping now beats it"),
        Flag::BankWins => Some("there is no target, or stopping now would not beat it"),
        Flag::HasTarget if holds => Some("there is a target"),
        Flag::HasTarget => Some("there is no target"),
    }
}

/// One name against one number: "you have at most 2 dice showing".
pub(super) fn comparison(name: Name, relation: Relation, limit: i64, rules: &Rules) -> String {
    let bound = bound(relation);
    let plainly = format!("{} is {bound} {limit}", noun(name, rules));
    if name == Name::Lead {
        return lead(relation, limit).unwrap_or(plainly);
    }
    if limit < 0 {
        return plainly;
    }
    let is_none = limit == 0 && matches!(relation, Relation::AtMost | Relation::Equal);
    let count = |thing: &str| {
        if is_none {
            counted(0, thing).replacen('0', "no", 1)
        } else {
            format!("{bound} {}", counted(limit as u64, thing))
        }
    };
    match name {
        Name::Rolled => format!("you just rolled {}", count("die")),
        Name::Taken => format!("you have kept {} from this roll", count("die")),
        Name::Left => format!("you have {} showing", count("die")),
        Name::Missing => format!("you lack {}", count("qualifier")),
        Name::Spare => format!("you have {} spare", count("die")),
        Name::Score => format!("you hold {}", count("point")),
        Name::Bank => format!("stopping now would score {bound} {limit}"),
        Name::RollsLeft => format!("you have {} left after this one", count("roll")),
        Name::After if is_none => "you roll last".to_owned(),
        Name::After => format!("you have {} after you", count("player")),
        Name::Showing(face) => format!("you see {} showing", count(FACE_WORDS[face.index()])),
        Name::Kept(face) => format!("you hold {}", count(FACE_WORDS[face.index()])),
        Name::ToGo => format!("you have {} to go", count("point")),
        Name::RivalToGo => format!("the nearest rival has {} to go", count("point")),
        Name::TurnsLeft if is_none => "this is your last turn".to_owned(),
        Name::TurnsLeft => format!("you have {} left after this one", count("turn")),
        Name::Die | Name::Target | Name::Need | Name::RollNumber | Name::Lead => plainly,
    }
}

/// A limit on the lead as a player would say it, with no negative numbers.
fn lead(relation: Relation, limit: i64) -> Option<String> {
    let points = counted(limit.unsigned_abs(), "point");
    Some(match (relation, limit) {
        (Relation::AtLeast, 0) => "you are not behind".to_owned(),
        (Relation::AtLeast, 1..) => format!("you are at least {points} ahead"),
        (Relation::AtLeast, ..0) => format!("you are not more than {points} behind"),
        (Relation::AtMost, 0) => "you are not ahead".to_owned(),
        (Relation::AtMost, 1..) => format!("you are not more than {points} ahead"),
        (Relation::AtMost, ..0) => format!("you are at least {points} behind"),
        _ => return None,
    })
}

pub(super) fn noun(name: Name, rules: &Rules) -> String {
    let noun = match name {
        Name::Rolled => "the number of dice just rolled",
        Name::Taken => "the number of dice kept from this roll",
        Name::Left => "the number of dice showing",
        Name::Missing => "the number of qualifiers lacking",
        Name::Spare => "the number of spare dice",
        Name::Score => "your score so far",
        Name::Bank => "your score for stopping now",
        Name::Die => "the die's face",
        Name::Target => "the target",
        Name::Need if rules.low_wins() => "your room",
        Name::Need => "your need",
        Name::After => "the number of players after you",
        Name::RollNumber => "the roll's number",
        Name::RollsLeft => "the number of rolls left",
        Name::ToGo => "your distance to go",
        Name::RivalToGo => "the nearest rival's distance to go",
        Name::Lead => "your lead",
        Name::TurnsLeft => "the number of turns left",
        Name::Showing(face) => &format!("the number of {face}s showing"),
        Name::Kept(face) => &format!("the number of {face}s held"),
    };
    noun.to_owned()
}

pub(super) fn bound(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "less than",
        Relation::AtMost => "at most",
        Relation::Equal => "exactly",
        Relation::Unequal => "anything but",
        Relation::AtLeast => "at least",
        Relation::Greater => "more than",
    }
}
