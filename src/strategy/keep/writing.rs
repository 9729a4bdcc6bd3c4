//! Writing the parts of a rule back in the keep language.

use std::fmt;

use super::syntax::{Action, Condition, Name, Number};

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Qualifiers => write!(f, "keep qualifiers"),
            Self::OneQualifier => write!(f, "keep one qualifier"),
            Self::Every(face) => write!(f, "keep {face}s"),
            Self::One(face) => write!(f, "keep one {face}"),
            Self::Any => write!(f, "keep any"),
            Self::Highest => write!(f, "keep highest"),
            Self::Lowest => write!(f, "keep lowest"),
            Self::All => write!(f, "keep all"),
            Self::Stop => write!(f, "stop"),
        }
    }
}

/// It must be settled.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{}", flag.word()),
            Self::Chance(chance) => write!(f, "chance({})", chance.percent),
            Self::Compare(left, relation, right) => {
                write!(f, "{left} {} {right}", relation.symbol())
            }
            Self::Same(pair) => write!(f, "(({}) == ({}))", pair[0], pair[1]),
            Self::Not(inner) => write!(f, "not {inner}"),
            // The language has no words for always and never.
            Self::And(parts) if parts.is_empty() => write!(f, "1 == 1"),
            Self::Or(parts) if parts.is_empty() => write!(f, "1 == 0"),
            Self::And(parts) => write!(f, "({})", joined(parts, " and ")),
            Self::Or(parts) => write!(f, "({})", joined(parts, " or ")),
        }
    }
}

fn joined(parts: &[Condition], joint: &str) -> String {
    let written: Vec<String> = parts.iter().map(Condition::to_string).collect();
    written.join(joint)
}

impl Number {
    /// Written out, with `word` for each name.
    pub fn written(&self, word: &dyn Fn(Name) -> String) -> String {
        let operands = |parts: &[Self]| -> Vec<String> {
            parts.iter().map(|part| part.written_as_operand(word)).collect()
        };
        match self {
            Self::Literal(value) => value.to_string(),
            Self::Param(index) => format!("parameter {index}"),
            Self::Name(name) => word(*name),
            Self::Negated(inner) => format!("-{}", inner.written_as_operand(word)),
            Self::Sum(parts) => operands(parts).join(" + ").replace("+ -", "- "),
            Self::Product(parts) => operands(parts).join(" * "),
        }
    }

    /// The same, with brackets round a sum.
    fn written_as_operand(&self, word: &dyn Fn(Name) -> String) -> String {
        match self {
            Self::Sum(_) => format!("({})", self.written(word)),
            _ => self.written(word),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(&|name| name.to_string()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Showing(face) | Self::Kept(face) => write!(f, "{}({face})", self.word()),
            _ => write!(f, "{}", self.word()),
        }
    }
}
