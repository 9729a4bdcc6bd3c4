//! Asking any kind of strategy about every position that it can reach.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::keep::{KeepFile, Runner};
use super::play::Decision;
use super::table::DecisionTable;
use super::{Lanes, Strategy};
use crate::error::{Error, Result};
use crate::game::{DICE_SETS, Dice, Position, Rules, Situation};

/// A strategy as it was written.
#[derive(Clone)]
pub(crate) enum Source {
    Keep(KeepFile),
    Table(Arc<DecisionTable>),
    Rust(Arc<dyn Strategy + Send + Sync>),
}

/// Situations, grouped where a strategy cannot tell them apart.
pub(crate) struct Classes {
    pub examples: Vec<Situation>,
    pub class_of: FxHashMap<Situation, usize>,
}

impl Source {
    pub fn classes(&self, rules: &Rules, situations: &[Situation]) -> Classes {
        let marks: Box<dyn Fn(Situation) -> Vec<i64>> = match self {
            Self::Keep(file) => Box::new(file.marks(rules)),
            Self::Table(table) => Box::new(|situation| table.marks(situation)),
            Self::Rust(_) => Box::new(|Situation { target, after }| {
                vec![target.map_or(-1, |rank| rank.0.into()), after as i64]
            }),
        };
        let mut seen = FxHashMap::default();
        let mut classes = Classes { examples: Vec::new(), class_of: FxHashMap::default() };
        for &situation in situations {
            classes.class_of.entry(situation).or_insert_with(|| {
                *seen.entry(marks(situation)).or_insert_with(|| {
                    classes.examples.push(situation);
                    classes.examples.len() - 1
                })
            });
        }
        classes
    }

    /// The strategy's keep in one position, checked.
    pub fn keep(&self, label: &str, position: &Position<'_>) -> Result<Dice> {
        let Position { rules, kept, roll, situation } = *position;
        let keep = match self {
            Self::Keep(file) => Some(file.explain(rules, kept, roll, situation).keep()),
            Self::Table(table) => {
                table.check_rules(label, rules)?;
                table.row(kept, roll, situation).map(|row| row.keep)
            }
            Self::Rust(strategy) => Some(strategy.keep(position)),
        };
        match keep {
            Some(keep) if !keep.is_empty() && roll.contains(keep) => Ok(keep),
            _ => Err(self.refuse(label, position, keep)),
        }
    }

    /// Calls `visit` with each decision reached in up to 64 `situations`, and the situations
    /// that make it. Kept dice come fewest first, and the rolls of each in order.
    pub fn walk(
        &self,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        visit: impl FnMut(Decision, Lanes),
    ) -> Result<()> {
        self.walk_with(label, rules, situations, |held| held, visit)
    }

    /// A shorter walk for those who need only the final scores: kept dice that the strategy
    /// cannot tell apart are all replaced by one of them.
    pub fn walk_briefly(
        &self,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        visit: impl FnMut(Decision, Lanes),
    ) -> Result<()> {
        if !matches!(self, Self::Keep(file) if !file.counts_kept_faces()) {
            return self.walk(label, rules, situations, visit);
        }
        let mut first_alike = FxHashMap::default();
        let alike = |kept: Dice| {
            *first_alike
                .entry((kept.len(), rules.missing(kept), rules.points(kept)))
                .or_insert(kept)
        };
        let alike: Vec<Dice> = Dice::up_to(rules.dice()).map(alike).collect();
        self.walk_with(label, rules, situations, |held| alike[held.index()], visit)
    }

    fn walk_with(
        &self,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        stand_in: impl Fn(Dice) -> Dice,
        mut visit: impl FnMut(Decision, Lanes),
    ) -> Result<()> {
        let runner = match self {
            Self::Keep(file) => Some(Runner::new(file, rules, situations)),
            _ => None,
        };
        let position =
            |kept, roll, lane| Position { rules, kept, roll, situation: situations[lane] };
        let (mut reached, mut answers) = ([Lanes::NONE; DICE_SETS], Vec::new());
        reached[Dice::NONE.index()] = Lanes::select(situations, |_| true);
        for kept in Dice::up_to(rules.dice() - 1) {
            let lanes = reached[kept.index()];
            if lanes.is_empty() {
                continue;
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
            if let Some(runner) = &runner {
                runner.decide_rolls(kept, lanes, &mut decided);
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
