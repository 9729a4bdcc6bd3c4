//! Conditions as a reader wants them: without parameters, and without what is always or never so.

use std::fmt;
use std::ops::RangeInclusive;

use super::Param;
use super::clause::Clause;
use super::syntax::{Chance, Condition, Name, Number};
use crate::game::Rules;

impl Condition {
    pub const ALWAYS: Self = Self::And(Vec::new());
    pub const NEVER: Self = Self::Or(Vec::new());

    /// The same condition with its parameters filled in, `not` pushed inwards and its lists
    /// flattened.
    pub fn settled(&self, params: &[Param], rules: &Rules) -> Self {
        self.settled_as(true, params, rules)
    }

    fn settled_as(&self, holds: bool, params: &[Param], rules: &Rules) -> Self {
        let known = |truth: bool| if truth { Self::ALWAYS } else { Self::NEVER };
        let signed = |plain: Self| if holds { plain } else { Self::Not(Box::new(plain)) };
        match self {
            Self::Flag(_) => signed(self.clone()),
            Self::Not(inner) => inner.settled_as(!holds, params, rules),
            Self::Chance(Chance { index, percent }) => match percent.filled(params) {
                Number::Literal(percent @ (0 | 100)) => known(holds == (percent == 100)),
                percent => signed(Self::Chance(Chance { index: *index, percent })),
            },
            Self::Same(pair) => signed(Self::Same(Box::new(
                pair.each_ref().map(|part| part.settled(params, rules)),
            ))),
            Self::Compare(left, relation, right) => {
                let (left, right, relation) = (
                    left.filled(params),
                    right.filled(params),
                    if holds { *relation } else { relation.negated() },
                );
                match left.less(&right) {
                    Some(sum) if sum.names.is_empty() => known(relation.holds(sum.constant, 0)),
                    _ => {
                        let comparison = Self::Compare(left, relation, right);
                        Clause::of(&comparison).truth(rules).map_or(comparison, known)
                    }
                }
            }
            Self::And(parts) | Self::Or(parts) => {
                let (is_and, mut flat) = (matches!(self, Self::And(_)) == holds, Vec::new());
                for part in parts.iter().map(|part| part.settled_as(holds, params, rules)) {
                    match part {
                        _ if part == known(!is_and) => return part,
                        Self::And(more) if is_and => flat.extend(more),
                        Self::Or(more) if !is_and => flat.extend(more),
                        _ => flat.push(part),
                    }
                }
                match flat.len() {
                    1 => flat.remove(0),
                    _ if is_and => Self::And(flat),
                    _ => Self::Or(flat),
                }
            }
        }
    }
}

impl Number {
    fn filled(&self, params: &[Param]) -> Self {
        let all = |parts: &[Self]| parts.iter().map(|part| part.filled(params)).collect();
        match self {
            Self::Literal(_) | Self::Name(_) => self.clone(),
            Self::Param(index) => Self::Literal(params[*index].value),
            Self::Negated(inner) => Self::Negated(Box::new(inner.filled(params))),
            Self::Sum(parts) => Self::Sum(all(parts)),
            Self::Product(parts) => Self::Product(all(parts)),
        }
    }
}

impl Name {
    /// No value outside this ever comes up.
    pub fn range(self, rules: &Rules) -> RangeInclusive<i64> {
        let (dice, qualifiers, points) =
            (rules.dice() as i64, rules.qualifiers().len() as i64, i64::from(rules.most_points()));
        match self {
            Self::Rolled | Self::Left => 1..=dice,
            Self::Taken => 0..=dice - 1,
            Self::Showing(_) | Self::Kept(_) => 0..=dice,
            Self::Missing => 0..=qualifiers,
            Self::Spare => 1 - qualifiers..=dice - qualifiers,
            Self::Score => 0..=60,
            Self::Bank | Self::Target => 0..=points + i64::from(rules.low_wins()),
            Self::Need => -61..=points + 1,
            Self::Die => 1..=6,
            Self::RollNumber => 1..=rules.most_rolls().into(),
            Self::RollsLeft => 0..=i64::from(rules.most_rolls()) - 1,
            Self::After => 0..=999,
        }
    }
}

/// In the keep language. It must be settled.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |word| self.parts().iter().map(Self::to_string).collect::<Vec<_>>().join(word);
        match self {
            Self::Flag(flag) => write!(f, "{}", flag.word()),
            Self::Chance(chance) => write!(f, "chance({})", chance.percent),
            Self::Compare(left, relation, right) => {
                write!(f, "{left} {} {right}", relation.symbol())
            }
            Self::Same(pair) => write!(f, "(({}) == ({}))", pair[0], pair[1]),
            Self::Not(inner) => write!(f, "not {inner}"),
            Self::And(parts) | Self::Or(parts) if parts.is_empty() => {
                write!(f, "1 == {}", u8::from(*self == Self::ALWAYS))
            }
            Self::And(_) => write!(f, "({})", joined(" and ")),
            Self::Or(_) => write!(f, "({})", joined(" or ")),
        }
    }
}

impl Number {
    /// Written out, with `word` for each name.
    pub fn written(&self, word: &dyn Fn(Name) -> String) -> String {
        let tight = |part: &Self| {
            if matches!(part, Self::Sum(_)) {
                format!("({})", part.written(word))
            } else {
                part.written(word)
            }
        };
        match self {
            Self::Literal(value) => value.to_string(),
            Self::Param(index) => format!("parameter {index}"),
            Self::Name(name) => word(*name),
            Self::Negated(inner) => format!("-{}", tight(inner)),
            Self::Sum(parts) => {
                parts.iter().map(tight).collect::<Vec<_>>().join(" + ").replace("+ -", "- ")
            }
            Self::Product(parts) => parts.iter().map(tight).collect::<Vec<_>>().join(" * "),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(&|name| name.to_string()))
    }
}
