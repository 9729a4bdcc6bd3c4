//! The coach page: one HTML file that advises, practises and keeps score at the table.
//!
//! `games` has the data of a module for each game, `house_rules` says the rules in words, and `page`
//! puts those together with the scripts in `app/`.
//!
//! The page runs the files of an exported module, once for each game, and `../js/engine.js` is what
//! it takes from them. Its own HTML, CSS and ES modules are in `app/`, and `page` lists the modules.
//! An exported module knows only turns, so `app/play/` states rounds, contests and habits again, and
//! is tested against `review`.

mod games;
mod house_rules;
mod page;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use crate::game::{Round, Rules};
use crate::message::words::{grouped, printable};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::common_settings;
use crate::work::watch::Watch;
use games::Games;

/// In bytes. It is small enough to mail, and to load at once in a bar.
const MOST_BYTES: usize = 400_000;
const MOST_BOTS: usize = 12;

/// Writes the coach page, which needs no network or server.
///
/// ```
/// use midnight_sim::{Coach, Player, Rules};
///
/// let bots = vec![Player::built_in("threes")?];
/// let page = Coach::new(Rules::load("threes")?).title("The Anchor").longest_match(3).run(&bots)?;
/// assert!(page.html.starts_with("<!doctype html>") && page.html.len() < 400_000);
/// assert!(page.notes[0].starts_with("The page has no races"));
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Coach {
    rules: Rules,
    title: String,
    longest_match: u32,
    watch: Watch,
}

/// What a [`Coach`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoachPage {
    /// The whole file.
    pub html: String,
    /// A sentence for each thing that it lacks, for the user to see.
    pub notes: Vec<String>,
}

impl Coach {
    /// A page for every game that can be played under these rules.
    pub fn new(rules: Rules) -> Self {
        let title = "Midnight coach".to_owned();
        Self { rules, title, longest_match: 10, watch: Watch::default() }
    }

    /// The name of the page, in place of "Midnight coach".
    pub fn title(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Offers matches of up to so many rounds, in place of 10.
    pub fn longest_match(self, rounds: u32) -> Self {
        Self { longest_match: rounds, ..self }
    }

    common_settings!(watch);

    /// The page, with 1 to 12 bots to practise against.
    pub fn run(&self, bots: &[Player]) -> Result<CoachPage> {
        if !(1..=MOST_BOTS).contains(&bots.len()) {
            let problem = format!("{} bots are outside the limit of 1 to 12 on a page", bots.len());
            return Err(Error::input(problem, "name the few that you want to practise against"));
        }
        // This refuses a tie rule under which a round could not end.
        Round::new(&self.rules, 2)?;

        let mut games = Games::new(&self.rules, self.longest_match, bots, &self.watch)?;
        let mut html = page::html(&self.data(&games));
        while html.len() >= MOST_BYTES && games.drop_the_largest_duel() {
            html = page::html(&self.data(&games));
        }

        let mut notes = games.notes();
        if html.len() >= MOST_BYTES {
            let size = grouped(html.len() as u64 / 1000);
            notes.push(format!(
                "The page is {size} KB. Without decision tables among its bots it is smaller."
            ));
        }
        Ok(CoachPage { html, notes })
    }

    /// What `app/house.js` reads.
    fn data(&self, games: &Games) -> Value {
        // `review` needs this to read the page's logs.
        let rules_file =
            toml::to_string(&self.rules).ok().filter(|_| self.rules != Rules::default());
        json!({
            "title": printable(&self.title),
            "house_rules": house_rules::in_words(&self.rules, games),
            "rules_file": rules_file,
            "longest_match": self.longest_match,
            "most_after": games.most_after,
            "bots": games.bots,
            "modules": games.modules(),
        })
    }
}
