//! Which of a file's parameters can matter in one situation.
//!
//! Against a target of 23, `target >= gamble_at` holds for every `gamble_at` up to 23, so all those
//! settings play alike there. A search that has scored one of them need not walk through the
//! positions for the others.
//!
//! A signature lists the conditions in order. One that the situation settles is written as its
//! truth. Any other is written as `OPEN`, and then its parts or the values of its parameters. So
//! against 23, with `fives = 2`, the condition `target >= gamble_at and spare <= fives` is:
//!
//! | `gamble_at` | Signature |
//! |---|---|
//! | up to 23 | `OPEN`, true, `OPEN`, 2 |
//! | 24 | false |

use super::facts::{Fact, Facts};
use super::param::Param;
use super::syntax::{Condition, Flag, Name, Number};
use crate::game::{Rules, Situation};

/// Begins a condition that the dice have a part in. False and true are 0 and 1.
const OPEN: i64 = 2;

pub(super) fn of<'a>(
    conditions: impl Iterator<Item = &'a Condition>,
    params: &[Param],
    rules: &Rules,
    situation: Situation,
) -> Vec<i64> {
    let facts = Facts::of(rules, situation);
    let mut signer = Signer { params, situation, facts, signature: Vec::new() };
    for condition in conditions {
        signer.condition(condition);
    }
    signer.signature
}

struct Signer<'a> {
    params: &'a [Param],
    situation: Situation,
    facts: Facts,
    signature: Vec<i64>,
}

impl Signer<'_> {
    /// Adds a condition to the signature, and gives its truth if the situation settles it.
    fn condition(&mut self, condition: &Condition) -> Option<bool> {
        let start = self.signature.len();
        self.signature.push(OPEN);
        let truth = self.parts(condition)?;
        // Once it is settled, what it was made of no longer matters.
        self.signature.truncate(start);
        self.signature.push(truth.into());
        Some(truth)
    }

    /// Adds what a condition is made of, and gives its truth if the situation settles it.
    fn parts(&mut self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Flag(Flag::HasTarget) => Some(self.situation.target.is_some()),
            Condition::Flag(Flag::Qualified | Flag::BankWins) => None,
            Condition::Chance(chance) => {
                self.number(&chance.percent);
                None
            }
            Condition::Compare(left, relation, right) => {
                // Both sides are added, even if the first is open.
                let left = self.number(left);
                let right = self.number(right);
                Some(relation.holds(left?, right?))
            }
            Condition::Same(pair) => {
                let first = self.condition(&pair[0]);
                let second = self.condition(&pair[1]);
                Some(first? == second?)
            }
            Condition::Not(inner) => self.condition(inner).map(|truth| !truth),
            Condition::And(parts) => self.list(parts, false),
            Condition::Or(parts) => self.list(parts, true),
        }
    }

    /// Adds the parts of an `and` or an `or`. One part whose truth is `decisive` settles the whole.
    fn list(&mut self, parts: &[Condition], decisive: bool) -> Option<bool> {
        let mut is_open = false;
        for part in parts {
            match self.condition(part) {
                Some(truth) if truth == decisive => return Some(decisive),
                Some(_) => {}
                None => is_open = true,
            }
        }
        if is_open { None } else { Some(!decisive) }
    }

    /// Adds the parameters that a number uses, and gives its value unless the dice have a part in
    /// it.
    fn number(&mut self, number: &Number) -> Option<i64> {
        match number {
            Number::Literal(value) => Some(*value),
            Number::Param(index) => {
                let value = self.params[*index].value;
                self.signature.push(value);
                Some(value)
            }
            Number::Name(Name::Target) => Some(self.facts.get(Fact::Target)),
            Number::Name(Name::After) => Some(self.facts.get(Fact::After)),
            Number::Name(Name::ToGo) => Some(self.facts.get(Fact::ToGo)),
            Number::Name(Name::RivalToGo) => Some(self.facts.get(Fact::RivalToGo)),
            Number::Name(Name::Lead) => Some(self.facts.get(Fact::Lead)),
            Number::Name(Name::TurnsLeft) => Some(self.facts.get(Fact::TurnsLeft)),
            Number::Name(_) => None,
            Number::Negated(inner) => self.number(inner).map(|value| -value),
            Number::Sum(parts) => self.total(parts, 0, i64::wrapping_add),
            Number::Product(parts) => self.total(parts, 1, i64::wrapping_mul),
        }
    }

    /// The same for a sum or a product.
    fn total(&mut self, parts: &[Number], start: i64, join: fn(i64, i64) -> i64) -> Option<i64> {
        let mut total = start;
        let mut is_open = false;
        for part in parts {
            match self.number(part) {
                Some(value) => total = join(total, value),
                None => is_open = true,
            }
        }
        if is_open { None } else { Some(total) }
    }
}
