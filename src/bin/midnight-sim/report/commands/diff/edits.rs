//! What differs between two runs' commands, rules and strategies.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use midnight_sim::Source;
use similar::{ChangeTag, TextDiff};

use super::pairing::pair;
use crate::report::run_record::RunRecord;

/// After this, two long decision tables are told apart by more lines than they need be.
const PATIENCE: Duration = Duration::from_secs(2);

/// What a run's arguments are filed under, beside its flags.
const OPERANDS: &str = "arguments";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The command, its arguments and its flags.
    Flag,
    Rule,
    Strategy,
}

/// Something that one run has and the other lacks, or has otherwise.
#[derive(Debug, PartialEq)]
pub struct Edit {
    pub kind: Kind,
    pub name: String,
    /// Of a strategy, from 1, in the run that has it.
    pub line: Option<usize>,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Rule => "rule",
            Self::Strategy => "strategy",
        }
    }
}

pub fn between(first: &RunRecord, later: &RunRecord) -> Vec<Edit> {
    let mut edits = differences(Kind::Flag, &flags(first), &flags(later));
    edits.extend(differences(Kind::Rule, &rules(first), &rules(later)));
    let places = pair(&names(&first.strategies), &names(&later.strategies), true);
    for (after, place) in later.strategies.iter().zip(places) {
        let Some(before) = place.map(|place| &first.strategies[place]) else { continue };
        // Two different files are worth setting side by side only if one was made from the other.
        if before.name == after.name || are_akin(before, after) {
            edits.extend(changed_lines(before, after));
        }
    }
    edits
}

fn names(sources: &[Source]) -> Vec<&str> {
    sources.iter().map(|source| source.name.as_str()).collect()
}

/// Whether they have a line in common that is not blank.
fn are_akin(one: &Source, other: &Source) -> bool {
    let lines: BTreeSet<&str> = one.text.lines().filter(|line| !line.trim().is_empty()).collect();
    other.text.lines().any(|line| lines.contains(line))
}

type Values = BTreeMap<String, String>;

fn differences(kind: Kind, before: &Values, after: &Values) -> Vec<Edit> {
    let names: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let mut edits = Vec::new();
    for name in names.into_iter().rev() {
        let before = before.get(name).cloned();
        let after = after.get(name).cloned();
        if before != after {
            edits.push(Edit { kind, name: name.clone(), line: None, before, after });
        }
    }
    edits
}

/// Each flag with its values, which are `yes` for one that takes none.
pub fn flags(record: &RunRecord) -> Values {
    let mut given: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut current = OPERANDS;
    let mut has_only_operands = false;
    for word in record.arguments.iter().skip(1) {
        if has_only_operands || !word.starts_with("--") {
            given.entry(current).or_default().push(word);
        } else if word == "--" {
            has_only_operands = true;
            current = OPERANDS;
        } else if let Some((flag, value)) = word.split_once('=') {
            given.entry(flag).or_default().push(value);
        } else {
            current = word;
            given.entry(current).or_default();
        }
    }
    let mut values = Values::new();
    values.insert("command".to_owned(), record.command.clone());
    for (flag, words) in given {
        values.insert(
            flag.to_owned(),
            if words.is_empty() { "yes".to_owned() } else { words.join(" ") },
        );
    }
    values
}

fn rules(record: &RunRecord) -> Values {
    let mut values = Values::new();
    for (key, value) in record.rules.as_object().into_iter().flatten() {
        values.insert(key.clone(), value.as_str().map_or(value.to_string(), str::to_owned));
    }
    values
}

/// However their lines end.
fn changed_lines(before: &Source, after: &Source) -> Vec<Edit> {
    let old: Vec<&str> = before.text.lines().map(str::trim_end).collect();
    let new: Vec<&str> = after.text.lines().map(str::trim_end).collect();
    let mut edits = Vec::new();
    for change in TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new).iter_all_changes()
    {
        if change.tag() == ChangeTag::Equal || change.value().is_empty() {
            continue;
        }
        edits.push(Edit {
            kind: Kind::Strategy,
            name: after.name.clone(),
            line: change.old_index().or(change.new_index()).map(|index| index + 1),
            before: change.old_index().map(|index| old[index].to_owned()),
            after: change.new_index().map(|index| new[index].to_owned()),
        });
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_told_from_their_values_and_from_arguments() {
        let words = "round --exact --against a --against b --lead=-2 -- --odd.keep greedy";
        let record = RunRecord::new(words.split(' ').map(String::from).collect(), "");
        let found: Vec<String> =
            flags(&record).iter().map(|(name, value)| format!("{name}: {value}")).collect();
        let expected = [
            "--against: a b",
            "--exact: yes",
            "--lead: -2",
            "arguments: --odd.keep greedy",
            "command: round",
        ];
        assert_eq!(found, expected);
    }
}
