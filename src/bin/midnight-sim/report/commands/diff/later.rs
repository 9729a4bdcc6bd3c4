//! A later run beside the first: its edits, its pairs, and whether it answers the same question.

use std::collections::BTreeSet;

use serde_json::Value;

use super::edits::{self, Edit, Kind};
use super::pairing;
use super::run::Run;

/// The settings in `run.json` that change what is being asked, each with the words for it. One that
/// an earlier release did not record cannot be told to differ.
const QUESTION: [(&str, &str); 9] = [
    ("for", "the goal"),
    ("aim", "the goal"),
    ("target", "the target"),
    ("ties", "the tie rule"),
    ("players", "the number of players"),
    ("sizes", "the number of players"),
    ("rotate", "the seats"),
    ("race", "the game"),
    ("match", "the game"),
];

pub struct Later<'a> {
    /// From 1, which is the first run.
    pub number: usize,
    pub run: &'a Run,
    pub edits: Vec<Edit>,
    /// For each of its subjects, the place of the one that it is set against.
    pub pairs: Vec<Option<usize>>,
    /// In what its question differs.
    pub other_question: Vec<&'static str>,
}

impl<'a> Later<'a> {
    pub fn new(first: &Run, run: &'a Run, number: usize) -> Self {
        let edits = edits::between(first, run);
        let pairs = pairing::subjects(first, run);
        let mut later = Self { number, run, edits, pairs, other_question: Vec::new() };
        for words in later.differences_of_question(first) {
            if !later.other_question.contains(&words) {
                later.other_question.push(words);
            }
        }
        later
    }

    fn differences_of_question(&self, first: &Run) -> Vec<&'static str> {
        let command = self.run.record.command.as_str();
        if first.record.command != command {
            return vec!["the command"];
        }
        let before = &first.record.settings;
        let after = &self.run.record.settings;
        let differs = |key: &str| before.get(key).zip(after.get(key)).is_some_and(|(a, b)| a != b);
        let mut differences = Vec::new();
        if self.edits.iter().any(|edit| edit.kind == Kind::Rule && edit.name != "ties") {
            differences.push("the rules");
        }
        for (key, words) in QUESTION {
            if differs(key) {
                differences.push(words);
            }
        }
        if before.contains_key("target") != after.contains_key("target") {
            differences.push("the target");
        }
        // More seats repeat the opponents, and move the last one.
        let has_other_sizes = differs("sizes");
        let has_other_opponents = if has_other_sizes {
            opponents(first) != opponents(self.run)
        } else {
            differs("against")
        };
        if has_other_opponents || self.has_edited_opponent() {
            differences.push("the opponents");
        }
        if differs("seat") && !has_other_sizes {
            differences.push("the seats");
        }
        if (command == "match" && differs("rounds")) || graded_game(first) != graded_game(self.run)
        {
            differences.push("the game");
        }
        if command == "tournament" && first.subjects.len() != self.run.subjects.len() {
            differences.push("the number of players");
        }
        let has_moved = self
            .pairs
            .iter()
            .enumerate()
            .any(|(place, pair)| pair.is_some_and(|earlier| earlier != place));
        let has_fixed_seats = after.get("rotate") == Some(&Value::Bool(false));
        if has_fixed_seats && has_moved && first.subjects.len() == self.pairs.len() {
            differences.push("the seats");
        }
        differences
    }

    fn has_edited_opponent(&self) -> bool {
        let opponents = edits::words_by_flag(&self.run.record).remove("--against");
        // A file's name may stand beside a label, parameters or others of a crowd.
        let mut names = Vec::new();
        for opponent in opponents.unwrap_or_default() {
            names.extend(opponent.split([':', '=', '+', '*']).map(str::trim));
        }
        self.edits.iter().any(|edit| {
            let outermost_file = edit.name.split(" > ").next().unwrap_or_default();
            edit.kind == Kind::Strategy && names.contains(&outermost_file)
        })
    }
}

fn opponents(run: &Run) -> BTreeSet<&str> {
    let labels = run.record.settings.get("against").and_then(Value::as_array);
    labels.into_iter().flatten().filter_map(Value::as_str).collect()
}

/// For a review: nothing in rounds, null in a race, and a match's rounds.
fn graded_game(run: &Run) -> Option<&Value> {
    run.record.settings.get("graded_games")?.get("match_rounds")
}
