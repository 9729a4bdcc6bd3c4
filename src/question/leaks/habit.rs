//! The kinds of mistake, and how each is put in words.

use std::fmt;

use super::leak::Leak;
use crate::game::{Dice, Face, Rules};

/// A kind of mistake. It prints as a sentence, such as "Rolls on when it should keep everything".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Habit(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    RollsOn,
    StopsEarly,
    Keeps(Die),
    PassesOver(Die),
    Prefers(Die, Die),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Die {
    Qualifier,
    Scoring(Face),
}

/// The die that stands for all that one keep has and another lacks: a qualifier if there is one, or
/// else the lowest face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OddDie {
    die: Die,
    pub face: Face,
}

impl OddDie {
    /// Of `this` keep against the `other`, with `kept` from earlier rolls.
    pub fn of(rules: &Rules, kept: Dice, this: Dice, other: Dice) -> Option<Self> {
        let missing = rules.missing(kept.plus(other));
        let odd_die = |face| {
            let die = if missing.count(face) > 0 { Die::Qualifier } else { Die::Scoring(face) };
            Self { die, face }
        };
        this.minus(other).faces().map(odd_die).min()
    }
}

impl Habit {
    /// The habit as a difference from the strategy with this name, which may be the worse one.
    pub fn unlike(self, other: &str) -> String {
        match self.0 {
            Kind::RollsOn => format!("Rolls on where {other} keeps everything"),
            Kind::StopsEarly => format!("Keeps everything where {other} rolls on"),
            Kind::Keeps(die) => format!("Keeps {die} that {other} rolls again"),
            Kind::PassesOver(die) => format!("Passes over {die} that {other} keeps"),
            Kind::Prefers(extra, missed) if extra == missed => {
                format!("Keeps another qualifier than {other}")
            }
            Kind::Prefers(extra, missed) => format!("Keeps {extra} where {other} keeps {missed}"),
        }
    }

    /// The habit as it is said of a person, with no "it" for whoever has it.
    pub fn of_a_person(self) -> String {
        match self.0 {
            Kind::RollsOn => "Rolls on instead of keeping everything".to_owned(),
            Kind::StopsEarly => "Keeps everything instead of rolling on".to_owned(),
            Kind::Keeps(die) => format!("Wrongly keeps {die}"),
            Kind::PassesOver(die) => format!("Wrongly passes over {die}"),
            Kind::Prefers(..) => self.to_string(),
        }
    }

    pub(crate) fn of(leak: &Leak, rules: &Rules) -> Self {
        if leak.should_bank {
            return Self(Kind::RollsOn);
        }
        let extra = OddDie::of(rules, leak.kept, leak.keep, leak.best);
        let missed = OddDie::of(rules, leak.kept, leak.best, leak.keep);
        Self(match (extra, missed) {
            (Some(extra), Some(missed)) => Kind::Prefers(extra.die, missed.die),
            (Some(_), None) if leak.keep == leak.roll => Kind::StopsEarly,
            (Some(extra), None) => Kind::Keeps(extra.die),
            (None, Some(missed)) => Kind::PassesOver(missed.die),
            (None, None) => Kind::RollsOn,
        })
    }

    /// Only a die too many is the fault of one line of a keep file.
    pub(super) fn has_a_line_to_blame(self) -> bool {
        !matches!(self.0, Kind::RollsOn | Kind::PassesOver(_))
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::RollsOn => write!(f, "Rolls on when it should keep everything"),
            Kind::StopsEarly => write!(f, "Keeps everything when it should roll on"),
            Kind::Keeps(die) => write!(f, "Keeps {die} that it should roll again"),
            Kind::PassesOver(die) => write!(f, "Passes over {die} that it should keep"),
            Kind::Prefers(extra, missed) if extra == missed => {
                write!(f, "Keeps the wrong qualifier")
            }
            Kind::Prefers(extra, missed) => write!(f, "Keeps {extra} when {missed} is better"),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Qualifier => write!(f, "a qualifier"),
            Self::Scoring(face) => write!(f, "a {face}"),
        }
    }
}
