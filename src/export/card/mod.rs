//! Any keep file in words that need no manual.

mod notes;
mod phrases;
mod rule;
#[cfg(test)]
mod tests;
mod wording;

use notes::CardGame;
pub use rule::CardRule;
use wording::Writer;

use crate::game::{Contest, Game, Rules, Sight};
use crate::judge::Table;
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::strategy::keep::KeepFile;
use crate::strategy::keep::syntax::Condition;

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

impl Card {
    /// The card of a keep file that is played under these rules. It is worded for a round, unless
    /// the file reads the totals of a race or a match.
    pub fn new(player: &Player, rules: &Rules) -> Result<Self> {
        let game = player.keep_file().map_or(CardGame::Round, game_meant_by);
        Self::for_game(player, rules, game)
    }

    /// The same, worded for the game that is played at this table.
    pub fn at_table(player: &Player, table: &Table) -> Result<Self> {
        let game = match table.game() {
            Game::Solo | Game::Round { .. } => CardGame::Round,
            Game::Contest { contest: Contest::Match { .. }, .. } => CardGame::Match,
            Game::Contest { .. } => CardGame::Race,
        };
        Self::for_game(player, &table.rules, game)
    }

    fn for_game(player: &Player, rules: &Rules, game: CardGame) -> Result<Self> {
        let label = quoted(player.label());
        let Some(file) = player.keep_file() else {
            return Err(Error::input(
                format!("{label} is no keep file, so it has no rules to put on a card"),
                "distill some rules that play nearly as well",
            ));
        };
        let settled = file.settled(rules);
        let conditions = settled.iter().filter_map(|rule| rule.condition.as_ref());
        let names_and_numbers: usize = conditions.map(Condition::size).sum();
        if settled.len() + names_and_numbers > LONGEST {
            let problem =
                format!("{label} is past a card's limit of 1,500 rules, names and numbers");
            return Err(Error::too_costly(problem, "distill a shorter file from it"));
        }
        let mut writer = Writer::new(rules, game);
        let worded = settled.iter().map(|rule| writer.rule(rule)).collect();
        Ok(Self { rules: worded, notes: writer.notes() })
    }
}

/// Goes by the names that a file reads.
fn game_meant_by(file: &KeepFile) -> CardGame {
    let sight = file.sight();
    let reads_race = sight.to_go || sight.rival_to_go;
    if sight == Sight::NONE {
        CardGame::Round
    } else if reads_race == sight.turns_left {
        CardGame::RaceOrMatch
    } else if reads_race {
        CardGame::Race
    } else {
        CardGame::Match
    }
}
