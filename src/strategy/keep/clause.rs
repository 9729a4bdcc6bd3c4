//! One part of a settled condition, in the few shapes that cards can word and searches can change.

use std::fmt;
use std::sync::Arc;

use super::syntax::{Condition, Flag, Name, Number, Relation};
use crate::game::Rules;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clause {
    Is(Flag, bool),
    /// `name`, compared with `times` of `scale` and `extra` more. The relation is never strict.
    Compare {
        name: Name,
        relation: Relation,
        scale: Option<Scale>,
        extra: i64,
    },
    Other(Arc<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scale {
    pub times: i64,
    pub of: Name,
}

/// So many of each name, and a constant.
#[derive(Default)]
pub(super) struct Sum {
    pub names: Vec<(Name, i64)>,
    pub constant: i64,
}

impl Sum {
    fn plus(mut self, other: &Self, times: i64) -> Self {
        for &(name, weight) in &other.names {
            match self.names.iter_mut().find(|known| known.0 == name) {
                Some(known) => known.1 += weight * times,
                None => self.names.push((name, weight * times)),
            }
        }
        self.names.retain(|known| known.1 != 0);
        Self { constant: self.constant + other.constant * times, ..self }
    }
}

impl Number {
    /// This less `other`, unless names are multiplied together.
    pub(super) fn less(&self, other: &Self) -> Option<Sum> {
        Some(self.sum()?.plus(&other.sum()?, -1))
    }

    fn sum(&self) -> Option<Sum> {
        let constant = |constant| Sum { names: Vec::new(), constant };
        match self {
            Self::Literal(value) => Some(constant(*value)),
            Self::Param(_) => None,
            Self::Name(name) => Some(Sum { names: vec![(*name, 1)], constant: 0 }),
            Self::Negated(inner) => Some(constant(0).plus(&inner.sum()?, -1)),
            Self::Sum(parts) => {
                parts.iter().try_fold(constant(0), |sum, part| Some(sum.plus(&part.sum()?, 1)))
            }
            Self::Product(parts) => parts.iter().try_fold(constant(1), |product, part| match part
                .sum()?
            {
                factor if factor.names.is_empty() => {
                    Some(constant(0).plus(&product, factor.constant))
                }
                sum => product.names.is_empty().then(|| constant(0).plus(&sum, product.constant)),
            }),
        }
    }
}

impl Clause {
    pub fn of(condition: &Condition) -> Self {
        let plain = match (condition, condition.parts()) {
            (Condition::Flag(flag), _) => Some(Self::Is(*flag, true)),
            (Condition::Not(_), [Condition::Flag(flag)]) => Some(Self::Is(*flag, false)),
            (Condition::Compare(left, relation, right), _) => {
                left.less(right).and_then(|sum| Self::of_sum(sum, *relation))
            }
            _ => None,
        };
        plain.unwrap_or_else(|| Self::Other(Arc::new(condition.clone())))
    }

    /// `sum` is compared with 0. Its subject is the name that a player would say first.
    fn of_sum(mut sum: Sum, relation: Relation) -> Option<Self> {
        const SUBJECTS: [Name; 5] = [Name::Need, Name::Bank, Name::Score, Name::Target, Name::Die];
        sum.names.sort_by_key(|&(name, weight)| {
            (weight.abs() != 1, SUBJECTS.iter().position(|&known| known == name).unwrap_or(9))
        });
        let sign = sum.names.first()?.1.signum();
        let (relation, extra) =
            match (if sign < 0 { relation.swapped() } else { relation }, -sign * sum.constant) {
                (Relation::Less, extra) => (Relation::AtMost, extra - 1),
                (Relation::Greater, extra) => (Relation::AtLeast, extra + 1),
                other => other,
            };
        let (name, scale, extra) = match sum.names[..] {
            [(name, 1 | -1)] => (name, None, extra),
            [(name, weight)] if relation == Relation::AtMost => {
                (name, None, extra.div_euclid(weight.abs()))
            }
            [(name, weight)] if relation == Relation::AtLeast => {
                (name, None, -(-extra).div_euclid(weight.abs()))
            }
            [(name, 1 | -1), (of, weight)] => {
                (name, Some(Scale { times: -sign * weight, of }), extra)
            }
            _ => return None,
        };
        Some(Self::Compare { name, relation, scale, extra })
    }

    /// Whether it holds, if that is the same in every position.
    pub(super) fn truth(&self, rules: &Rules) -> Option<bool> {
        let Self::Compare { name, relation, scale: None, extra } = *self else { return None };
        let first = relation.holds(*name.range(rules).start(), extra);
        name.range(rules).all(|value| relation.holds(value, extra) == first).then_some(first)
    }

    /// A flag, or one name against one number.
    pub fn is_simple(&self) -> bool {
        matches!(self, Self::Is(..) | Self::Compare { scale: None, .. })
    }

    pub fn condition(&self) -> Condition {
        match *self {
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
            Self::Other(ref condition) => Condition::clone(condition),
        }
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self::Compare { name, relation, scale, extra } = self else {
            return self.condition().fmt(f);
        };
        write!(f, "{name} {} ", relation.symbol())?;
        let Some(Scale { times, of }) = scale else { return write!(f, "{extra}") };
        let multiple =
            if times.abs() == 1 { of.to_string() } else { format!("{} * {of}", times.abs()) };
        match extra {
            _ if times < 0 => write!(f, "{extra} - {multiple}"),
            0 => write!(f, "{multiple}"),
            ..0 => write!(f, "{multiple} - {}", -extra),
            _ => write!(f, "{multiple} + {extra}"),
        }
    }
}
