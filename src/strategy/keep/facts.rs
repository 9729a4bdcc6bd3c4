//! The numbers that a situation fixes for a whole turn.

use crate::game::{Rules, Situation};

/// A number that the dice have no part in.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    Target,
    After,
    ToGo,
    RivalToGo,
    Lead,
    TurnsLeft,
}

/// A figure for each [`Fact`]: its value in a situation, or how many of it a sum has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Facts([i64; 6]);

impl Facts {
    /// The target counts as 0 where there is none.
    #[inline(always)]
    pub fn of(rules: &Rules, situation: Situation) -> Self {
        let totals = situation.totals;
        Self::default()
            .with(Fact::Target, situation.target.map_or(0, |rank| rules.number(rank).into()))
            .with(Fact::After, situation.after as i64)
            .with(Fact::ToGo, totals.to_go.into())
            .with(Fact::RivalToGo, totals.rival_to_go.into())
            .with(Fact::Lead, totals.lead.into())
            .with(Fact::TurnsLeft, totals.turns_left.into())
    }

    pub fn with(mut self, fact: Fact, figure: i64) -> Self {
        self.0[fact as usize] = figure;
        self
    }

    pub fn get(&self, fact: Fact) -> i64 {
        self.0[fact as usize]
    }

    /// Adds `times` of `other`.
    pub fn add(&mut self, other: &Self, times: i64) {
        for (figure, more) in self.0.iter_mut().zip(other.0) {
            *figure += more * times;
        }
    }

    /// The sum of so many of each fact, where they have these `values`.
    #[inline(always)]
    pub fn weigh(&self, values: &Self) -> i64 {
        self.0.iter().zip(&values.0).map(|(weight, value)| weight * value).sum()
    }
}
