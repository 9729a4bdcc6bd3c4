//! Decision tables: a strategy as CSV, with a row for each position.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use write::export;

use crate::error::{Error, Result};
use crate::game::{Dice, Rank, Rules, Situation};
use crate::text::SizeLimit;

pub(crate) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "decision table", megabytes: 256 };
const COLUMNS: [&str; 5] = ["kept", "roll", "target", "after", "keep"];

/// The situations that a row is for. `None` is "any other".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    target: Option<Option<Rank>>,
    after: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub keep: Dice,
    pub line: u32,
    pub weight: f64,
}

/// A table whose every row is a legal keep.
#[derive(Debug, Default)]
pub(crate) struct DecisionTable {
    /// What it was read under, which decides what its targets and positions mean.
    rules: Rules,
    rows: FxHashMap<(Dice, Dice, Scope), Vec<Row>>,
    targets: FxHashSet<Option<Rank>>,
    afters: FxHashSet<u16>,
    /// Set where 0 is a real score but the table never says `bust`, so 0 stands for both.
    pub zero_is_bust: bool,
}

impl DecisionTable {
    pub fn check_rules(&self, label: &str, rules: &Rules) -> Result<()> {
        if self.rules.has_same_turn(rules) {
            return Ok(());
        }
        Err(Error::input(
            format!("{label} is a decision table that was read under other rules"),
            "load it again under the rules that it is to play",
        ))
    }

    /// Every position's rows, under its `kept,roll,target,after`.
    pub fn by_cells(&self) -> BTreeMap<String, &[Row]> {
        let cells = |&(kept, roll, Scope { target, after }): &(Dice, Dice, Scope)| {
            let target = target.map(|target| {
                target.map_or("none".to_owned(), |rank| self.rules.score_at(rank).to_string())
            });
            format!(
                "{kept},{roll},{},{}",
                target.unwrap_or_default(),
                after.map(|after| after.to_string()).unwrap_or_default()
            )
        };
        self.rows.iter().map(|(key, rows)| (cells(key), rows.as_slice())).collect()
    }

    /// The most specific row that fits, or its alternatives.
    pub fn rows(&self, kept: Dice, roll: Dice, situation: Situation) -> &[Row] {
        let Scope { target, after } = self.scope(situation);
        [(target, after), (target, None), (None, after), (None, None)]
            .into_iter()
            .find_map(|(target, after)| self.rows.get(&(kept, roll, Scope { target, after })))
            .map_or(&[], Vec::as_slice)
    }

    /// The situation, without the parts that no row names. Equal scopes mean equal play.
    pub(super) fn scope(&self, situation: Situation) -> Scope {
        let target = match situation.target {
            Some(Rank::BUST) if self.zero_is_bust => Some(Rank(1)),
            target => target,
        };
        Scope {
            target: self.targets.get(&target).copied(),
            after: self.afters.get(&(situation.after as u16)).copied(),
        }
    }
}
