//! The races and matches of a log.
//!
//! A log gives only turns, so `rows` sorts them into games as they are read, `seating` finds who
//! sat where, and `follow` steps each game through its turns to add up the totals.

mod follow;
mod rows;
mod seating;
#[cfg(test)]
mod tests;

pub(super) use rows::{FileGames, GameRows, RowPlace};

use super::turns::Log;
use crate::game::Contest;

impl Log {
    /// From here on, files are of races to the rules' total. Each race's rows have one `game`, and
    /// are in order of play. The files that this crate writes are known without it.
    ///
    /// ```
    /// use midnight_sim::{Log, Review, Rules};
    ///
    /// let csv = "game,player,rolls,keeps\n1,Ann,146655,\n1,Bo,146666,\n1,Ann,144444,";
    /// let log = Log::new(&Rules::default().with_race_to(30)?).races().add("night", csv)?;
    /// // Ann's last keep took her to 38, which is all that she could want of it.
    /// let last = Review::new().rolls(&log)?[2];
    /// assert_eq!((last.to_go, last.rival_to_go, last.loss), (Some(8), Some(6), 0.0));
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn races(self) -> Self {
        Self { declared: Some(Contest::race(&self.rules)), ..self }
    }

    /// The same for matches of so many rounds, each of whose rows have one `match`.
    pub fn matches(self, rounds: u32) -> Self {
        Self { declared: Some(Contest::match_of(&self.rules, rounds)), ..self }
    }

    /// The race or match that all its turns were played in, if there is one.
    pub(crate) fn contest(&self) -> Option<Contest> {
        let mut files = self.files.iter().filter(|file| file.turns > 0);
        let contest = files.next()?.played_in.contest()?;
        files.all(|file| file.played_in.contest() == Some(contest)).then_some(contest)
    }
}

/// `races` or `matches`.
pub(super) fn plural(contest: Contest) -> &'static str {
    if contest.goal().is_some() { "races" } else { "matches" }
}
