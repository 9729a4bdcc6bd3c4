//! Scores as people write them down.

use crate::game::{Rank, Rules};
use crate::message::words::quoted;
use crate::message::{Error, Result};

/// `dq` and `nq` are for "did not qualify".
const WORDS_FOR_A_BUST: [&str; 6] = ["bust", "busted", "b", "x", "dq", "nq"];

/// Reads the scores of turns that have no dice.
pub(super) struct Scores {
    /// Those that a turn can end on.
    possible: Vec<Rank>,
}

impl Scores {
    pub fn new(rules: &Rules) -> Self {
        Self { possible: rules.outcomes() }
    }

    pub fn read(&self, rules: &Rules, cell: &str) -> Result<Rank> {
        parse(rules, cell).filter(|rank| self.possible.contains(rank)).ok_or_else(|| {
            let scored = self.possible.iter().filter(|&&rank| rank != Rank::BUST);
            let points = scored.map(|&rank| rules.number(rank));
            let fewest = points.clone().min().unwrap_or(0);
            let most = points.max().unwrap_or(0);
            let or_bust = if self.possible.contains(&Rank::BUST) { ", or `bust`" } else { "" };
            Error::input(
                format!("no turn can score {}", quoted(cell)),
                format!("give one turn's own points, from {fewest} to {most}{or_bust}"),
            )
        })
    }
}

/// Nothing, if the cell is no score under these rules.
fn parse(rules: &Rules, cell: &str) -> Option<Rank> {
    if let Ok(number) = cell.parse::<u8>() {
        return (number <= rules.greatest_number()).then(|| rules.target_of_number(number));
    }
    let word = cell.to_lowercase();
    if WORDS_FOR_A_BUST.contains(&word.as_str()) {
        return Some(Rank::BUST);
    }
    (word == "midnight").then(|| rules.midnight())
}

/// Whether a written score is that of dice which made `rank`. Under any rules a bust may be a 0.
pub(super) fn agrees(rules: &Rules, cell: &str, rank: Rank) -> bool {
    parse(rules, cell) == Some(rank) || (rank == Rank::BUST && cell == "0")
}
