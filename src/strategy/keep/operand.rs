//! The parts of a condition as they are read, with numbers kept apart from true and false.

use std::ops::Range;

use super::syntax::{Condition, Name, Number};
use crate::message::Mistake;

/// A part of a condition, and where it stands in the file.
pub(super) struct Operand {
    pub value: Value,
    pub span: Range<usize>,
}

pub(super) enum Value {
    Truth(Condition),
    Number(Bounded),
}

/// A number, with the largest size that it could have, so that it cannot overflow in play.
pub(super) struct Bounded {
    pub number: Number,
    pub bound: f64,
}

impl Operand {
    pub fn is_truth(&self) -> bool {
        matches!(self.value, Value::Truth(_))
    }

    pub fn condition(self) -> Result<Condition, Mistake> {
        let Value::Truth(condition) = self.value else {
            let problem = "this is a number, where true or false is needed";
            return Err(Mistake::new(self.span, problem, "compare it, as in `spare > 0`"));
        };
        Ok(condition)
    }

    pub fn bounded(self) -> Result<Bounded, Mistake> {
        let Value::Number(bounded) = self.value else {
            let problem = "this is true or false, where a number is needed";
            let fix = "use it alone, or with `and`, `or` or `not`";
            return Err(Mistake::new(self.span, problem, fix));
        };
        Ok(bounded)
    }
}

impl Bounded {
    pub fn literal(value: i64) -> Self {
        Self { number: Number::Literal(value), bound: value as f64 }
    }

    pub fn name(name: Name) -> Self {
        let bound = match name {
            Name::ToGo | Name::RivalToGo => 10_000.0,
            Name::Lead => 32_768.0,
            Name::After => 1000.0,
            Name::TurnsLeft => 100.0,
            _ => 64.0,
        };
        Self { number: Number::Name(name), bound }
    }

    pub fn negated(self) -> Self {
        Self { number: Number::Negated(Box::new(self.number)), bound: self.bound }
    }

    pub fn sum(parts: Vec<Self>) -> Self {
        let bound = parts.iter().map(|part| part.bound).sum();
        Self { number: Number::Sum(numbers(parts)), bound }
    }

    pub fn product(parts: Vec<Self>) -> Self {
        // A factor of 0 does not excuse the others, which may be multiplied first.
        let bound = parts.iter().map(|part| part.bound.max(1.0)).product();
        Self { number: Number::Product(numbers(parts)), bound }
    }
}

fn numbers(parts: Vec<Bounded>) -> Vec<Number> {
    parts.into_iter().map(|part| part.number).collect()
}
