//! A keep file: its text, its rules and the values of its parameters.

use std::sync::Arc;

use super::param::Param;
use super::syntax::{Action, Condition, Name, Rule};
use super::{long, marks, parser, signature};
use crate::game::{Rules, Sight, Situation};
use crate::message::{Error, Result};
use crate::strategy::classes::Partition;
use crate::text::{SizeLimit, Text, tidy};

pub(crate) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "keep file", megabytes: 1 };
/// How the last line of a tuned file begins.
pub(crate) const TUNED: &str = "# Tuned by midnight-sim ";
/// The most steps that compiling may take: some seconds' work.
const MOST_EFFORT: u64 = 10_000_000_000;
/// The most classes that a file may cut the totals into: every pair of a race to 300 fits.
const MOST_CLASSES_OF_TOTALS: usize = 100_000;

/// A parsed keep file, with a value for each of its parameters.
#[derive(Clone, Debug)]
pub(crate) struct KeepFile {
    text: Arc<Text>,
    rules: Arc<[Rule]>,
    params: Vec<Param>,
}

impl KeepFile {
    /// `file` names the text in errors.
    pub fn parse(file: &str, text: Text) -> Result<Self> {
        let tidied = tidy(text.as_str());
        let parsed = parser::parse(&tidied).map_err(|error| error.locate(file, &tidied))?;
        Ok(Self { text: Arc::new(text), rules: parsed.rules.into(), params: parsed.params })
    }

    /// A file of rules that were built rather than read, so it has no text.
    pub fn from_rules(rules: Vec<Rule>) -> Self {
        Self { text: Arc::new(Text::from("")), rules: rules.into(), params: Vec::new() }
    }

    /// `keep qualifiers` and `otherwise keep highest`, which is legal everywhere.
    pub fn plain() -> Self {
        Self::from_rules(vec![
            Rule { otherwise: false, action: Action::Qualifiers, condition: None, line: 1 },
            Rule { otherwise: true, action: Action::Highest, condition: None, line: 1 },
        ])
    }

    pub fn plays_like(&self, other: &Self) -> bool {
        self.params == other.params
            && (Arc::ptr_eq(&self.rules, &other.rules) || self.rules == other.rules)
    }

    pub fn params(&self) -> &[Param] {
        &self.params
    }

    pub fn params_mut(&mut self) -> &mut [Param] {
        &mut self.params
    }

    pub(super) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.rules.iter().filter_map(|rule| rule.condition.as_ref())
    }

    pub fn uses(&self, wanted: fn(Name) -> bool) -> bool {
        self.conditions().any(|condition| condition.uses(wanted))
    }

    /// Which of the totals it reads, at any values of its parameters.
    pub fn sight(&self) -> Sight {
        Sight {
            to_go: self.uses(|name| name == Name::ToGo),
            rival_to_go: self.uses(|name| name == Name::RivalToGo),
            lead: self.uses(|name| name == Name::Lead),
            turns_left: self.uses(|name| name == Name::TurnsLeft),
        }
    }

    /// The rules that can ever apply under `rules`, each with its condition
    /// [settled](Condition::settled).
    pub fn settled(&self, rules: &Rules) -> Vec<Rule> {
        let mut settled = Vec::new();
        for rule in self.rules() {
            let condition = match &rule.condition {
                Some(condition) => condition.settled(&self.params, rules),
                None => Condition::ALWAYS,
            };
            if condition == Condition::ALWAYS {
                settled.push(Rule { condition: None, ..*rule });
            } else if condition != Condition::NEVER {
                settled.push(Rule { condition: Some(condition), ..*rule });
            }
        }
        settled
    }

    /// Splits situations wherever the rules could notice a difference.
    pub fn tell_apart(&self, rules: &Rules, partition: &mut Partition<'_>) {
        marks::tell_apart(self.conditions(), &self.params, rules, partition);
    }

    /// Two settings of one file play alike in a situation if their signatures there are equal.
    pub fn signature(&self, rules: &Rules, situation: Situation) -> Vec<i64> {
        signature::of(self.conditions(), &self.params, rules, situation)
    }

    /// Refuses at once to compile for so many classes of situation that it would seem to hang.
    pub fn check_effort(&self, label: &str, rules: &Rules, classes: usize) -> Result<()> {
        if classes > MOST_CLASSES_OF_TOTALS && self.uses(Name::is_of_totals) {
            return Err(Error::too_costly(
                format!("{label} tells more than the limit of 100,000 sets of totals apart"),
                "play a shorter game, or compare the totals with numbers and not with the dice",
            ));
        }
        let long_conditions: u64 =
            self.conditions().map(|condition| long::effort(condition, rules)).sum();
        // Every rule is run again for each way that the draws before it can fall.
        let ways = 1 << self.conditions().flat_map(Condition::chances).count();
        let reruns = (ways - 1) * self.rules.len() as u64 * long::MOST_VIEWS / 16;
        if (long_conditions + reruns).saturating_mul(classes as u64) <= MOST_EFFORT {
            return Ok(());
        }
        Err(Error::too_costly(
            format!("the conditions of {label} are past the limit of 10^10 steps at this table"),
            "use fewer seats, shorter conditions, fewer different names in each, or less `chance`",
        ))
    }

    /// Each line as the user wrote it, without its comment.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for line in tidy(self.text.as_str()).lines() {
            let code = line.split('#').next().unwrap_or_default();
            let words: Vec<&str> = code.split_whitespace().collect();
            lines.push(words.join(" "));
        }
        lines
    }

    /// The file as it was written, with only the parameters' values changed.
    pub fn to_text(&self) -> String {
        let original = self.text.as_str();
        let offsets = Offsets::new(original);
        let mut text = original.to_owned();
        // From the last, so that a change of length moves nothing that is still to be replaced.
        for param in self.params.iter().rev() {
            let start = offsets.in_original(param.span.start);
            let end = offsets.in_original(param.span.end);
            text.replace_range(start..end, &param.value.to_string());
        }
        text
    }

    /// [`Self::to_text`], saved as the file was, with a last line that says what it was tuned for.
    pub fn to_bytes(&self, tuned_for: &str) -> Vec<u8> {
        let text = self.to_text();
        let end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        let mut lines: Vec<&str> =
            text.split(end).filter(|line| !line.starts_with(TUNED)).collect();
        while lines.last() == Some(&"") {
            lines.pop();
        }
        self.text.encode(&format!("{}{end}{end}{TUNED}{tuned_for}{end}", lines.join(end)))
    }
}

/// Where each character of a tidied text begins, there and in the original.
struct Offsets {
    tidied: Vec<usize>,
    /// With one more, for the end of the text.
    original: Vec<usize>,
}

impl Offsets {
    fn new(text: &str) -> Self {
        let tidied = tidy(text).char_indices().map(|(at, _)| at).collect();
        let mut original = Vec::new();
        for (at, letter) in text.char_indices() {
            // Tidying makes one character of each `\r\n`, and otherwise goes one for one.
            let ends_pair = letter == '\n' && text[..at].ends_with('\r');
            if !ends_pair {
                original.push(at);
            }
        }
        original.push(text.len());
        Self { tidied, original }
    }

    fn in_original(&self, tidied: usize) -> usize {
        self.original[self.tidied.partition_point(|&at| at < tidied)]
    }
}
