//! Asking any kind of strategy about every position that it can reach.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::classes::{Classes, Partition};
use super::keep::syntax::Name;
use super::keep::{Interpreter, KeepFile};
use super::play::Decision;
use super::table::DecisionTable;
use super::{Choices, Chooser, Lanes, Strategy, tidy_choices};
use crate::game::{Course, Dice, Holding, Position, Rules, Situation};
use crate::message::words::listed;
use crate::message::{Error, Result};

/// A strategy as it was written.
#[derive(Clone)]
pub(crate) enum WrittenStrategy {
    Keep(KeepFile),
    Table(Arc<DecisionTable>),
    Rust(Arc<dyn Strategy + Send + Sync>),
}

/// What to walk through: up to 64 situations with one cap.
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

    /// Whether it looks at the number of the roll.
    pub fn counts_rolls(&self) -> bool {
        match self {
            Self::Keep(file) => file.uses(|name| name == Name::RollNumber),
            Self::Table(table) => table.counts_rolls(),
            Self::Rust(strategy) => strategy.counts_rolls(),
        }
    }

    pub fn course<'a>(&self, rules: &'a Rules, situation: Situation) -> Course<'a> {
        Course::new(rules, situation.cap).counting(self.counts_rolls())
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

    /// Answers for any position of one situation, with checked keeps.
    pub fn chooser<'a>(
        &'a self,
        label: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Chooser<'a> {
        let interpreter = self.interpreter(rules, &[situation]);
        Box::new(move |from, roll| {
            let position = Position::at(rules, from, roll, situation);
            let Some(interpreter) = &interpreter else { return self.choices(label, &position) };
            let ways = interpreter.explain(from, roll);
            self.checked(
                label,
                &position,
                ways.iter().map(|way| (way.keep(), way.weight)).collect(),
            )
        })
    }

    /// The strategy's keeps in one position, checked.
    pub fn choices(&self, label: &str, position: &Position<'_>) -> Result<Choices> {
        let Position { rules, holding, roll, situation, .. } = *position;
        if let Self::Table(table) = self {
            table.check_rules(label, rules)?;
        }
        let choices = match self {
            _ if position.course().is_forced(holding, roll) => vec![(roll, 1.0)],
            Self::Keep(_) => return self.chooser(label, rules, situation)(holding, roll),
            Self::Table(table) => table
                .rows(holding, roll, situation)
                .iter()
                .map(|row| (row.keep, row.weight))
                .collect(),
            Self::Rust(strategy) => strategy.choices(position),
        };
        self.checked(label, position, choices)
    }

    fn checked(
        &self,
        label: &str,
        position: &Position<'_>,
        mut choices: Choices,
    ) -> Result<Choices> {
        let total: f64 = choices.iter().map(|choice| choice.1).sum();
        let is_sound = total.is_normal() && choices.iter().all(|choice| choice.1 >= 0.0);
        if !(is_sound || choices.is_empty() && matches!(self, Self::Table(_))) {
            return Err(Error::IllegalKeep {
                strategy: label.to_owned(),
                problem: format!("gives weights that are no chances for {position}"),
                fix: "give finite weights, none below 0 and at least one above".to_owned(),
            });
        }
        tidy_choices(&mut choices);
        match choices.iter().find(|choice| position.check_keep(choice.0).is_err()) {
            None if !choices.is_empty() => Ok(choices),
            illegal => Err(self.refuse(label, position, illegal.map(|choice| choice.0))),
        }
    }

    fn interpreter<'a>(
        &self,
        rules: &'a Rules,
        situations: &[Situation],
    ) -> Option<Interpreter<'a>> {
        match self {
            Self::Keep(file) => Some(Interpreter::new(file, rules, situations)),
            _ => None,
        }
    }

    /// Calls `visit` with each decision reached, and the situations that make it. Holdings come in
    /// order, and so do the rolls of each.
    pub fn walk(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        self.walk_with(walk, |held| held, visit)
    }

    /// A shorter walk for those who need only the final scores: kept dice that the strategy
    /// cannot tell apart are all replaced by one of them.
    pub fn walk_briefly(&self, walk: Walk<'_>, visit: impl FnMut(Decision, Lanes)) -> Result<()> {
        if !matches!(self, Self::Keep(file) if !file.uses(|name| matches!(name, Name::Kept(_)))) {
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
        let clock = self.course(rules, situations[0]).clock;
        let position = |from, roll, lane| Position::at(rules, from, roll, situations[lane]);
        let (mut reached, mut answers) = (vec![Lanes::NONE; clock.room(rules)], Vec::new());
        reached[Holding::START.index()] = Lanes::select(situations, |_| true);
        for from in clock.unfinished(rules) {
            let (lanes, kept) = (reached[from.index()], from.kept);
            if lanes.is_empty() {
                continue;
            }
            if kept.index() % 8 == 0 {
                check()?;
            }
            let mut stuck = None;
            let mut decided = |roll: Dice, held: Dice, weight: f64, lanes: Lanes| {
                if held == kept && rules.must_keep() {
                    stuck = stuck.or(lanes.iter().next().map(|lane| position(from, roll, lane)));
                }
                let held = stand_in(held);
                let next = &mut reached[clock.next(from, held).index()];
                *next = *next | lanes;
                visit(Decision { from, roll, held, weight }, lanes);
            };
            if let Some(interpreter) = &interpreter {
                interpreter.decide_rolls(
                    from,
                    Dice::of_size(rules.dice() - kept.len()),
                    lanes,
                    &mut decided,
                );
            } else {
                for roll in Dice::of_size(rules.dice() - kept.len()) {
                    for lane in lanes.iter() {
                        let choices = self.choices(label, &position(from, roll, lane))?;
                        for &(keep, weight) in &choices {
                            decided(roll, kept.plus(keep), weight, Lanes::only(lane));
                        }
                        if matches!(self, Self::Rust(_)) {
                            answers.push((position(from, roll, lane), choices));
                        }
                    }
                }
            }
            if let Some(position) = stuck {
                return Err(self.refuse(label, &position, Some(Dice::NONE)));
            }
        }
        // Backwards, so that no counter or cycle can be at the same point both times.
        answers.iter().rev().try_for_each(|(position, first)| self.confirm(label, position, first))
    }

    /// Asks again, since a table can hold only one answer for a position.
    fn confirm(&self, label: &str, position: &Position<'_>, first: &Choices) -> Result<()> {
        let second = self.choices(label, position)?;
        if second == *first {
            return Ok(());
        }
        let [first, second] =
            [first, &second].map(|choices| listed(choices.iter().map(|choice| choice.0), "or"));
        Err(Error::IllegalKeep {
            strategy: label.to_owned(),
            problem: format!("keeps {first} from {position}, and {second} when asked again"),
            fix: "make the keep depend on the position alone, or give weights in `choices`"
                .to_owned(),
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
            Self::Rust(_) => {
                "keep at least one die, and only one of the position's legal keeps".to_owned()
            }
        };
        Error::IllegalKeep { strategy: label.to_owned(), problem, fix }
    }
}
