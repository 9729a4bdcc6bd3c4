//! The keep language read straight off its description, a die at a time.

use std::cmp::Reverse;

use crate::game::{Dice, Face, Position, Score};
use crate::strategy::keep::KeepFile;
use crate::strategy::keep::syntax::{Action, Chance, Condition, Flag, Name, Number, Rule};

/// One roll, part-way through the rules.
struct Reading<'a> {
    file: &'a KeepFile,
    position: Position<'a>,
    taken: Dice,
    /// The die on offer.
    die: Face,
    /// A bit for each appearance of `chance`, which is set if it holds.
    draws: u32,
}

/// Tries every way that the file's draws can fall.
pub fn chance_of(file: &KeepFile, position: Position<'_>, wanted: Dice) -> f64 {
    let chances: Vec<&Chance> = file.conditions().flat_map(Condition::chances).collect();
    let mut total = 0.0;
    for draws in 0..1 << chances.len() {
        let mut reading = Reading { file, position, taken: Dice::NONE, die: Face::ALL[0], draws };
        if reading.keep() == wanted {
            total += chances.iter().map(|chance| reading.likelihood(chance)).product::<f64>();
        }
    }
    total
}

impl Reading<'_> {
    fn keep(&mut self) -> Dice {
        let Position { holding, roll, .. } = self.position;
        if self.position.course().is_forced(holding, roll) {
            return roll;
        }
        for rule in self.file.rules() {
            if rule.otherwise && !self.taken.is_empty() {
                continue;
            }
            match rule.action {
                Action::Stop if self.passes(rule) => break,
                Action::All if self.passes(rule) => return roll,
                _ => self.take_offers(rule),
            }
        }
        self.within_the_house_rules()
    }

    /// Only scoring dice that must go together can make the dice taken an illegal keep.
    fn within_the_house_rules(&self) -> Dice {
        let mut legal = self.position.keeps();
        if self.taken.is_empty() || legal.contains(&self.taken) {
            return self.taken;
        }
        legal.retain(|&keep| keep != self.position.roll);
        legal.sort_by_key(|keep| Reverse(keep.len()));
        legal.iter().copied().find(|&keep| self.taken.contains(keep)).unwrap_or(legal[0])
    }

    fn take_offers(&mut self, rule: &Rule) {
        for face in self.offers(rule.action) {
            self.die = face;
            if self.may_keep(face) && self.passes(rule) {
                self.taken = self.taken.with(face);
                if matches!(rule.action, Action::One(_) | Action::OneQualifier) {
                    break;
                }
            }
        }
    }

    fn offers(&self, action: Action) -> Vec<Face> {
        let mut highest_first: Vec<Face> = self.showing().faces().collect();
        highest_first.sort_by_key(|&face| Reverse((self.position.rules.value(face), face)));
        let keepable = highest_first.iter().copied().filter(|&face| self.may_keep(face));
        match action {
            Action::Stop | Action::All => Vec::new(),
            Action::Any => highest_first,
            Action::Highest => keepable.take(1).collect(),
            Action::Lowest => keepable.rev().take(1).collect(),
            Action::Every(face) | Action::One(face) => vec![face; self.showing().count(face)],
            Action::Qualifiers | Action::OneQualifier => self.missing_qualifiers_showing(),
        }
    }

    fn missing_qualifiers_showing(&self) -> Vec<Face> {
        let mut held = self.held();
        let mut showing = self.showing();
        let mut found = Vec::new();
        for &face in self.position.rules.qualifiers() {
            let die = Dice::NONE.with(face);
            if held.contains(die) {
                held = held.minus(die);
            } else if showing.contains(die) {
                showing = showing.minus(die);
                found.push(face);
            }
        }
        found
    }

    fn may_keep(&self, face: Face) -> bool {
        let rules = self.position.rules;
        !rules.in_order() || rules.is_in_order(self.held().with(face))
    }

    fn passes(&self, rule: &Rule) -> bool {
        rule.condition.as_ref().is_none_or(|condition| self.holds(condition))
    }

    fn comes_up(&self, chance: &Chance) -> bool {
        self.draws >> chance.index & 1 == 1
    }

    /// How likely it was that this draw fell as it did.
    fn likelihood(&self, chance: &Chance) -> f64 {
        let percent = self.value(&chance.percent);
        let percent = if self.comes_up(chance) { percent } else { 100 - percent };
        percent as f64 / 100.0
    }

    fn held(&self) -> Dice {
        self.position.kept().plus(self.taken)
    }

    fn showing(&self) -> Dice {
        self.position.roll.minus(self.taken)
    }

    fn bank(&self) -> Score {
        self.position.rules.score(self.position.kept().plus(self.position.roll))
    }

    fn holds(&self, condition: &Condition) -> bool {
        let Position { rules, .. } = self.position;
        match condition {
            Condition::Flag(Flag::Qualified) => rules.missing(self.held()).is_empty(),
            Condition::Chance(chance) => self.comes_up(chance),
            Condition::Flag(Flag::HasTarget) => self.position.target().is_some(),
            Condition::Flag(Flag::BankWins) => {
                self.position.target().is_some_and(|target| rules.beats(self.bank(), target))
            }
            Condition::Compare(left, relation, right) => {
                relation.holds(self.value(left), self.value(right))
            }
            Condition::Same(pair) => self.holds(&pair[0]) == self.holds(&pair[1]),
            Condition::Not(inner) => !self.holds(inner),
            Condition::And(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Or(parts) => parts.iter().any(|part| self.holds(part)),
        }
    }

    fn value(&self, number: &Number) -> i64 {
        match number {
            Number::Literal(value) => *value,
            Number::Param(index) => self.file.params()[*index].value,
            Number::Name(name) => self.named(*name),
            Number::Negated(inner) => -self.value(inner),
            Number::Sum(parts) => parts.iter().map(|part| self.value(part)).sum(),
            Number::Product(parts) => parts.iter().map(|part| self.value(part)).product(),
        }
    }

    fn named(&self, name: Name) -> i64 {
        let rules = self.position.rules;
        let number = |score| match score {
            Score::Points(points) => i64::from(points),
            Score::Bust if rules.low_wins() => i64::from(rules.most_points()) + 1,
            Score::Bust => 0,
        };
        match name {
            Name::Rolled => self.position.roll.len() as i64,
            Name::Taken => self.taken.len() as i64,
            Name::Left => self.showing().len() as i64,
            Name::Missing => rules.missing(self.held()).len() as i64,
            Name::Spare => self.named(Name::Left) - self.named(Name::Missing),
            Name::Score => rules.points(self.held()).into(),
            Name::Bank => number(self.bank()),
            Name::Die => self.die.pips().into(),
            Name::Target => self.position.target().map_or(0, number),
            Name::Need => {
                let margin = if rules.low_wins() { -1 } else { 1 };
                self.named(Name::Target) + margin - self.named(Name::Score)
            }
            Name::After => self.position.after() as i64,
            Name::RollNumber => self.position.roll_number().unwrap() as i64,
            Name::RollsLeft => self.position.rolls_left() as i64,
            Name::ToGo => self.position.situation.totals.to_go.into(),
            Name::RivalToGo => self.position.situation.totals.rival_to_go.into(),
            Name::Lead => self.position.situation.totals.lead.into(),
            Name::TurnsLeft => self.position.situation.totals.turns_left.into(),
            Name::Showing(face) => self.showing().count(face) as i64,
            Name::Kept(face) => self.held().count(face) as i64,
        }
    }
}
