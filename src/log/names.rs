//! A log's players, each under the first spelling of their name.

use caseless::Caseless;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::message::typos::near_miss;
use crate::message::words::{listed, quoted};
use crate::message::{Error, Result};
use crate::text::tidy;

const MOST_PLAYERS: usize = 100_000;

/// Players are numbered from 0, in order of first appearance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// Each player's spellings, in order of first appearance.
    spellings: Vec<Vec<String>>,
    /// Spares most rows the work of folding their name.
    by_spelling: FxHashMap<String, u32>,
    by_folded: FxHashMap<String, u32>,
}

impl Names {
    pub fn len(&self) -> usize {
        self.spellings.len()
    }

    pub fn of(&self, player: u32) -> &str {
        &self.spellings[player as usize][0]
    }

    pub(super) fn is_called(&self, player: u32, name: &str) -> bool {
        self.by_spelling.get(name) == Some(&player)
    }

    /// The spellings of each player who has several.
    pub(super) fn merged(&self) -> impl Iterator<Item = &[String]> {
        self.spellings.iter().map(Vec::as_slice).filter(|spellings| spellings.len() > 1)
    }

    /// The number of a player, who may be new.
    pub(super) fn number(&mut self, name: &str) -> Result<u32> {
        if let Some(&player) = self.by_spelling.get(name) {
            return Ok(player);
        }
        let next = self.len() as u32;
        let player = *self.by_folded.entry(folded(name)).or_insert(next);
        if player as usize == MOST_PLAYERS {
            let problem = "the log is past the limit of 100,000 players";
            return Err(Error::too_costly(problem, "check its `player` column, or split it"));
        }
        if player == next {
            self.spellings.push(Vec::with_capacity(1));
        }
        self.spellings[player as usize].push(name.to_owned());
        self.by_spelling.insert(name.to_owned(), player);
        Ok(player)
    }

    /// The number of a player who must be there.
    pub(super) fn find(&self, name: &str) -> Result<u32> {
        if let Some(&player) = self.by_folded.get(&folded(name)) {
            return Ok(player);
        }
        let names = || self.spellings.iter().map(|spellings| spellings[0].as_str());
        let fix = near_miss(name, names()).unwrap_or_else(|| {
            let some = listed(names().take(8).map(quoted), "or");
            format!("name one of its players, such as {some}")
        });
        Err(Error::input(format!("the log has no player {}", quoted(name)), fix))
    }
}

/// A name without its case, spacing and Unicode form.
fn folded(name: &str) -> String {
    tidy(name).nfkd().default_case_fold().nfkd().filter(|letter| !letter.is_whitespace()).collect()
}
