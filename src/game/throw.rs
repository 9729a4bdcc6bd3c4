//! Dice in the order that they fell, and reading dice as people type them.

use std::fmt;
use std::str::FromStr;

use super::{Dice, Face, MOST_DICE};
use crate::message::words::quoted;
use crate::message::{Error, Result};

/// Up to six dice, in the order that they fell.
///
/// ```
/// let throw: midnight_sim::Throw = "6 1 4".parse()?;
/// assert_eq!([throw.to_string(), throw.dice().to_string()], ["614", "146"]);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throw {
    digits: [u8; MOST_DICE],
    dice: Dice,
}

impl Throw {
    /// This throw followed by one more die. There must be room.
    pub(crate) fn then(mut self, face: Face) -> Self {
        self.digits[self.dice.len()] = b'0' + face.pips();
        self.dice = self.dice.with(face);
        self
    }

    /// The same dice in no order.
    pub fn dice(self) -> Dice {
        self.dice
    }

    /// One ASCII digit a die.
    pub(crate) fn digits(&self) -> &[u8] {
        &self.digits[..self.dice.len()]
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.digits()))
    }
}

impl FromStr for Throw {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |why: String, fix: &str| Error::input(format!("{} {why}", quoted(text)), fix);
        let mut throw = Self::default();
        for character in text.chars().filter(|&character| !parts_dice(character)) {
            let pips = match character {
                '⚀'..='⚅' => Some(character as u32 - '⚀' as u32 + 1),
                _ => character.to_digit(10),
            };
            let Some(face) = pips.and_then(|pips| Face::new(pips as u8)) else {
                let why = format!("has {}, which no die shows", quoted(&character.to_string()));
                return Err(refuse(why, "type each die as a digit from 1 to 6, such as 664231"));
            };
            if throw.dice.len() == MOST_DICE {
                return Err(refuse("is more than six dice".into(), "a turn has at most 6 dice"));
            }
            throw = throw.then(face);
        }
        Ok(throw)
    }
}

fn parts_dice(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '-' | '–' | '/' | '+' | '[' | ']' | '(' | ')')
}

impl FromStr for Dice {
    type Err = Error;

    /// Reads `664231`, `6,6,4,2,3,1`, `6-6-4-2-3-1` or `6 6 4 2 3 1`.
    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Throw::dice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn dice_are_read_however_people_type_them() {
        for typed in ["664231", "6,6,4,2,3,1", "6-6-4-2-3-1", " 6 6 4\u{a0}2 3 1", "⚅⚅⚃⚁⚂⚀"]
        {
            assert_eq!(typed.parse::<Throw>().unwrap().to_string(), "664231");
        }
    }

    #[test]
    fn impossible_dice_are_explained() {
        let error = |typed: &str| typed.parse::<Throw>().unwrap_err().to_string();
        assert!(error("6642317").contains("`7`, which no die shows"));
        assert!(error("6642311").contains("more than six dice"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn any_text_is_refused_or_read_digit_for_digit(typed in "[0-9, x.-]{0,9}|\\PC{0,8}") {
            if let Ok(throw) = typed.parse::<Throw>() {
                let dice = typed.chars().filter(|c| matches!(c, '0'..='9' | '⚀'..='⚅')).count();
                prop_assert_eq!(throw.dice().len(), dice);
            }
        }
    }
}
