//! The keep language read straight off its description, a die at a time.

use crate::game::{Dice, Face, Position, Score};
use crate::strategy::keep::KeepFile;
use crate::strategy::keep::syntax::{Action, Condition, Flag, Name, Number};

struct Reading<'a> {
    file: &'a KeepFile,
    position: Position<'a>,
    taken: Dice,
    die: Face,
    draws: u32,
}

/// Tries every way that the file's draws can fall.
pub fn chance_of(file: &KeepFile, position: Position<'_>, wanted: Dice) -> f64 {
    let turn = Reading { file, position, taken: Dice::NONE, die: Face::ALL[0], draws: 0 };
    let percents: Vec<i64> = file
        .conditions()
        .flat_map(Condition::chances)
        .map(|chance| turn.value(&chance.percent))
        .collect();
    let chance = |draws: u32| {
        let each = percents
            .iter()
            .zip(0..)
            .map(|(&percent, bit)| if draws >> bit & 1 == 1 { percent } else { 100 - percent });
        each.map(|percent| percent as f64 / 100.0).product::<f64>()
    };
    (0..1 << percents.len())
        .filter(|&draws| keep(file, position, draws) == wanted)
        .map(chance)
        .sum()
}

fn keep(file: &KeepFile, position: Position<'_>, draws: u32) -> Dice {
    let mut turn = Reading { file, position, taken: Dice::NONE, die: Face::ALL[0], draws };
    let rules = position.rules;
    if position.course().is_forced(position.holding, position.roll) {
        return position.roll;
    }
    let may_keep =
        |turn: &Reading, face| !rules.in_order() || rules.is_in_order(turn.held().with(face));
    for rule in file.rules.iter() {
        if rule.otherwise && !turn.taken.is_empty() {
            continue;
        }
        let passes =
            |turn: &Reading| rule.condition.as_ref().is_none_or(|condition| turn.holds(condition));
        let mut by_value: Vec<Face> = turn.showing().faces().collect();
        by_value.sort_by_key(|&face| std::cmp::Reverse((rules.value(face), face)));
        let offers: Vec<Face> = match rule.action {
            Action::Stop if passes(&turn) => break,
            Action::All if passes(&turn) => return position.roll,
            Action::Stop | Action::All => Vec::new(),
            Action::Any => by_value,
            Action::Highest => {
                by_value.into_iter().find(|&face| may_keep(&turn, face)).into_iter().collect()
            }
            Action::Lowest => {
                by_value.into_iter().rfind(|&face| may_keep(&turn, face)).into_iter().collect()
            }
            Action::Every(face) | Action::One(face) => vec![face; turn.showing().count(face)],
            Action::Qualifiers | Action::OneQualifier => {
                let (mut held, mut showing) = (turn.held(), turn.showing());
                let take = |dice: &mut Dice, face| {
                    (dice.count(face) > 0)
                        .then(|| *dice = dice.minus(Dice::NONE.with(face)))
                        .is_some()
                };
                rules
                    .qualifiers()
                    .iter()
                    .copied()
                    .filter(|&face| !take(&mut held, face) && take(&mut showing, face))
                    .collect()
            }
        };
        for face in offers {
            turn.die = face;
            if may_keep(&turn, face) && passes(&turn) {
                turn.taken = turn.taken.with(face);
                if matches!(rule.action, Action::One(_) | Action::OneQualifier) {
                    break;
                }
            }
        }
    }
    turn.taken
}

impl Reading<'_> {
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
            Condition::Chance(chance) => self.draws >> chance.index & 1 == 1,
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
            Number::Param(index) => self.file.params[*index].value,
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
                self.named(Name::Target) + if rules.low_wins() { -1 } else { 1 }
                    - self.named(Name::Score)
            }
            Name::After => self.position.after() as i64,
            Name::RollNumber => self.position.roll_number().unwrap() as i64,
            Name::RollsLeft => self.position.rolls_left() as i64,
            Name::Showing(face) => self.showing().count(face) as i64,
            Name::Kept(face) => self.held().count(face) as i64,
        }
    }
}
