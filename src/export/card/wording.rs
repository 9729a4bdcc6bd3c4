//! The words for each action and condition, and for the terms that they use.

use super::CardRule;
use crate::game::{Face, Rules, Score};
use crate::message::words::{counted, listed};
use crate::strategy::keep::clause::{Clause, Scale};
use crate::strategy::keep::syntax::{Action, Condition, Flag, Name, Relation, Rule};

/// A table by the seats to come stops here, and says what each further one adds.
const MOST_AFTER: i64 = 6;

pub(super) struct Writer<'a> {
    rules: &'a Rules,
    /// The tables of the rule being written, and how many the card has had.
    tables: Vec<[Vec<String>; 2]>,
    count: usize,
    used: Vec<Name>,
    has_chance: bool,
}

impl<'a> Writer<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, tables: Vec::new(), count: 0, used: Vec::new(), has_chance: false }
    }

    pub fn rule(&mut self, rule: &Rule) -> CardRule {
        let conditions = match &rule.condition {
            Some(Condition::And(parts)) => self.lines(parts, "and", "or"),
            Some(Condition::Or(parts)) => self.lines(parts, "or if", "and"),
            Some(only) => vec![format!("if {}", self.condition(only))],
            None => Vec::new(),
        };
        let lead = if rule.otherwise { "Nothing new kept yet? " } else { "" };
        CardRule {
            line: rule.line,
            action: format!("{lead}{}", self.action(rule.action)),
            conditions,
            tables: std::mem::take(&mut self.tables),
        }
    }

    /// A line for each part. The first begins with "if", and the others with `joint`.
    fn lines(&mut self, parts: &[Condition], joint: &str, rival: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for part in self.parts(parts, &[rival]) {
            lines.push(format!("{} {part}", if lines.is_empty() { "if" } else { joint }));
        }
        lines
    }

    /// The words for each part of a list. "A or B and C" can be read two ways, so a part that has
    /// one of the `rivals` of the word that joins them is put in brackets.
    fn parts(&mut self, parts: &[Condition], rivals: &[&str]) -> Vec<String> {
        let mut worded = Vec::new();
        for part in parts {
            let words = self.condition(part);
            let is_open_ended = matches!(
                (part, Clause::of(part)),
                (Condition::Not(_) | Condition::Same(_), Clause::Other(_))
            );
            let has_rival = words.split(' ').any(|word| rivals.contains(&word));
            worded.push(if is_open_ended || has_rival { format!("({words})") } else { words });
        }
        worded
    }

    /// "a 1 and a 4".
    fn qualifiers(&self, conjunction: &str) -> String {
        listed(self.rules.qualifiers().iter().map(|face| format!("a {face}")), conjunction)
    }

    fn action(&self, action: Action) -> String {
        let (mut by_value, mut qualifiers) = (Face::ALL, self.rules.qualifiers().to_vec());
        by_value.sort_by_key(|&face| self.rules.value(face));
        qualifiers.dedup();
        let qualifiers: Vec<String> = qualifiers.iter().map(|face| format!("a {face}")).collect();
        let downwards = listed(by_value.iter().rev(), "then");
        match action {
            Action::Qualifiers | Action::OneQualifier if qualifiers.is_empty() => {
                "Keep a qualifier (this game has none)".to_owned()
            }
            Action::Qualifiers => {
                format!("Keep each qualifier that you lack: {}", qualifiers.join(", then "))
            }
            Action::OneQualifier => {
                format!("Keep one qualifier that you lack: {}", qualifiers.join(", or else "))
            }
            Action::Every(face) => format!("Keep {face}s"),
            Action::One(face) => format!("Keep one {face}"),
            Action::Any if by_value == Face::ALL => "Keep dice from the highest down".to_owned(),
            Action::Any => format!("Keep dice in the order {downwards}"),
            Action::Highest if by_value == Face::ALL => "Keep the highest die".to_owned(),
            Action::Highest => format!("Keep one die, trying {downwards}"),
            Action::Lowest if by_value == Face::ALL => "Keep the lowest die".to_owned(),
            Action::Lowest => format!("Keep one die, trying {}", listed(by_value, "then")),
            Action::All => "Keep everything and stop".to_owned(),
            Action::Stop => "Skip the rules below".to_owned(),
        }
    }

    fn condition(&mut self, condition: &Condition) -> String {
        let parts = condition.parts();
        match (condition, Clause::of(condition)) {
            (_, Clause::Is(flag, holds)) => self.flag(flag, holds),
            (_, Clause::Compare { name, relation, scale: None, extra }) => {
                self.bounded(name, relation, extra)
            }
            (_, Clause::Compare { name, relation, scale: Some(scale), extra }) => {
                self.scaled(name, relation, scale, extra)
            }
            (Condition::Compare(left, relation, right), _) => {
                condition.each_name(&mut |name| self.used.push(name));
                let [left, right] = [left, right]
                    .map(|side| side.written(&|name| self.noun(name)).replace('*', "×"));
                format!("{left} is {} {right}", bound(*relation))
            }
            (Condition::Chance(chance), _) => {
                self.has_chance = true;
                format!("a chance of {} in 100 comes up", chance.percent)
            }
            (Condition::And(_), _) if parts.is_empty() => "always".to_owned(),
            (Condition::Or(_), _) if parts.is_empty() => "never".to_owned(),
            (Condition::And(_), _) => self.parts(parts, &["or"]).join(" and "),
            (Condition::Or(_), _) => {
                format!("either {}", self.parts(parts, &["and"]).join(", or "))
            }
            (Condition::Same(_), _) => {
                let parts = self.parts(parts, &["and", "or"]);
                format!("these are both so, or neither is: {}", parts.join("; "))
            }
            (Condition::Not(_) | Condition::Flag(_), _) => {
                format!("it is not so that {}", self.parts(parts, &["and", "or"]).concat())
            }
        }
    }

    fn flag(&mut self, flag: Flag, holds: bool) -> String {
        self.used.extend((flag == Flag::BankWins).then_some(Name::Target));
        match (flag, holds) {
            (Flag::Qualified, _) if self.rules.qualifiers().is_empty() => if holds {
                "you have qualified, as always"
            } else {
                "you have not qualified, which cannot be"
            }
            .to_owned(),
            (Flag::Qualified, true) => format!("you hold {}", self.qualifiers("and")),
            (Flag::Qualified, false) => format!("you still lack {}", self.qualifiers("or")),
            (Flag::BankWins, true) => {
                "you are not first, and stopping now beats the target".to_owned()
            }
            (Flag::BankWins, false) => {
                "you are first, or stopping now would not beat the target".to_owned()
            }
            (Flag::HasTarget, true) => "somebody has rolled before you".to_owned(),
            (Flag::HasTarget, false) => "you roll first".to_owned(),
        }
    }

    fn bounded(&mut self, name: Name, relation: Relation, extra: i64) -> String {
        let only_busts_fail = |score| {
            relation.holds(self.rules.to_number(score).into(), extra) == (score != Score::Bust)
        };
        if name == Name::Bank
            && self
                .rules
                .outcomes()
                .into_iter()
                .map(|rank| self.rules.score_at(rank))
                .all(only_busts_fail)
        {
            return format!("the dice held and showing include {}", self.qualifiers("and"));
        }
        self.used.push(name);
        let is_none = extra == 0 && matches!(relation, Relation::AtMost | Relation::Equal);
        let count = |noun: &str| {
            if is_none {
                counted(0, noun).replacen('0', "no", 1)
            } else {
                format!("{} {}", bound(relation), counted(extra as u64, noun))
            }
        };
        match name {
            _ if extra < 0 => format!("{} is {} {extra}", self.noun(name), bound(relation)),
            Name::Rolled => format!("you just rolled {}", count("die")),
            Name::Taken => format!("you have kept {} from this roll", count("die")),
            Name::Left => format!("you have {} showing", count("die")),
            Name::Missing => format!("you lack {}", count("qualifier")),
            Name::Spare => format!("you have {} spare", count("die")),
            Name::Score => format!("you hold {}", count("point")),
            Name::Bank => format!("stopping now would score {} {extra}", bound(relation)),
            Name::RollsLeft => format!("you have {} left after this one", count("roll")),
            Name::After if is_none => "you roll last".to_owned(),
            Name::After => format!("you have {} after you", count("player")),
            Name::Showing(face) => format!("you see {} showing", count(WORDS[face.index()])),
            Name::Kept(face) => format!("you hold {}", count(WORDS[face.index()])),
            _ => format!("{} is {} {extra}", self.noun(name), bound(relation)),
        }
    }

    /// A multiple of something with few values becomes a table, so that nobody need multiply.
    fn scaled(
        &mut self,
        name: Name,
        relation: Relation,
        Scale { times, of }: Scale,
        extra: i64,
    ) -> String {
        self.used.extend([name, of]);
        let (subject, (least, most)) = (
            format!("{} is {}", self.noun(name), bound(relation)),
            of.range(self.rules).into_inner(),
        );
        let values = least.max(0)..=if of == Name::After { MOST_AFTER } else { most };
        if *values.end() > MOST_AFTER || (times, extra) == (1, 0) {
            let multiple = if times == 1 { String::new() } else { format!("{times} × ") };
            let more = match extra {
                0 => String::new(),
                ..0 => format!(" minus {}", -extra),
                _ => format!(" plus {extra}"),
            };
            return format!("{subject} {multiple}{}{more}", self.noun(of));
        }
        self.count += 1;
        let letter = if self.count <= 26 {
            char::from(b'@' + self.count as u8).to_string()
        } else {
            format!("T{}", self.count)
        };
        let heading = self.noun(of).replace("the number of ", "").replace("the ", "");
        let mut heads = vec![heading[..1].to_uppercase() + &heading[1..]];
        let mut cells = vec![format!("Number {letter}")];
        heads.extend(
            values
                .clone()
                .map(|value| value.to_string())
                .chain((of == Name::After).then(|| "each more".to_owned())),
        );
        cells.extend(
            values
                .map(|value| times.saturating_mul(value).saturating_add(extra).to_string())
                .chain((of == Name::After).then(|| format!("{times:+}"))),
        );
        self.tables.push([heads, cells]);
        format!("{subject} number {letter}")
    }

    fn noun(&self, name: Name) -> String {
        match name {
            Name::Rolled => "the number of dice just rolled",
            Name::Taken => "the number of dice kept from this roll",
            Name::Left => "the number of dice showing",
            Name::Missing => "the number of qualifiers lacking",
            Name::Spare => "the number of spare dice",
            Name::Score => "your total so far",
            Name::Bank => "your score for stopping now",
            Name::Die => "the die's face",
            Name::Target => "the target",
            Name::Need if self.rules.low_wins() => "your room",
            Name::Need => "your need",
            Name::After => "the number of players after you",
            Name::RollNumber => "the roll's number",
            Name::RollsLeft => "the number of rolls left",
            Name::Showing(face) => return format!("the number of {face}s showing"),
            Name::Kept(face) => return format!("the number of {face}s held"),
        }
        .to_owned()
    }

    pub fn notes(&self) -> Vec<String> {
        let (bust, low) = (self.rules.to_number(Score::Bust), self.rules.low_wins());
        let uses = |names: &[Name]| names.iter().any(|name| self.used.contains(name));
        let has_qualifiers = !self.rules.qualifiers().is_empty();
        let besides = if has_qualifiers { ", leaving out your qualifiers" } else { "" };
        let busted =
            if has_qualifiers { format!(" A bust counts as {bust}.") } else { String::new() };
        let notes = [
            (true, "“New” means from this roll. Keep one die at a time, and check the rule again before the next. At the end of the list, roll the dice that are still showing.".to_owned()),
            (has_qualifiers, format!("Qualifiers: you must end up holding {}, or you bust.", self.qualifiers("and"))),
            (uses(&[Name::Target, Name::Need]), format!("Target: the {} score so far, or 0 if you roll first.{busted}", if self.rules.loser_pays() { "worst" } else { "best" })),
            (uses(&[Name::Score, Name::Need]), format!("Total so far: the points that you hold{besides}.")),
            (uses(&[Name::Need]) && !low, "Need: the target plus 1, less your total so far.".to_owned()),
            (uses(&[Name::Need]) && low, "Room: the target less 1, less your total so far.".to_owned()),
            (uses(&[Name::Bank]), format!("Stopping now: keeping every die that is showing.{busted}")),
            (uses(&[Name::Spare]), "Spare dice: those showing, less one for each qualifier that you lack.".to_owned()),
            (self.rules.counts_rolls(), "On your last roll, keep everything.".to_owned()),
            (self.rules.in_order(), "Until you hold the qualifiers, take only the next of them, whatever a rule offers.".to_owned()),
            (uses(&[Name::RollsLeft]), "Rolls left: the most that can follow this one.".to_owned()),
            (self.has_chance, "Chances: draw each one by itself, once a roll.".to_owned()),
        ];
        notes.into_iter().filter_map(|(is_wanted, note)| is_wanted.then_some(note)).collect()
    }
}

const WORDS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

fn bound(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "less than",
        Relation::AtMost => "at most",
        Relation::Equal => "exactly",
        Relation::Unequal => "anything but",
        Relation::AtLeast => "at least",
        Relation::Greater => "more than",
    }
}
