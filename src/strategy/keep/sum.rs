//! A number as so many of each name, which is how a reader would simplify it.

use super::syntax::{Name, Number};

/// So many of each name, and a constant.
pub(super) struct Sum {
    pub multiples: Vec<Multiple>,
    pub constant: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Multiple {
    pub name: Name,
    pub weight: i64,
}

impl Sum {
    /// `left` less `right`, unless they have parameters or multiply names together.
    pub fn difference(left: &Number, right: &Number) -> Option<Self> {
        Some(Self::of(left)?.plus(&Self::of(right)?, -1))
    }

    pub fn is_constant(&self) -> bool {
        self.multiples.is_empty()
    }

    fn of(number: &Number) -> Option<Self> {
        match number {
            Number::Literal(value) => Some(Self::constant(*value)),
            Number::Param(_) => None,
            Number::Name(name) => {
                Some(Self { multiples: vec![Multiple { name: *name, weight: 1 }], constant: 0 })
            }
            Number::Negated(inner) => Some(Self::of(inner)?.times(-1)),
            Number::Sum(parts) => {
                let mut sum = Self::constant(0);
                for part in parts {
                    sum = sum.plus(&Self::of(part)?, 1);
                }
                Some(sum)
            }
            Number::Product(parts) => {
                let mut product = Self::constant(1);
                for part in parts {
                    let factor = Self::of(part)?;
                    if factor.is_constant() {
                        product = product.times(factor.constant);
                    } else if product.is_constant() {
                        product = factor.times(product.constant);
                    } else {
                        return None;
                    }
                }
                Some(product)
            }
        }
    }

    fn constant(constant: i64) -> Self {
        Self { multiples: Vec::new(), constant }
    }

    pub fn times(&self, factor: i64) -> Self {
        Self::constant(0).plus(self, factor)
    }

    /// This, and `times` of `other`.
    fn plus(mut self, other: &Self, times: i64) -> Self {
        for &Multiple { name, weight } in &other.multiples {
            match self.multiples.iter_mut().find(|known| known.name == name) {
                Some(known) => known.weight += weight * times,
                None => self.multiples.push(Multiple { name, weight: weight * times }),
            }
        }
        self.multiples.retain(|multiple| multiple.weight != 0);
        self.constant += other.constant * times;
        self
    }
}
