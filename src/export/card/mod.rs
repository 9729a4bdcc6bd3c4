//! Any keep file in words that need no manual.

mod wording;

use std::fmt;

use wording::Writer;

use crate::game::Rules;
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::player::Player;

/// More names and numbers than this would fill many pages.
const LONGEST: usize = 1500;

/// A keep file in plain words, with its parameters filled in.
///
/// ```
/// use midnight_sim::{Card, Player, Rules};
///
/// let card = Card::new(&Player::built_in("chase")?, &Rules::default())?;
/// assert_eq!(card.rules[1].to_string(), "Keep 6s if you hold a 1 and a 4.");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// Each rule that can ever apply, in order.
    pub rules: Vec<CardRule>,
    /// How to use the rules, and what their terms mean.
    pub notes: Vec<String>,
}

/// One rule of a [`Card`]. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardRule {
    /// Its line in the file, from 1.
    pub line: usize,
    /// What to keep.
    pub action: String,
    /// When to keep it, a line for each part. The first begins with "if".
    pub conditions: Vec<String>,
    /// The tables that the conditions name. Each is two rows, which begin with their headings.
    pub tables: Vec<[Vec<String>; 2]>,
}

impl Card {
    /// The card of a keep file that is played under these rules.
    pub fn new(player: &Player, rules: &Rules) -> Result<Self> {
        let label = quoted(player.label());
        let Some(file) = player.keep_file() else {
            return Err(Error::input(
                format!("{label} is no keep file, so it has no rules to put on a card"),
                "distill some rules that play nearly as well",
            ));
        };
        let settled = file.settled(rules);
        if settled.len()
            + settled
                .iter()
                .flat_map(|rule| &rule.condition)
                .map(|condition| condition.size())
                .sum::<usize>()
            > LONGEST
        {
            let problem =
                format!("{label} is past a card's limit of 1,500 rules, names and numbers");
            return Err(Error::too_costly(problem, "distill a shorter file from it"));
        }
        let mut writer = Writer::new(rules);
        Ok(Self {
            rules: settled.iter().map(|rule| writer.rule(rule)).collect(),
            notes: writer.notes(),
        })
    }
}

impl fmt::Display for CardRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}{}.",
            self.action,
            if self.conditions.is_empty() { "" } else { " " },
            self.conditions.join(", ")
        )?;
        self.tables.iter().try_for_each(|[heads, cells]| {
            write!(
                f,
                " {} {}; {} {}.",
                heads[0],
                heads[1..].join(", "),
                cells[0].to_lowercase(),
                cells[1..].join(", ")
            )
        })
    }
}
