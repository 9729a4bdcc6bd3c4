//! Scores as people write them down.

use crate::game::{Rank, Rules};

/// `dq` and `nq` are for "did not qualify".
const WORDS_FOR_A_BUST: [&str; 6] = ["bust", "busted", "b", "x", "dq", "nq"];

/// Nothing, if the cell is no score under these rules.
pub(super) fn parse(rules: &Rules, cell: &str) -> Option<Rank> {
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
