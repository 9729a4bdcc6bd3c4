//! What a turn may keep, and how often it may roll.
//!
//! Keeping everything is always allowed. Each house rule here is a reason that a turn may not roll
//! on with some smaller keep. Every engine asks this, through a `Course`.

use super::{Dice, Scoring};
use crate::message::words::{counted, listed};

/// The most rolls that any rules allow a turn.
pub(crate) const MOST_ROLLS: u8 = 12;

/// The part of the rules that limits keeps and rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Keeping {
    pub(super) rolls: Rolls,
    pub(super) must_keep: bool,
    pub(super) in_order: bool,
    /// Whether scoring dice are kept only by keeping everything.
    pub(super) together: bool,
}

/// How many rolls a turn may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rolls {
    Any,
    AtMost(u8),
    /// As many as the first seat of the heat took.
    Leader,
}

/// A house rule that some kept dice would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Breach {
    OutOfOrder,
    NotTogether,
}

impl Breach {
    /// What is wrong with a keep, to follow its dice in a sentence.
    pub fn problem(self) -> &'static str {
        match self {
            Self::OutOfOrder => "is out of order",
            Self::NotTogether => "has a scoring die, but is not the whole roll",
        }
    }

    pub fn fix(self, scoring: &Scoring) -> String {
        match self {
            Self::OutOfOrder => {
                let order = listed(scoring.qualifiers.iter(), "then");
                format!("keep {order} before anything else, or keep everything")
            }
            Self::NotTogether => "keep only missing qualifiers, or keep everything".to_owned(),
        }
    }
}

impl Default for Keeping {
    fn default() -> Self {
        Self { rolls: Rolls::Any, must_keep: true, in_order: false, together: false }
    }
}

impl Keeping {
    /// Whether it matters which dice a turn holds between rolls.
    #[inline(always)]
    pub fn restricts_dice(self) -> bool {
        self.in_order || self.together
    }

    /// The rule that a turn would break by rolling on with these dice.
    #[inline(always)]
    pub(super) fn breach(self, scoring: &Scoring, held: Dice) -> Option<Breach> {
        if self.in_order && !is_in_order(scoring, held) {
            return Some(Breach::OutOfOrder);
        }
        if self.together && !scoring.needed.contains(held) {
            return Some(Breach::NotTogether);
        }
        None
    }

    /// The dice held after a `roll` from which a keep file, going die by die, came to hold
    /// `wanted`.
    ///
    /// Where scoring dice go together and it has not taken them all, it puts them back. If it must
    /// keep something and then has nothing, it takes the missing qualifiers that were rolled.
    #[inline(always)]
    pub fn allowed(self, scoring: &Scoring, kept: Dice, roll: Dice, wanted: Dice) -> Dice {
        if !self.together || wanted == kept || wanted.len() == scoring.dice {
            return wanted;
        }
        let qualifiers_among = |dice: Dice| scoring.needed.minus(scoring.missing(dice));
        let held = qualifiers_among(wanted);
        if held == kept && self.must_keep { qualifiers_among(kept.plus(roll)) } else { held }
    }

    pub(super) fn most_rolls(self, dice: usize) -> u8 {
        match self.rolls {
            Rolls::AtMost(rolls) if !self.must_keep => rolls,
            Rolls::AtMost(rolls) => rolls.min(dice as u8),
            Rolls::Any | Rolls::Leader => dice as u8,
        }
    }

    /// The same rules with every limit that a turn of so many dice cannot reach spelt alike.
    pub(super) fn for_dice(self, dice: usize) -> Self {
        match self.rolls {
            Rolls::Leader => self,
            Rolls::Any | Rolls::AtMost(_) => {
                Self { rolls: Rolls::AtMost(self.most_rolls(dice)), ..self }
            }
        }
    }

    /// How the rolls and keeps differ from Midnight's, in words.
    pub(super) fn changes(self, dice: usize) -> Vec<String> {
        let mut changes = Vec::new();
        match self.rolls {
            Rolls::Any => {}
            Rolls::AtMost(_) => {
                changes.push(format!("at most {}", counted(self.most_rolls(dice).into(), "roll")));
            }
            Rolls::Leader => changes.push("no more rolls than the first seat".to_owned()),
        }
        if !self.must_keep {
            changes.push("a roll may keep nothing".to_owned());
        }
        if self.together {
            changes.push("scoring dice kept all together".to_owned());
        }
        changes
    }

    /// What somebody who plays from a card must know, because these overrule it.
    pub fn reminders(self, counts_rolls: bool) -> Vec<&'static str> {
        let mut reminders = Vec::new();
        if counts_rolls {
            reminders.push("On your last roll, keep everything.");
        }
        if self.in_order {
            reminders.push(
                "Until you hold the qualifiers, take only the next of them, whatever a rule offers.",
            );
        }
        if self.together {
            reminders.push("Unless the rules take every die, put the new scoring dice back.");
        }
        if self.together && self.must_keep {
            reminders.push(
                "If that leaves nothing new, take the qualifiers that you may. If you may take \
                 none, keep everything.",
            );
        }
        reminders
    }
}

/// Whether `held` has every qualifier, or else the first few and nothing more.
pub(super) fn is_in_order(scoring: &Scoring, held: Dice) -> bool {
    if held.contains(scoring.needed) {
        return true;
    }
    let Some(first_few) = scoring.qualifiers.get(..held.len()) else { return false };
    Dice::from_faces(first_few.iter().copied()) == Some(held)
}
