//! Numbers with their parameters filled in, and whatever is linear folded together.
//!
//! `2 * (need - spare) + spare` is one linear sum. Only a product of two names, such as
//! `spare * target`, leaves anything more.

use super::batch::Batch;
use super::facts::Facts;
use super::linear::Linear;
use super::param::Param;
use super::syntax::Number;
use super::view::View;
use crate::game::Rules;
use crate::strategy::MOST_LANES;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Formula {
    Linear(Linear),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
}

impl Formula {
    /// `left` less `right`.
    pub fn difference(left: &Number, right: &Number, params: &[Param], rules: &Rules) -> Self {
        Self::new(left, params, rules).plus(Self::new(right, params, rules).negated())
    }

    fn new(number: &Number, params: &[Param], rules: &Rules) -> Self {
        match number {
            Number::Literal(value) => Self::constant(*value),
            Number::Param(index) => Self::constant(params[*index].value),
            Number::Name(name) => Self::Linear(Linear::of_name(*name, rules)),
            Number::Negated(inner) => Self::new(inner, params, rules).negated(),
            Number::Sum(parts) => {
                let mut sum = Self::constant(0);
                for part in parts {
                    sum = sum.plus(Self::new(part, params, rules));
                }
                sum
            }
            Number::Product(parts) => {
                let mut product = Self::constant(1);
                for part in parts {
                    product = product.times(Self::new(part, params, rules));
                }
                product
            }
        }
    }

    fn constant(constant: i64) -> Self {
        Self::Linear(Linear { constant, ..Linear::default() })
    }

    fn negated(self) -> Self {
        self.times(Self::constant(-1))
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Linear(mut sum), Self::Linear(more)) => {
                sum.add(&more, 1);
                Self::Linear(sum)
            }
            (Self::Sum(mut parts), other) => {
                parts.push(other);
                Self::Sum(parts)
            }
            (first, other) => Self::Sum(vec![first, other]),
        }
    }

    fn times(self, other: Self) -> Self {
        match (self, other) {
            (Self::Linear(factor), Self::Linear(sum))
            | (Self::Linear(sum), Self::Linear(factor))
                if factor.is_constant() =>
            {
                Self::Linear(sum.times(factor.constant))
            }
            (Self::Product(mut parts), other) => {
                parts.push(other);
                Self::Product(parts)
            }
            (first, other) => Self::Product(vec![first, other]),
        }
    }

    /// Its value in a situation with these facts, if the dice have no part in it.
    #[inline]
    pub fn without_dice(&self, facts: &Facts) -> i64 {
        match self {
            Self::Linear(sum) => sum.offset(facts),
            Self::Sum(parts) => parts.iter().map(|part| part.without_dice(facts)).sum(),
            Self::Product(parts) => parts.iter().map(|part| part.without_dice(facts)).product(),
        }
    }

    /// Its value in each situation of the batch.
    pub fn values(&self, view: &View, batch: &Batch<'_>) -> Vec<i64> {
        let mut values = vec![0; batch.situations.len()];
        self.join_into(&mut values, i64::wrapping_add, view, batch);
        values
    }

    /// Adds or multiplies its value in each situation into that situation's total.
    fn join_into(
        &self,
        totals: &mut [i64],
        join: impl Fn(i64, i64) -> i64,
        view: &View,
        batch: &Batch<'_>,
    ) {
        let mut room = [0; MOST_LANES];
        let values = &mut room[..totals.len()];
        match self {
            Self::Linear(sum) => {
                values.fill(sum.dice_part(view) + sum.constant);
                if !sum.ignores_situation() {
                    for (value, facts) in values.iter_mut().zip(&batch.facts) {
                        *value += sum.facts.weigh(facts);
                    }
                }
            }
            Self::Sum(parts) => {
                for part in parts {
                    part.join_into(values, i64::wrapping_add, view, batch);
                }
            }
            Self::Product(parts) => {
                values.fill(1);
                for part in parts {
                    part.join_into(values, i64::wrapping_mul, view, batch);
                }
            }
        }
        for (total, value) in totals.iter_mut().zip(values) {
            *total = join(*total, *value);
        }
    }

    /// The linear sums that it is made of.
    pub fn sums(&self) -> Vec<&Linear> {
        match self {
            Self::Linear(sum) => vec![sum],
            Self::Sum(parts) | Self::Product(parts) => parts.iter().flat_map(Self::sums).collect(),
        }
    }
}
