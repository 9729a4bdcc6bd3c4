//! The keep language: strategies as a short list of rules.

pub(crate) mod clause;
mod condition;
mod expression;
mod interpreter;
mod long;
mod marks;
mod names;
mod parser;
mod settle;
mod signature;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub(crate) use interpreter::Interpreter;
use syntax::{Action, Condition, Name, Rule};

use super::classes::Partition;

use crate::game::Rules;
use crate::message::typos::near_miss;
use crate::message::words::{listed, quoted};
use crate::message::{Error, Result};
use crate::text::{SizeLimit, Text, tidy};

pub(crate) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "keep file", megabytes: 1 };
pub(crate) const MOST_RULES: usize = 500;
pub(crate) const TUNED: &str = "# Tuned by midnight-sim ";

/// A whole number in a strategy, which a user may set and a [`Tuning`](crate::Tuning) may search.
///
/// ```
/// let house = midnight_sim::Player::built_in("house")?.with_param("fives", 4)?;
/// let fives = &house.params()[1];
/// assert_eq!((fives.name.as_str(), fives.value, fives.range.clone()), ("fives", 4, 0..=4));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// Its name, as it was declared.
    pub name: String,
    /// Its value now.
    pub value: i64,
    /// The values that it may have.
    pub range: RangeInclusive<i64>,
    /// Where the value stands in the tidied text.
    span: Range<usize>,
}

impl Param {
    /// A parameter that stands in no text.
    pub(crate) fn new(name: &str, value: i64, range: RangeInclusive<i64>) -> Self {
        Self { name: name.to_owned(), value, range, span: 0..0 }
    }

    /// The place of the one of `params` with this name.
    pub(crate) fn find(params: &[Self], name: &str) -> Result<usize> {
        let names: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
        names.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let fix = near_miss(name, names.iter().copied()).unwrap_or_else(|| match names[..] {
                [] => "it has no parameters; declare one with `param NAME = 2 in 0..5`".to_owned(),
                _ => format!("its parameters are {}", listed(&names, "and")),
            });
            Error::input(format!("the strategy has no parameter {}", quoted(name)), fix)
        })
    }

    /// Gives the one of `params` with this name a value in its range.
    pub(crate) fn set(params: &mut [Self], name: &str, value: i64) -> Result<()> {
        let param = &mut params[Self::find(params, name)?];
        if !param.range.contains(&value) {
            let (least, most) = (param.range.start(), param.range.end());
            let problem = format!("{} = {value} is outside its range {least}..{most}", param.name);
            let fix = if param.span.is_empty() { "" } else { ", or widen it in the file" };
            return Err(Error::input(problem, format!("choose a value in the range{fix}")));
        }
        param.value = value;
        Ok(())
    }
}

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
        let (params, rules) =
            parser::parse(&tidied).map_err(|error| error.locate(file, &tidied))?;
        Ok(Self { text: Arc::new(text), rules: rules.into(), params })
    }

    /// A file of rules that were built rather than read, so it has no text.
    pub fn from_rules(rules: Vec<Rule>) -> Self {
        Self { text: Arc::new(Text::from("")), rules: rules.into(), params: Vec::new() }
    }

    /// `keep qualifiers` and `otherwise keep highest`, which is legal everywhere.
    pub fn plain() -> Self {
        let rule = |otherwise, action| Rule { otherwise, action, condition: None, line: 1 };
        Self::from_rules(vec![rule(false, Action::Qualifiers), rule(true, Action::Highest)])
    }

    pub fn plays_like(&self, other: &Self) -> bool {
        self.params == other.params
            && (Arc::ptr_eq(&self.rules, &other.rules) || self.rules == other.rules)
    }

    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// The rules that can ever apply under `rules`, each with its condition
    /// [settled](Condition::settled).
    pub fn settled(&self, rules: &Rules) -> Vec<Rule> {
        let settle = |rule: &Rule| {
            let condition =
                rule.condition.as_ref().map(|condition| condition.settled(&self.params, rules));
            (condition != Some(Condition::NEVER)).then(|| Rule {
                condition: condition.filter(|condition| *condition != Condition::ALWAYS),
                ..*rule
            })
        };
        self.rules.iter().filter_map(settle).collect()
    }

    /// Each line as the user wrote it, without its comment.
    pub fn lines(&self) -> Vec<String> {
        let code = |line: &str| {
            line.split('#')
                .next()
                .unwrap_or_default()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        tidy(self.text.as_str()).lines().map(code).collect()
    }

    pub fn params_mut(&mut self) -> &mut [Param] {
        &mut self.params
    }

    /// The file as it was written, with only the parameters' values changed.
    pub fn to_text(&self) -> String {
        let original = self.text.as_str();
        let tidied = tidy(original);
        // Tidying drops the `\r` of each `\r\n`, and otherwise goes character for character.
        let starts = original.char_indices().map(|(at, _)| at);
        let kept = starts
            .filter(|&at| !original[..at].ends_with('\r') || !original[at..].starts_with('\n'));
        let offsets: Vec<(usize, usize)> =
            tidied.char_indices().map(|(at, _)| at).zip(kept).collect();
        let place = |at: usize| {
            let index = offsets.partition_point(|&(tidied, _)| tidied < at);
            offsets.get(index).map_or(original.len(), |&(_, original)| original)
        };
        let mut text = original.to_owned();
        for Param { span, value, .. } in self.params.iter().rev() {
            text.replace_range(place(span.start)..place(span.end), &value.to_string());
        }
        text
    }

    /// [`Self::to_text`], saved as the file was, with a last line that says what it was tuned for.
    pub fn to_bytes(&self, tuned_for: &str) -> Vec<u8> {
        let text = self.to_text();
        let end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        let mut lines: Vec<&str> =
            text.split(end).filter(|line| !line.starts_with(TUNED)).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        self.text.encode(&format!("{}{end}{end}{TUNED}{tuned_for}{end}", lines.join(end)))
    }

    pub fn uses(&self, wanted: fn(Name) -> bool) -> bool {
        self.conditions().any(|condition| condition.uses(wanted))
    }

    /// Splits situations wherever the rules could notice a difference.
    pub(super) fn tell_apart(&self, rules: &Rules, partition: &mut Partition<'_>) {
        marks::tell_apart(self.conditions(), &self.params, rules, partition);
    }

    /// Refuses at once to compile for so many classes of situation that it would seem to hang.
    pub fn check_effort(&self, label: &str, rules: &Rules, classes: usize) -> Result<()> {
        let each = self.conditions().map(|condition| long::effort(condition, rules)).sum::<u64>();
        // Every rule is run again for each way that the draws before it can fall.
        let ways = 1 << self.conditions().flat_map(Condition::chances).count();
        let each = each + (ways - 1) * self.rules.len() as u64 * long::MOST_VIEWS / 16;
        if each.saturating_mul(classes as u64) <= long::MOST_EFFORT {
            return Ok(());
        }
        Err(Error::too_costly(
            format!("the conditions of {label} are past the limit of 10^10 steps at this table"),
            "use fewer seats, shorter conditions, fewer different names in each, or less `chance`",
        ))
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.rules.iter().filter_map(|rule| rule.condition.as_ref())
    }
}
