//! Asking any kind of strategy about every position that it can reach.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::classes::{Classes, Partition};
use super::keep::{Interpreter, KeepFile};
use super::play::{Decision, Listing, Play};
use super::table::DecisionTable;
use super::{Lanes, Strategy};
use crate::error::{Error, Result};
use crate::game::{DICE_SETS, Dice, Position, Rules, Situation};

/// A strategy as it was written.
#[derive(Clone)]
pub(crate) enum WrittenStrategy {
    Keep(KeepFile),
    Table(Arc<DecisionTable>),
    Rust(Arc<dyn Strategy + Send + Sync>),
}

/// What to walk through: up to 64 situations.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub label: &'a str,
    pub rules: &'a Rules,
    pub situations: &'a [Situation],
    /// Called now and then, and may stop the walk.
    pub check: &'a dyn Fn() -> Result<()>,
}

impl WrittenStrategy {
    pub fn plays_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Keep(own), Self::Keep(other)) => own.plays_like(other),
            (Self::Table(own), Self::Table(other)) => Arc::ptr_eq(own, other),
            (Self::Rust(own), Self::Rust(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    /// Refuses a keep file that would take too long to compile for so many situations.
    pub fn classes(&self, label: &str, rules: &Rules, situations: &[Situation]) -> Result<Classes> {
        let mut partition = Partition::new(situations);
        match self {
            Self::Keep(file) => file.tell_apart(rules, &mut partition),
            Self::Table(table) => partition.split_by(|situation| table.scope(situation)),
            Self::Rust(_) => partition.split_by(|situation| situation),
        }
        let classes = partition.classes();
        match self {
            Self::Keep(file) => file.check_effort(label, rules, classes.examples.len())?,
            Self::Table(_) | Self::Rust(_) => {}
        }
        Ok(classes)
    }

    /// The strategy's keep in one position, checked.
    pub fn keep(&self, label: &str, position: &Position<'_>) -> Result<Dice> {
        let Position { rules, kept, roll, situation, .. } = *position;
        let keep = match self {
            Self::Keep(file) => Some(file.explain(rules, kept, roll, situation).keep()),
            Self::Table(table) => {
                table.check_rules(label, rules)?;
                table.row(kept, roll, situation).map(|row| row.keep)
            }
            Self::Rust(strategy) => Some(strategy.keep(position)),
        };
        match keep {
            Some(keep) if position.check_keep(keep).is_ok() => Ok(keep),
            _ => Err(self.refuse(label, position, keep)),
        }
    }

    /// A play for every position, reached or not. Where the strategy has no legal keep, which can
    /// only be off its own path, it makes that of `spare`.
    pub fn everywhere(
        &self,
        label: &str,
        rules: &Rules,
        situation: Situation,
        spare: &Play,
    ) -> Play {
        let (situations, mut listing) = ([situation], Listing::new());
        let interpreter = self.interpreter(rules, &situations);
        for kept in Dice::up_to(rules.dice() - 1) {
            for roll in Dice::of_size(rules.dice() - kept.len()) {
                let keep = match &interpreter {
                    Some(interpreter) => Some(interpreter.explain(kept, roll).keep()),
                    None => self.keep(label, &Position::at(rules, kept, roll, situation)).ok(),
                };
                let held = keep.filter(|keep| !keep.is_empty()).map(|keep| kept.plus(keep));
                listing.push(kept, held.unwrap_or_else(|| spare.hold(kept, roll)));
            }
        }
        Play::Listed(listing)
    }

    fn interpreter<'a>(
        &self,
        rules: &'a Rules,
        situations: &'a [Situation],
    ) -> Option<Interpreter<'a>> {
        match self {
            Self::Keep(file) => Some(Interpreter::new(file, rules, situations)),
            _ => None,
        }
    }

    /// Calls `visit` with each decision reached, and the situations that make it. Kept dice come
    /// fewest first, and the rolls of each in order.
    pub fn walk(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        self.walk_with(walk, |held| held, visit)
    }

    /// A shorter walk for those who need only the final scores: kept dice that the strategy
    /// cannot tell apart are all replaced by one of them.
    pub fn walk_briefly(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        if !matches!(self, Self::Keep(file) if !file.counts_kept_faces()) {
            return self.walk(walk, visit);
        }
        let rules = walk.rules;
        let mut first_alike = FxHashMap::default();
        let alike = |kept: Dice| {
            *first_alike
                .entry((kept.len(), rules.missing(kept), rules.points(kept)))
                .or_insert(kept)
        };
        let alike: Vec<Dice> = Dice::up_to(rules.dice()).map(alike).collect();
        self.walk_with(walk, |held| alike[held.index()], visit)
    }

    fn walk_with(
        &self,
        Walk { label, rules, situations, check }: Walk<'_>,
        stand_in: impl Fn(Dice) -> Dice,
        mut visit: impl FnMut(Decision, Lanes),
    ) -> Result<()> {
        let interpreter = self.interpreter(rules, situations);
        let position = |kept, roll, lane| Position::at(rules, kept, roll, situations[lane]);
        let (mut reached, mut answers) = ([Lanes::NONE; DICE_SETS], Vec::new());
        reached[Dice::NONE.index()] = Lanes::select(situations, |_| true);
        for kept in Dice::up_to(rules.dice() - 1) {
            let lanes = reached[kept.index()];
            if lanes.is_empty() {
                continue;
            }
            if kept.index() % 8 == 0 {
                check()?;
            }
            let mut stuck = None;
            let mut decided = |roll: Dice, held: Dice, lanes: Lanes| {
                if held == kept {
                    stuck = stuck.or(lanes.iter().next().map(|lane| position(kept, roll, lane)));
                }
                let held = stand_in(held);
                reached[held.index()] = reached[held.index()] | lanes;
                visit(Decision { kept, roll, held }, lanes);
            };
            if let Some(interpreter) = &interpreter {
                interpreter.decide_rolls(kept, lanes, &mut decided);
            } else {
                for roll in Dice::of_size(rules.dice() - kept.len()) {
                    for lane in lanes.iter() {
                        let keep = self.keep(label, &position(kept, roll, lane))?;
                        decided(roll, kept.plus(keep), Lanes::only(lane));
                        if matches!(self, Self::Rust(_)) {
                            answers.push((position(kept, roll, lane), keep));
                        }
                    }
                }
            }
            if let Some(position) = stuck {
                return Err(self.refuse(label, &position, Some(Dice::NONE)));
            }
        }
        // Backwards, so that no counter or cycle can be at the same point both times.
        answers.iter().rev().try_for_each(|(position, keep)| self.confirm(label, position, *keep))
    }

    /// Asks again, since a table can hold only one answer for a position.
    fn confirm(&self, label: &str, position: &Position<'_>, first: Dice) -> Result<()> {
        let second = self.keep(label, position)?;
        if second == first {
            return Ok(());
        }
        Err(Error::IllegalKeep {
            strategy: label.to_owned(),
            problem: format!("keeps {first} from {position}, and {second} when asked again"),
            fix: "make the keep depend on the position alone".to_owned(),
        })
    }

    fn refuse(&self, label: &str, position: &Position<'_>, keep: Option<Dice>) -> Error {
        let problem = match keep {
            None => format!("has no row for {position}"),
            Some(Dice::NONE) => format!("keeps nothing from {position}"),
            Some(keep) => format!("keeps {keep} from {position}"),
        };
        let fix = match self {
            Self::Keep(_) => "every roll must keep a die: end the file with `otherwise keep \
                              highest`, and let no `stop` come before a die is kept"
                .to_owned(),
            Self::Table(_) => {
                format!("add a row such as `{},{},,,{1}`", position.kept(), position.roll())
            }
            Self::Rust(_) => "keep at least one die, and only dice from the roll".to_owned(),
        };
        Error::IllegalKeep { strategy: label.to_owned(), problem, fix }
    }
}
