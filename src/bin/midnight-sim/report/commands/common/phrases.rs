//! Names, dice and numbers as a sentence wants them.

use midnight_sim::{Dice, Player};

use crate::report::labels::shorten_apart;
use crate::words::{counted, printable, shorten};

const LONGEST_NAME: usize = 40;

pub fn labels(players: &[Player]) -> Vec<String> {
    players.iter().map(|player| player.label().to_owned()).collect()
}

/// A label short enough for a sentence.
pub fn name(label: &str) -> String {
    shorten(&printable(label), LONGEST_NAME)
}

/// The same for labels that must be told apart.
pub fn names(labels: &[String]) -> Vec<String> {
    shorten_apart(labels, LONGEST_NAME)
}

/// A page's title: the strategies by name if they are few, and else how many they are.
pub fn matchup(players: &[Player]) -> String {
    if players.len() > 2 {
        return counted(players.len() as u64, "strategy");
    }
    shorten_apart(&labels(players), 24).join(" against ")
}

/// `1st`, `22nd`.
pub fn ordinal(number: usize) -> String {
    let is_teen = (11..=13).contains(&(number % 100));
    let ending = match number % 10 {
        1 if !is_teen => "st",
        2 if !is_teen => "nd",
        3 if !is_teen => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// `1 4 6`, or `nothing`.
pub fn spaced(dice: Dice) -> String {
    if dice.is_empty() {
        return "nothing".to_owned();
    }
    let faces: Vec<String> = dice.faces().map(|face| face.to_string()).collect();
    faces.join(" ")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return String::new() };
    first.to_uppercase().chain(letters).collect()
}
