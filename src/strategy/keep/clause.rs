//! One part of a settled condition, in the few shapes that cards can word and searches can change.

use std::fmt;
use std::sync::Arc;

use super::sum::{Multiple, Sum};
use super::syntax::{Condition, Flag, Name, Number, Relation};
use crate::game::Rules;

/// The names that a player would say first, in order.
const SUBJECTS: [Name; 5] = [Name::Need, Name::Bank, Name::Score, Name::Target, Name::Die];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clause {
    /// A flag has this truth.
    Is(Flag, bool),
    /// `name`, compared with `scale` and `extra` more. The relation is never strict.
    Compare {
        name: Name,
        relation: Relation,
        scale: Option<Scale>,
        extra: i64,
    },
    Other(Arc<Condition>),
}

/// So many times a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scale {
    pub times: i64,
    pub of: Name,
}

impl Clause {
    pub fn of(condition: &Condition) -> Self {
        Self::plain(condition).unwrap_or_else(|| Self::Other(Arc::new(condition.clone())))
    }

    fn plain(condition: &Condition) -> Option<Self> {
        match condition {
            Condition::Flag(flag) => Some(Self::Is(*flag, true)),
            Condition::Not(inner) => match **inner {
                Condition::Flag(flag) => Some(Self::Is(flag, false)),
                _ => None,
            },
            Condition::Compare(left, relation, right) => {
                Self::of_sum(Sum::difference(left, right)?, *relation)
            }
            _ => None,
        }
    }

    /// `sum` is compared with 0. Its subject is the name that a player would say first.
    ///
    /// So `5 * spare - need + 1 > 0` turns round to `need - 5 * spare - 1 < 0`, and then becomes
    /// `need <= 5 * spare`.
    fn of_sum(mut sum: Sum, mut relation: Relation) -> Option<Self> {
        sum.multiples.sort_by_key(|multiple| {
            let is_scaled = multiple.weight.abs() != 1;
            let place = SUBJECTS.iter().position(|&subject| subject == multiple.name);
            (is_scaled, place.unwrap_or(SUBJECTS.len()))
        });
        if sum.multiples.first()?.weight < 0 {
            sum = sum.times(-1);
            relation = relation.swapped();
        }
        let mut extra = -sum.constant;
        if relation == Relation::Less {
            relation = Relation::AtMost;
            extra -= 1;
        } else if relation == Relation::Greater {
            relation = Relation::AtLeast;
            extra += 1;
        }
        match sum.multiples[..] {
            [Multiple { name, weight }] => {
                let extra = divided(extra, weight, relation)?;
                Some(Self::Compare { name, relation, scale: None, extra })
            }
            [Multiple { name, weight: 1 }, other] => {
                let scale = Scale { times: -other.weight, of: other.name };
                Some(Self::Compare { name, relation, scale: Some(scale), extra })
            }
            _ => None,
        }
    }

    /// Whether it holds, if that is the same in every position.
    pub(super) fn truth(&self, rules: &Rules) -> Option<bool> {
        let Self::Compare { name, relation, scale: None, extra } = *self else { return None };
        let (least, most) = name.range(rules).into_inner();
        let first = relation.holds(least, extra);
        // The truth can change only at the limit itself.
        let others = [extra.clamp(least, most), most];
        others.into_iter().all(|value| relation.holds(value, extra) == first).then_some(first)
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
                let mut limit = Vec::new();
                if let Some(Scale { times, of }) = scale {
                    limit.push(Number::Product(vec![Number::Literal(times), Number::Name(of)]));
                }
                limit.push(Number::Literal(extra));
                Condition::Compare(Number::Name(name), relation, Number::Sum(limit))
            }
            Self::Other(ref condition) => Condition::clone(condition),
        }
    }
}

/// The limit on one of a name, given that on `weight` of it: `2 * left <= 5` is `left <= 2`.
fn divided(limit: i64, weight: i64, relation: Relation) -> Option<i64> {
    if weight == 1 {
        return Some(limit);
    }
    match relation {
        Relation::AtMost => Some(limit.div_euclid(weight)),
        Relation::AtLeast => Some(-(-limit).div_euclid(weight)),
        _ => None,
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
        if times < 0 {
            return write!(f, "{extra} - {multiple}");
        }
        match extra {
            0 => write!(f, "{multiple}"),
            ..0 => write!(f, "{multiple} - {}", -extra),
            1.. => write!(f, "{multiple} + {extra}"),
        }
    }
}
