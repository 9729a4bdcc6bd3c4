//! The small part of the keep language that the search writes in.

use std::fmt;

use crate::game::Rules;
use crate::strategy::keep::KeepFile;
use crate::strategy::keep::syntax::{Action, Condition, Flag, Name, Number, Relation, Rule};

/// More than this in one rule is hard to remember.
pub(super) const MOST_CLAUSES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Draft {
    pub rules: Vec<DraftRule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DraftRule {
    pub(super) otherwise: bool,
    pub(super) action: Action,
    /// All must hold.
    pub(super) clauses: Vec<Clause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Clause {
    Is(Flag, bool),
    /// `name`, compared with `times` of `scale` and `extra` more.
    Compare {
        name: Name,
        relation: Relation,
        scale: Option<Scale>,
        extra: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scale {
    pub times: i64,
    pub of: Name,
}

impl Draft {
    /// The one rule that every draft ends with, so that no roll keeps nothing.
    pub(super) fn bare(rules: &Rules) -> Self {
        let action = if rules.low_wins() { Action::Lowest } else { Action::Highest };
        Self { rules: vec![DraftRule { otherwise: true, action, clauses: Vec::new() }] }
    }

    /// How much there is to remember.
    pub(super) fn size(&self) -> usize {
        self.rules.iter().map(|rule| 1 + rule.clauses.len()).sum()
    }

    pub(super) fn to_file(&self) -> KeepFile {
        let rule = |(rule, line): (&DraftRule, usize)| {
            let condition =
                Condition::And(rule.clauses.iter().map(|clause| clause.condition()).collect());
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

impl Clause {
    fn condition(self) -> Condition {
        match self {
            Self::Is(flag, true) => Condition::Flag(flag),
            Self::Is(flag, false) => Condition::Not(Box::new(Condition::Flag(flag))),
            Self::Compare { name, relation, scale, extra } => {
                let scaled = scale.map(|Scale { times, of }| {
                    Number::Product(vec![Number::Literal(times), Number::Name(of)])
                });
                let limit =
                    Number::Sum(scaled.into_iter().chain([Number::Literal(extra)]).collect());
                Condition::Compare(Number::Name(name), relation, limit)
            }
        }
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

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Is(flag, holds) => {
                write!(f, "{}{}", if holds { "" } else { "not " }, flag.word())
            }
            Self::Compare { name, relation, scale, extra } => {
                write!(f, "{name} {} ", relation.symbol())?;
                match scale {
                    None => return write!(f, "{extra}"),
                    Some(Scale { times: 1, of }) => write!(f, "{of}")?,
                    Some(Scale { times, of }) => write!(f, "{times} * {of}")?,
                }
                match extra {
                    0 => Ok(()),
                    ..0 => write!(f, " - {}", -extra),
                    _ => write!(f, " + {extra}"),
                }
            }
        }
    }
}
