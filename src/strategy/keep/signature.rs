//! Which of a file's parameters can matter in one situation.
//!
//! Against a target of 23, `target >= gamble_at` holds for every `gamble_at` up to 23, so all those
//! settings play alike there. A search that has scored one of them need not walk through the
//! positions for the others.

use super::KeepFile;
use super::syntax::{Condition, Flag, Name, Number};
use crate::game::{Rules, Situation};

struct Reader<'a> {
    file: &'a KeepFile,
    situation: Situation,
    target: i64,
}

impl KeepFile {
    /// Two settings of one file play alike in a situation if their signatures there are equal.
    pub fn signature(&self, rules: &Rules, situation: Situation) -> Vec<i64> {
        let target = situation.target.map_or(0, |rank| rules.number(rank).into());
        let (reader, mut signature) = (Reader { file: self, situation, target }, Vec::new());
        self.conditions().for_each(|condition| _ = reader.sign(condition, &mut signature));
        signature
    }
}

impl Reader<'_> {
    /// Adds what the condition depends on. If the situation settles it, that is its truth alone,
    /// which is also returned.
    fn sign(&self, condition: &Condition, signature: &mut Vec<i64>) -> Option<bool> {
        let start = signature.len();
        signature.push(2);
        let truth = match condition {
            Condition::Flag(Flag::HasTarget) => Some(self.situation.target.is_some()),
            Condition::Flag(_) => None,
            Condition::Chance(chance) => self.value(&chance.percent, signature).and(None),
            Condition::Compare(left, relation, right) => self
                .value(left, signature)
                .zip(self.value(right, signature))
                .map(|(left, right)| relation.holds(left, right)),
            Condition::Not(inner) => self.sign(inner, signature).map(|truth| !truth),
            Condition::Same(pair) => self
                .sign(&pair[0], signature)
                .zip(self.sign(&pair[1], signature))
                .map(|(a, b)| a == b),
            Condition::And(parts) | Condition::Or(parts) => {
                let (decisive, mut is_open) = (matches!(condition, Condition::Or(_)), false);
                let is_decided = parts
                    .iter()
                    .map(|part| self.sign(part, signature))
                    .inspect(|truth| is_open |= truth.is_none())
                    .any(|truth| truth == Some(decisive));
                (is_decided || !is_open).then_some(is_decided == decisive)
            }
        };
        if let Some(truth) = truth {
            signature.truncate(start);
            signature.push(truth.into());
        }
        truth
    }

    /// Adds the parameters that a number uses, and gives its value unless the dice have a part in
    /// it.
    fn value(&self, number: &Number, signature: &mut Vec<i64>) -> Option<i64> {
        let mut fold = |parts: &[Number], start, join: fn(i64, i64) -> i64| {
            let mut total = Some(start);
            parts.iter().for_each(|part| {
                total = total.zip(self.value(part, signature)).map(|(a, b)| join(a, b))
            });
            total
        };
        match number {
            Number::Literal(value) => Some(*value),
            Number::Name(Name::Target) => Some(self.target),
            Number::Name(Name::After) => Some(self.situation.after as i64),
            Number::Name(_) => None,
            Number::Sum(parts) => fold(parts, 0, i64::wrapping_add),
            Number::Product(parts) => fold(parts, 1, i64::wrapping_mul),
            Number::Negated(inner) => self.value(inner, signature).map(|value| -value),
            Number::Param(index) => {
                Some(self.file.params[*index].value).inspect(|&value| signature.push(value))
            }
        }
    }
}
