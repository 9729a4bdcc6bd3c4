//! A draft's rules in plain words.

use super::draft::{Clause, Draft, DraftRule, Scale};
use crate::game::Rules;
use crate::strategy::keep::syntax::{Action, Flag, Name, Relation};
use crate::words::{counted, listed};

const FACES: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

impl DraftRule {
    /// What to keep, as in "Keep each 6".
    pub fn action_in_words(&self, rules: &Rules) -> String {
        let mut faces = rules.qualifiers().to_vec();
        faces.dedup();
        let faces = listed(faces, "or");
        let what = match self.action {
            Action::Qualifiers => format!("any {faces} that you still lack"),
            Action::OneQualifier => {
                format!("just one {faces} that you still lack")
            }
            Action::Every(face) => format!("each {face}"),
            Action::One(face) => format!("one {face}"),
            Action::Any => "each die (those worth most first)".to_owned(),
            Action::Highest => "the die worth most".to_owned(),
            Action::Lowest => "the die worth least".to_owned(),
            Action::All => "everything".to_owned(),
            Action::Stop => "nothing more".to_owned(),
        };
        if self.otherwise {
            format!("Nothing kept from this roll yet? Keep {what}")
        } else {
            format!("Keep {what}")
        }
    }

    /// When to keep it, as in "if you have qualified", or nothing.
    pub fn condition_in_words(&self) -> Option<String> {
        let clauses: Vec<String> = self.clauses.iter().map(|clause| clause.in_words()).collect();
        (!clauses.is_empty()).then(|| format!("if {}", clauses.join(", and ")))
    }
}

impl Clause {
    fn in_words(self) -> String {
        let (name, relation, scale, extra) = match self {
            Self::Is(flag, holds) => return flag_in_words(flag, holds).to_owned(),
            Self::Compare { name, relation, scale, extra } => (name, relation, scale, extra),
        };
        let bound = match relation {
            Relation::Less => "fewer than",
            Relation::AtMost if extra == 0 && scale.is_none() => "exactly",
            Relation::AtMost => "at most",
            Relation::Equal => "exactly",
            Relation::Unequal => "anything but",
            Relation::AtLeast => "at least",
            Relation::Greater => "more than",
        };
        let adjustment = match extra {
            0 => String::new(),
            ..0 => format!("{} less than ", -extra),
            _ => format!("{extra} more than "),
        };
        let count = |noun| match (extra, bound) {
            (0, "exactly") => counted(0, noun).replacen('0', "no", 1),
            _ => format!("{bound} {}", counted(extra as u64, noun)),
        };
        match (name, scale) {
            (Name::Bank, Some(_)) => {
                format!("keeping everything would score {bound} {adjustment}the target")
            }
            (_, Some(Scale { times, of })) => {
                let dice = if of == Name::Spare { "spare dice" } else { "dice left" };
                let times =
                    if times == 1 { "the number of".to_owned() } else { format!("{times} times") };
                format!("your need is {bound} {adjustment}{times} your {dice}")
            }
            (Name::Rolled, _) => format!("you just rolled {}", count("die")),
            (Name::Taken, _) => format!("you have kept {} from this roll", count("die")),
            (Name::Left, _) => format!("you have {} left", count("die")),
            (Name::Missing, _) => format!("you lack {}", count("qualifier")),
            (Name::Spare, _) => format!("you have {} spare", count("die")),
            (Name::Score, _) => format!("you hold {}", count("point")),
            (Name::Bank, _) if (bound, extra) == ("at least", 1) => {
                "keeping everything would not score 0".to_owned()
            }
            (Name::Bank, _) => format!("keeping everything would score {bound} {extra}"),
            (Name::Die, _) => format!("it shows {bound} {extra}"),
            (Name::Target, _) => format!("the target is {bound} {extra}"),
            (Name::Need, _) => format!("your need is {bound} {extra}"),
            (Name::After, _) => format!("you have {} after you", count("player")),
            (Name::Showing(face), _) => {
                format!("the dice not yet kept show {}", count(FACES[face.index()]))
            }
            (Name::Kept(face), _) => format!("you hold {}", count(FACES[face.index()])),
        }
    }

    fn names(self) -> Vec<Name> {
        match self {
            Self::Is(..) => Vec::new(),
            Self::Compare { name, scale, .. } => {
                scale.map(|scale| scale.of).into_iter().chain([name]).collect()
            }
        }
    }
}

fn flag_in_words(flag: Flag, holds: bool) -> &'static str {
    match (flag, holds) {
        (Flag::Qualified, true) => "you have qualified",
        (Flag::Qualified, false) => "you have not qualified",
        (Flag::BankWins, true) => "keeping everything beats the target",
        (Flag::BankWins, false) => "keeping everything does not beat the target",
        (Flag::HasTarget, true) => "somebody has rolled before you",
        (Flag::HasTarget, false) => "you roll first",
    }
}

/// What the terms in a draft's plain words mean.
pub(crate) fn glossary(draft: &Draft, rules: &Rules) -> Vec<(&'static str, &'static str)> {
    let used: Vec<Name> = draft
        .rules
        .iter()
        .flat_map(|rule| &rule.clauses)
        .flat_map(|clause| clause.names())
        .collect();
    let need = match rules.low_wins() {
        true => "the most points that you can still add and beat the target",
        false => "the points that you still lack to beat the target",
    };
    let terms = [
        (Name::Target, "Target", "the best score so far"),
        (Name::Need, "Need", need),
        (Name::Left, "Left", "dice not yet kept, counting the one that you are deciding on"),
        (Name::Spare, "Spare", "dice not yet kept, less one for each qualifier that you lack"),
    ];
    terms
        .into_iter()
        .filter(|(name, ..)| used.contains(name))
        .map(|(_, term, meaning)| (term, meaning))
        .collect()
}
