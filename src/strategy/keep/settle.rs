//! Conditions as a reader wants them: without parameters, and without what is always or never so.

use super::clause::Clause;
use super::param::Param;
use super::sum::Sum;
use super::syntax::{Chance, Condition, Number, Relation};
use crate::game::Rules;

impl Condition {
    /// The same condition with its parameters filled in, `not` pushed inwards and its lists
    /// flattened.
    pub fn settled(&self, params: &[Param], rules: &Rules) -> Self {
        Settler { params, rules }.settle(self, true)
    }
}

struct Settler<'a> {
    params: &'a [Param],
    rules: &'a Rules,
}

impl Settler<'_> {
    /// The settled form of "`condition` has the truth `wanted`".
    fn settle(&self, condition: &Condition, wanted: bool) -> Condition {
        match condition {
            Condition::Flag(_) => having_truth(condition.clone(), wanted),
            Condition::Not(inner) => self.settle(inner, !wanted),
            Condition::Chance(Chance { index, percent }) => match self.filled(percent) {
                Number::Literal(0) => constant(!wanted),
                Number::Literal(100) => constant(wanted),
                percent => {
                    having_truth(Condition::Chance(Chance { index: *index, percent }), wanted)
                }
            },
            Condition::Same(pair) => {
                let pair = [self.settle(&pair[0], true), self.settle(&pair[1], true)];
                having_truth(Condition::Same(Box::new(pair)), wanted)
            }
            Condition::Compare(left, relation, right) => {
                let relation = if wanted { *relation } else { relation.negated() };
                self.comparison(self.filled(left), relation, self.filled(right))
            }
            // "Not both" is "one or the other is not", and "not either" is "both are not".
            Condition::And(parts) if wanted => self.all(parts, true),
            Condition::And(parts) => self.any(parts, false),
            Condition::Or(parts) if wanted => self.any(parts, true),
            Condition::Or(parts) => self.all(parts, false),
        }
    }

    fn comparison(&self, left: Number, relation: Relation, right: Number) -> Condition {
        if let Some(difference) = Sum::difference(&left, &right)
            && difference.is_constant()
        {
            return constant(relation.holds(difference.constant, 0));
        }
        let comparison = Condition::Compare(left, relation, right);
        match Clause::of(&comparison).truth(self.rules) {
            Some(truth) => constant(truth),
            None => comparison,
        }
    }

    /// Every part has the truth `wanted`.
    fn all(&self, parts: &[Condition], wanted: bool) -> Condition {
        let mut flat = Vec::new();
        for part in parts {
            match self.settle(part, wanted) {
                part if part == Condition::NEVER => return part,
                Condition::And(more) => flat.extend(more),
                part => flat.push(part),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Condition::And(flat) }
    }

    /// Some part has the truth `wanted`.
    fn any(&self, parts: &[Condition], wanted: bool) -> Condition {
        let mut flat = Vec::new();
        for part in parts {
            match self.settle(part, wanted) {
                part if part == Condition::ALWAYS => return part,
                Condition::Or(more) => flat.extend(more),
                part => flat.push(part),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Condition::Or(flat) }
    }

    /// The number with each parameter's value in its place.
    fn filled(&self, number: &Number) -> Number {
        let all_filled = |parts: &[Number]| parts.iter().map(|part| self.filled(part)).collect();
        match number {
            Number::Literal(_) | Number::Name(_) => number.clone(),
            Number::Param(index) => Number::Literal(self.params[*index].value),
            Number::Negated(inner) => Number::Negated(Box::new(self.filled(inner))),
            Number::Sum(parts) => Number::Sum(all_filled(parts)),
            Number::Product(parts) => Number::Product(all_filled(parts)),
        }
    }
}

fn constant(truth: bool) -> Condition {
    if truth { Condition::ALWAYS } else { Condition::NEVER }
}

fn having_truth(condition: Condition, wanted: bool) -> Condition {
    if wanted { condition } else { Condition::Not(Box::new(condition)) }
}
