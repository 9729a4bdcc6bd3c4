//! What differs between two runs' commands, rules and strategies.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use midnight_sim::Source;
use similar::{ChangeTag, TextDiff};

use super::pairing::pair;
use super::run::Run;
use crate::report::run_record::RunRecord;
use crate::words::counted;

/// After this, two long decision tables are told apart by more lines than they need be.
const PATIENCE: Duration = Duration::from_secs(2);

/// What a run's arguments are filed under, beside its flags.
const OPERANDS: &str = "arguments";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The command, its arguments and its flags.
    Flag,
    Rule,
    /// One that a review read.
    Log,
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
            Self::Log => "log",
            Self::Strategy => "strategy",
        }
    }
}

pub fn between(first: &Run, later: &Run) -> Vec<Edit> {
    let before = &first.record;
    let after = &later.record;
    let mut edits = differences(Kind::Flag, &flags(before), &flags(after));
    edits.extend(differences(Kind::Rule, &rules(before), &rules(after)));
    edits.extend(differences(Kind::Log, &logs(before), &logs(after)));
    edits.extend(changed_files(&before.strategies, &after.strategies));
    edits.extend(changed_files(&first.found, &later.found));
    edits
}

fn changed_files(first: &[Source], later: &[Source]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (after, place) in later.iter().zip(pair(&names(first), &names(later), true)) {
        let Some(before) = place.map(|place| &first[place]) else { continue };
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

/// Whether they have at least half of their lines in common, leaving out blanks and comments.
fn are_akin(one: &Source, other: &Source) -> bool {
    fn lines(source: &Source) -> BTreeSet<&str> {
        source
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .collect()
    }
    let own = lines(one);
    let others = lines(other);
    2 * own.intersection(&others).count() >= own.len().max(others.len()).max(1)
}

type Values = BTreeMap<String, String>;

fn differences(kind: Kind, before: &Values, after: &Values) -> Vec<Edit> {
    let names: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let mut edits = Vec::new();
    // Backwards, so that the command and its arguments come before the flags.
    for name in names.into_iter().rev() {
        let before = before.get(name).cloned();
        let after = after.get(name).cloned();
        if before != after {
            edits.push(Edit { kind, name: name.clone(), line: None, before, after });
        }
    }
    edits
}

/// Each flag with the words that were given for it.
pub fn words_by_flag(record: &RunRecord) -> BTreeMap<&str, Vec<&str>> {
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
    given
}

/// Each flag with its values, which are `yes` for one that takes none.
fn flags(record: &RunRecord) -> Values {
    let mut values = Values::new();
    values.insert("command".to_owned(), record.command.clone());
    for (flag, words) in words_by_flag(record) {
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

fn logs(record: &RunRecord) -> Values {
    let mut values = Values::new();
    for log in record.settings.get("logs").and_then(|logs| logs.as_array()).into_iter().flatten() {
        let turns = counted(log["turns"].as_u64().unwrap_or(0), "turn");
        // The sheets of a workbook share its name.
        let known = values.entry(log["name"].as_str().unwrap_or_default().to_owned()).or_default();
        if !known.is_empty() {
            known.push_str(", ");
        }
        known.push_str(&format!("{turns} (checksum {})", log["checksum"]));
    }
    values
}

/// However their lines end, and leaving out blank ones.
fn changed_lines(before: &Source, after: &Source) -> Vec<Edit> {
    let old: Vec<&str> = before.text.lines().map(str::trim_end).collect();
    let new: Vec<&str> = after.text.lines().map(str::trim_end).collect();
    let name = if before.name == after.name {
        after.name.clone()
    } else {
        format!("{} → {}", before.name, after.name)
    };
    let mut edits = Vec::new();
    for change in TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new).iter_all_changes()
    {
        if change.tag() == ChangeTag::Equal || change.value().is_empty() {
            continue;
        }
        edits.push(Edit {
            kind: Kind::Strategy,
            name: name.clone(),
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
