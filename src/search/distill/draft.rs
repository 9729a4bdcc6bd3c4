//! The small part of the keep language that the search writes in.

use std::fmt;

use crate::game::Rules;
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::strategy::keep::KeepFile;
use crate::strategy::keep::clause::Clause;
use crate::strategy::keep::syntax::{Action, Condition, Rule};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Draft {
    pub rules: Vec<DraftRule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DraftRule {
    pub otherwise: bool,
    pub action: Action,
    /// All must hold.
    pub clauses: Vec<Clause>,
}

/// The most clauses in one rule. More are hard to remember.
pub(super) fn most_clauses(simple: bool) -> usize {
    if simple { 2 } else { 3 }
}

impl Draft {
    /// The one rule that every draft ends with, so that no roll keeps nothing where that is
    /// illegal.
    pub fn bare(rules: &Rules) -> Self {
        let action = if rules.low_wins() { Action::Lowest } else { Action::Highest };
        let action = if rules.must_keep() { action } else { Action::Stop };
        Self { rules: vec![DraftRule { otherwise: true, action, clauses: Vec::new() }] }
    }

    /// A player's keep file. If it is to be `simple`, it loses the clauses that are not.
    pub fn of(player: &Player, rules: &Rules, simple: bool) -> Result<Self> {
        let refuse = |why: &str| {
            Error::input(
                format!("a search cannot start from {}: {why}", quoted(player.label())),
                "start from a keep file without `chance`, such as `target-aware`",
            )
        };
        let settled =
            player.keep_file().ok_or_else(|| refuse("it is no keep file"))?.settled(rules);
        if settled
            .iter()
            .flat_map(|rule| &rule.condition)
            .any(|condition| !condition.chances().is_empty())
        {
            return Err(refuse("it has `chance`"));
        }
        let rule = |Rule { otherwise, action, condition, .. }| {
            let mut clauses: Vec<Clause> = match &condition {
                Some(Condition::And(parts)) => parts.iter().map(Clause::of).collect(),
                _ => condition.iter().map(Clause::of).collect(),
            };
            if simple {
                clauses.retain(Clause::is_simple);
                clauses.truncate(most_clauses(simple));
            }
            DraftRule { otherwise, action, clauses }
        };
        let (mut draft, last) =
            (Self { rules: settled.into_iter().map(rule).collect() }, Self::bare(rules).rules);
        if !draft.rules.ends_with(&last) {
            draft.rules.extend(last);
        }
        Ok(draft)
    }

    /// How much there is to remember.
    pub fn size(&self) -> usize {
        self.rules.iter().map(|rule| 1 + rule.clauses.len()).sum()
    }

    /// The draft without each of its rules in turn, but the last.
    pub fn shorter(&self) -> Vec<Self> {
        let without =
            |index| Self { rules: [&self.rules[..index], &self.rules[index + 1..]].concat() };
        (0..self.rules.len() - 1).map(without).collect()
    }

    pub fn to_file(&self) -> KeepFile {
        let rule = |(rule, line): (&DraftRule, usize)| {
            let condition = Condition::And(rule.clauses.iter().map(Clause::condition).collect());
            Rule {
                otherwise: rule.otherwise,
                action: rule.action,
                condition: Some(condition),
                line,
            }
        };
        KeepFile::from_rules(self.rules.iter().zip(1..).map(rule).collect())
    }
}

impl fmt::Display for DraftRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.otherwise { "otherwise " } else { "" }, self.action)?;
        for (index, clause) in self.clauses.iter().enumerate() {
            write!(f, " {} {clause}", if index == 0 { "if" } else { "and" })?;
        }
        Ok(())
    }
}
