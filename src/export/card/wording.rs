//! Putting phrases together into a rule, with a small table wherever one saves multiplying.

use std::ops::RangeInclusive;

use super::notes::{CardGame, Mentions, notes};
use super::phrases::{self, bound, noun};
use super::rule::CardRule;
use crate::game::{Rules, Score};
use crate::strategy::keep::clause::{Clause, Scale};
use crate::strategy::keep::syntax::{Condition, Flag, Name, Number, Relation, Rule};

/// No table goes past this value. One by the seats to come says what each further one adds.
const LAST_COLUMN: i64 = 6;

pub(super) struct Writer<'a> {
    rules: &'a Rules,
    /// The game that the rules are meant for.
    game: CardGame,
    /// The tables of the rule being written.
    tables: Vec<[Vec<String>; 2]>,
    /// How many tables the card has had.
    table_count: usize,
    mentions: Mentions,
}

impl<'a> Writer<'a> {
    pub fn new(rules: &'a Rules, game: CardGame) -> Self {
        Self { rules, game, tables: Vec::new(), table_count: 0, mentions: Mentions::default() }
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
            action: format!("{lead}{}", phrases::action(rule.action, self.rules)),
            conditions,
            tables: std::mem::take(&mut self.tables),
        }
    }

    /// The notes that the rules written so far call for.
    pub fn notes(&self) -> Vec<String> {
        notes(&self.mentions, self.rules, self.game)
    }

    /// A line for each part. The first begins with "if", and the others with `joint`.
    fn lines(&mut self, parts: &[Condition], joint: &str, rival: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for part in self.parts(parts, &[rival]) {
            let lead = if lines.is_empty() { "if" } else { joint };
            lines.push(format!("{lead} {part}"));
        }
        lines
    }

    /// The words for each part of a list. "A or B and C" can be read two ways, so a part that has
    /// one of the `rivals` of the word that joins them is put in brackets.
    fn parts(&mut self, parts: &[Condition], rivals: &[&str]) -> Vec<String> {
        let mut worded = Vec::new();
        for part in parts {
            let words = self.condition(part);
            let has_rival = words.split(' ').any(|word| rivals.contains(&word));
            let needs_brackets = has_rival || is_open_ended(part);
            worded.push(if needs_brackets { format!("({words})") } else { words });
        }
        worded
    }

    fn condition(&mut self, condition: &Condition) -> String {
        match Clause::of(condition) {
            Clause::Is(flag, holds) => self.flag(flag, holds),
            Clause::Compare { name, relation, scale: None, extra } => {
                self.bounded(name, relation, extra)
            }
            Clause::Compare { name, relation, scale: Some(scale), extra } => {
                self.scaled(name, relation, scale, extra)
            }
            Clause::Other(_) => self.as_written(condition),
        }
    }

    /// A condition of no familiar shape.
    fn as_written(&mut self, condition: &Condition) -> String {
        match condition {
            Condition::Flag(flag) => self.flag(*flag, true),
            Condition::Compare(left, relation, right) => {
                condition.each_name(&mut |name| self.mentions.names.push(name));
                format!("{} is {} {}", self.number(left), bound(*relation), self.number(right))
            }
            Condition::Chance(chance) => {
                self.mentions.chance = true;
                format!("a chance of {} in 100 comes up", chance.percent)
            }
            Condition::And(parts) if parts.is_empty() => "always".to_owned(),
            Condition::Or(parts) if parts.is_empty() => "never".to_owned(),
            Condition::And(parts) => self.parts(parts, &["or"]).join(" and "),
            Condition::Or(parts) => format!("either {}", self.parts(parts, &["and"]).join(", or ")),
            Condition::Same(_) => {
                let pair = self.parts(condition.parts(), &["and", "or"]);
                format!("these are both so, or neither is: {}", pair.join("; "))
            }
            Condition::Not(_) => {
                let inner = self.parts(condition.parts(), &["and", "or"]);
                format!("it is not so that {}", inner.concat())
            }
        }
    }

    fn number(&self, number: &Number) -> String {
        number.written(&|name| noun(name, self.rules)).replace('*', "×")
    }

    fn flag(&mut self, flag: Flag, holds: bool) -> String {
        if self.game != CardGame::Round
            && let Some(words) = phrases::flag_in_contest(flag, holds)
        {
            self.mentions.names.push(Name::Target);
            return words.to_owned();
        }
        if flag == Flag::BankWins {
            self.mentions.names.push(Name::Target);
        }
        if holds {
            phrases::flag(flag, self.rules)
        } else {
            phrases::negated_flag(flag, self.rules)
        }
    }

    fn bounded(&mut self, name: Name, relation: Relation, limit: i64) -> String {
        if name == Name::Bank && only_busts_fail(relation, limit, self.rules) {
            let qualifiers = phrases::qualifiers("and", self.rules);
            return format!("the dice held and showing include {qualifiers}");
        }
        self.mentions.names.push(name);
        phrases::comparison(name, relation, limit, self.rules)
    }

    /// A multiple of something with few values becomes a table, so that nobody need multiply.
    fn scaled(&mut self, name: Name, relation: Relation, scale: Scale, extra: i64) -> String {
        self.mentions.names.extend([name, scale.of]);
        let range = scale.of.range(self.rules);
        let first = 0.max(*range.start());
        let last = if scale.of == Name::After { LAST_COLUMN } else { *range.end() };
        let has_no_arithmetic = scale.times == 1 && extra == 0;
        let limit = if last > LAST_COLUMN || has_no_arithmetic {
            self.arithmetic(scale, extra)
        } else {
            self.tabulate(scale, extra, first..=last)
        };
        format!("{} is {} {limit}", noun(name, self.rules), bound(relation))
    }

    /// "2 × the target minus 3".
    fn arithmetic(&self, Scale { times, of }: Scale, extra: i64) -> String {
        let noun = noun(of, self.rules);
        let multiple = if times == 1 { noun } else { format!("{times} × {noun}") };
        match extra {
            0 => multiple,
            ..0 => format!("{multiple} minus {}", -extra),
            1.. => format!("{multiple} plus {extra}"),
        }
    }

    /// Adds a table of the limit at each of the `values`, and gives the words that point to it.
    fn tabulate(&mut self, scale: Scale, extra: i64, values: RangeInclusive<i64>) -> String {
        let Scale { times, of } = scale;
        self.table_count += 1;
        let letter = table_letter(self.table_count);
        let heading = noun(of, self.rules).replace("the number of ", "").replace("the ", "");
        let mut heads = vec![heading[..1].to_uppercase() + &heading[1..]];
        let mut cells = vec![format!("Number {letter}")];
        for value in values {
            heads.push(value.to_string());
            cells.push(times.saturating_mul(value).saturating_add(extra).to_string());
        }
        if of == Name::After {
            heads.push("each more".to_owned());
            cells.push(format!("{times:+}"));
        }
        self.tables.push([heads, cells]);
        format!("number {letter}")
    }
}

/// Whether its words would seem to take in whatever follows them.
fn is_open_ended(condition: &Condition) -> bool {
    matches!(condition, Condition::Not(_) | Condition::Same(_))
        && matches!(Clause::of(condition), Clause::Other(_))
}

/// Whether comparing a score with `limit` only asks if it qualifies.
fn only_busts_fail(relation: Relation, limit: i64, rules: &Rules) -> bool {
    rules.outcomes().into_iter().all(|rank| {
        let score = rules.score_at(rank);
        let passes = relation.holds(rules.to_number(score).into(), limit);
        passes == (score != Score::Bust)
    })
}

/// A to Z for the first 26 tables, and then T27 and so on.
fn table_letter(number: usize) -> String {
    match ('A'..='Z').nth(number - 1) {
        Some(letter) => letter.to_string(),
        None => format!("T{number}"),
    }
}
