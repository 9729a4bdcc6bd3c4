//! Decision tables: a strategy as CSV, with a row for each position.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use write::{export, too_large};

use crate::game::{Dice, Holding, Rank, Rules, Situation};
use crate::message::{Error, Result};
use crate::sheet::weight::Scale;
use crate::text::SizeLimit;

pub(crate) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "decision table", megabytes: 256 };
const COLUMNS: [&str; 5] = ["kept", "roll", "target", "after", "keep"];

/// The situations that a row is for. `None` is "any other".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    target: Option<Option<Rank>>,
    after: Option<u16>,
    cap: Option<u8>,
}

/// The kept dice, the roll, its number if the row gives one, and the scope.
type Key = (Dice, Dice, Option<u8>, Scope);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub keep: Dice,
    pub line: u32,
    pub weight: f64,
    /// How the weight was written. It matters only until the whole table has been read.
    scale: Scale,
}

/// A table whose every row is a legal keep.
#[derive(Debug, Default)]
pub(crate) struct DecisionTable {
    /// What it was read under, which decides what its targets and positions mean.
    rules: Rules,
    rows: FxHashMap<Key, Vec<Row>>,
    counts_rolls: bool,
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

    pub fn counts_rolls(&self) -> bool {
        self.counts_rolls
    }

    /// Every position's rows, under its `kept,roll,target,after,roll_number,cap`.
    pub fn by_cells(&self) -> BTreeMap<String, &[Row]> {
        let cells = |&(kept, roll, number, Scope { target, after, cap }): &Key| {
            let target = target.map(|target| {
                target.map_or("none".to_owned(), |rank| self.rules.score_at(rank).to_string())
            });
            let numbers = [after, number.map(u16::from), cap.map(u16::from)]
                .map(|number| number.map(|number| number.to_string()).unwrap_or_default());
            format!("{kept},{roll},{},{}", target.unwrap_or_default(), numbers.join(","))
        };
        self.rows.iter().map(|(key, rows)| (cells(key), rows.as_slice())).collect()
    }

    /// The most specific row that fits, or its alternatives.
    pub fn rows(&self, from: Holding, roll: Dice, situation: Situation) -> &[Row] {
        let Scope { target, after, cap } = self.scope(situation);
        let or_any = |known: Option<u8>| known.map(Some).into_iter().chain([None]);
        let mut counts = or_any(cap).flat_map(|cap| {
            or_any(self.counts_rolls.then_some(from.rolls + 1)).map(move |number| (cap, number))
        });
        let find = |(cap, number)| {
            let mut scopes =
                [(target, after), (target, None), (None, after), (None, None)].into_iter();
            scopes.find_map(|(target, after)| {
                self.rows.get(&(from.kept, roll, number, Scope { target, after, cap }))
            })
        };
        counts.find_map(find).map_or(&[], Vec::as_slice)
    }

    /// The situation, without the parts that no row names. Equal scopes mean equal play.
    pub(super) fn scope(&self, situation: Situation) -> Scope {
        let target = match situation.target {
            Some(Rank::BUST) if self.zero_is_bust => Some(Rank(1)),
            target => target,
        };
        Scope {
            cap: (situation.cap > 0).then_some(situation.cap),
            target: self.targets.get(&target).copied(),
            after: self.afters.get(&(situation.after as u16)).copied(),
        }
    }
}
