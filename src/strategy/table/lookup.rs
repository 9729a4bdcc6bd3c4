//! A decision table that has been read, and finding the row that it plays.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Dice, Holding, Rank, Rules, Situation};
use crate::message::{Error, Result};
use crate::sheet::weight::Scale;

/// A table whose every row is a legal keep.
#[derive(Debug, Default)]
pub(crate) struct DecisionTable {
    /// What it was read under, which decides what its targets and positions mean.
    pub(super) rules: Rules,
    /// Several rows under one key are alternatives, drawn by weight.
    pub(super) rows: FxHashMap<Key, Vec<Row>>,
    pub(super) counts_rolls: bool,
    /// The targets that some row names.
    pub(super) targets: FxHashSet<Option<Rank>>,
    /// The numbers of seats to come that some row names.
    pub(super) afters: FxHashSet<u16>,
    /// Set where 0 is a real score but the table never says `bust`, so 0 stands for both.
    pub zero_is_bust: bool,
}

/// Where a row applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub kept: Dice,
    pub roll: Dice,
    /// `None` is "any other".
    pub roll_number: Option<u8>,
    pub scope: Scope,
}

/// The situations that a row is for. `None` is "any other".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    /// `Some(None)` is a turn with no score to beat.
    pub(super) target: Option<Option<Rank>>,
    pub(super) after: Option<u16>,
    pub(super) cap: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub keep: Dice,
    pub line: u32,
    pub weight: f64,
    /// How the weight was written. It matters only until the whole table has been read.
    pub(super) scale: Scale,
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

    /// The most specific row that fits, or its alternatives. A row that names the cap comes first,
    /// then one that names the roll's number, then the target, and then the seats to come.
    pub fn rows(&self, from: Holding, roll: Dice, situation: Situation) -> &[Row] {
        let known = self.scope(situation);
        let known_number = self.counts_rolls.then_some(from.rolls + 1);
        for cap in named_then_any(known.cap) {
            for roll_number in named_then_any(known_number) {
                for target in named_then_any(known.target) {
                    for after in named_then_any(known.after) {
                        let scope = Scope { target, after, cap };
                        let key = Key { kept: from.kept, roll, roll_number, scope };
                        if let Some(rows) = self.rows.get(&key) {
                            return rows;
                        }
                    }
                }
            }
        }
        &[]
    }

    /// The situation, without the parts that no row names. Equal scopes mean equal play.
    pub fn scope(&self, situation: Situation) -> Scope {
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

    /// Every position's rows, under its `kept,roll,target,after,roll_number,cap`.
    pub fn by_cells(&self) -> BTreeMap<String, &[Row]> {
        self.rows.iter().map(|(&key, rows)| (self.cells(key), rows.as_slice())).collect()
    }

    fn cells(&self, key: Key) -> String {
        let Key { kept, roll, roll_number, scope } = key;
        let target = match scope.target {
            None => String::new(),
            Some(None) => "none".to_owned(),
            Some(Some(rank)) => self.rules.score_at(rank).to_string(),
        };
        let after = or_empty(scope.after);
        let roll_number = or_empty(roll_number);
        let cap = or_empty(scope.cap);
        format!("{kept},{roll},{target},{after},{roll_number},{cap}")
    }
}

/// The value, if there is one, and then `None`.
fn named_then_any<T>(value: Option<T>) -> impl Iterator<Item = Option<T>> {
    value.into_iter().map(Some).chain([None])
}

fn or_empty(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
