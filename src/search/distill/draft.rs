//! The small part of the keep language that the search writes in.

use std::fmt;

use crate::game::Rules;
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::strategy::keep::KeepFile;
use crate::strategy::keep::clause::Clause;
use crate::strategy::keep::syntax::{Action, Condition, Rule};

/// A candidate keep file.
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

#[derive(Clone)]
pub(super) struct Scored {
    pub draft: Draft,
    /// More is better.
    pub merit: f64,
}

/// The most clauses in one rule. More are hard to remember.
pub(super) fn most_clauses(simple: bool) -> usize {
    if simple { 2 } else { 3 }
}

impl Draft {
    /// Nothing but the rule that every draft ends with.
    pub fn bare(rules: &Rules) -> Self {
        Self { rules: vec![DraftRule::last(rules)] }
    }

    /// A player's keep file. If it is to be `simple`, it loses the clauses that are not.
    pub fn of(player: &Player, rules: &Rules, simple: bool) -> Result<Self> {
        let refuse = |why: &str| {
            Error::input(
                format!("a search cannot start from {}: {why}", quoted(player.label())),
                "start from a keep file without `chance`, such as `target-aware`",
            )
        };
        let file = player.keep_file().ok_or_else(|| refuse("it is no keep file"))?;
        let mut draft = Self { rules: Vec::new() };
        for rule in file.settled(rules) {
            if rule.condition.as_ref().is_some_and(|condition| !condition.chances().is_empty()) {
                return Err(refuse("it has `chance`"));
            }
            draft.rules.push(DraftRule::of(&rule, simple));
        }
        let last = DraftRule::last(rules);
        if draft.rules.last() != Some(&last) {
            draft.rules.push(last);
        }
        Ok(draft)
    }

    /// How much there is to remember.
    pub fn size(&self) -> usize {
        self.rules.iter().map(|rule| 1 + rule.clauses.len()).sum()
    }

    /// The draft without each of its rules in turn, but the last.
    pub fn shorter(&self) -> Vec<Self> {
        (0..self.rules.len() - 1).map(|index| self.without(index)).collect()
    }

    pub fn without(&self, index: usize) -> Self {
        let mut shorter = self.clone();
        shorter.rules.remove(index);
        shorter
    }

    pub fn to_file(&self) -> KeepFile {
        let rules = self.rules.iter().zip(1..).map(|(rule, line)| rule.to_rule(line));
        KeepFile::from_rules(rules.collect())
    }
}

impl DraftRule {
    /// The rule that every draft ends with, so that no roll keeps nothing where that is illegal.
    fn last(rules: &Rules) -> Self {
        let best_die = if rules.low_wins() { Action::Lowest } else { Action::Highest };
        let action = if rules.must_keep() { best_die } else { Action::Stop };
        Self { otherwise: true, action, clauses: Vec::new() }
    }

    fn of(rule: &Rule, simple: bool) -> Self {
        let mut clauses = match &rule.condition {
            Some(Condition::And(parts)) => parts.iter().map(Clause::of).collect(),
            Some(only) => vec![Clause::of(only)],
            None => Vec::new(),
        };
        if simple {
            clauses.retain(Clause::is_simple);
            clauses.truncate(most_clauses(simple));
        }
        Self { otherwise: rule.otherwise, action: rule.action, clauses }
    }

    fn to_rule(&self, line: usize) -> Rule {
        let condition = Condition::And(self.clauses.iter().map(Clause::condition).collect());
        Rule { otherwise: self.otherwise, action: self.action, condition: Some(condition), line }
    }
}

impl fmt::Display for DraftRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.otherwise {
            write!(f, "otherwise ")?;
        }
        write!(f, "{}", self.action)?;
        for (index, clause) in self.clauses.iter().enumerate() {
            let joint = if index == 0 { "if" } else { "and" };
            write!(f, " {joint} {clause}")?;
        }
        Ok(())
    }
}
