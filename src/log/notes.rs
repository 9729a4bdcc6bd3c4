//! Telling the user what was made of a log, where that is not plain from the log itself.

use std::fmt;

use super::file::{LogFile, Overlap, PlayedIn};
use super::games::plural;
use super::labels::Label;
use super::turns::Log;
use crate::message::words::{counted, grouped, listed, printable, quoted};

/// More columns, names or lines than this are only counted.
pub(super) const MOST_LISTED: usize = 10;

impl Log {
    /// A sentence for each thing that was passed over or merged in reading, for the user to see.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for file in &self.files {
            self.note_file(file, &mut notes);
        }
        self.note_merged_names(&mut notes);
        notes
    }

    fn note_file(&self, file: &LogFile, notes: &mut Vec<String>) {
        let name = printable(&file.title());
        match file.overlap {
            Some(Overlap::Copy { file: earlier }) => {
                let earlier = printable(&self.files[earlier].title());
                notes.push(format!("{name} has the same turns as {earlier}, so they count once."));
                return;
            }
            Some(Overlap::Start { file: earlier, turns }) => {
                let earlier = printable(&self.files[earlier].title());
                let turns = counted(turns as u64, "turn");
                notes.push(format!(
                    "{name} and {earlier} begin with the same {turns}, counted in both. If one is \
                     an older save of the other, leave it out."
                ));
            }
            None => {}
        }
        notes.extend(self.note_on_games(file));
        if let Some(line) = file.first_return {
            notes.push(format!(
                "Line {line} of {name} has the label of an earlier game, and is taken to go on with \
                 it. If it begins another, give that a label of its own."
            ));
        }
        notes.extend_from_slice(&file.remarks);
        notes.extend(self.note_on_caps(file));
        if file.skipped > 0 {
            let turns = counted(file.skipped, "turn");
            let rest = match file.played_in {
                PlayedIn::Rounds if file.labels.has(Label::Round) => {
                    ", counting any in their rounds whose target or seats to come are then unknown"
                }
                PlayedIn::Rounds => "",
                _ => ", counting the later turns of their games, whose totals are unknown",
            };
            notes.push(format!("Left out {turns} of {name} for bad rows{rest}."));
        }
    }

    fn note_on_caps(&self, file: &LogFile) -> Option<String> {
        let turns = self.turns[file.turn_places.clone()].iter();
        let count = turns.filter(|turn| turn.is_wanted() && turn.lacks_cap(&self.rules)).count();
        (count > 0).then(|| {
            format!(
                "Skill is judged without {} of {}, for which the first seat's rolls are not known. \
                 To bring them in, give those in a column `cap`.",
                counted(count as u64, "score"),
                printable(&file.title())
            )
        })
    }

    fn note_on_games(&self, file: &LogFile) -> Option<String> {
        let name = printable(&file.title());
        match file.played_in {
            _ if file.turns == 0 => None,
            PlayedIn::Rounds => note_on_unknown_games(&name, file),
            PlayedIn::MatchesOfUnknownLength => Some(format!(
                "No match in {name} comes to its last round. They are not graded for who wins \
                 them, unless their number of rounds is given."
            )),
            PlayedIn::Contests { contest, .. } if self.contest().is_none() => Some(format!(
                "{name} has {}, which are not graded for who wins them beside other games.",
                plural(contest)
            )),
            PlayedIn::Contests { .. } if file.games_of_unknown_size > 0 => Some(format!(
                "Nobody has a second turn in {} of {name}, so each is taken to have had the fewest \
                 players that its rows allow.",
                counted(file.games_of_unknown_size, "game")
            )),
            PlayedIn::Contests { .. } => None,
        }
    }

    fn note_merged_names(&self, notes: &mut Vec<String>) {
        for spellings in self.players.merged().take(MOST_LISTED) {
            let spellings: Vec<String> = spellings.iter().map(|name| quoted(name)).collect();
            let all = some_of(&spellings);
            let first = &spellings[0];
            notes.push(format!(
                "Read {all} as one player, {first}: the names differ only in case, spacing or \
                 Unicode form."
            ));
        }
        let unlisted = self.players.merged().skip(MOST_LISTED).count();
        if unlisted > 0 {
            notes.push(format!("Did the same for {}.", counted(unlisted as u64, "more player")));
        }
    }
}

/// A person's `game` may be a round, a race or a match, and nothing in the file tells which.
fn note_on_unknown_games(name: &str, file: &LogFile) -> Option<String> {
    let label = [Label::Match, Label::Game].into_iter().find(|&label| file.labels.has(label))?;
    let or_rounds =
        if file.labels.has(Label::Round) { "" } else { " If each is a round, head it `round`." };
    Some(format!(
        "{name} has a column `{}`, but is not graded as races or matches unless you say that it \
         is of those.{or_rounds}",
        label.heading()
    ))
}

/// Some lines of a file, which print as `line 4` or `lines 4, 9 and 12`.
#[derive(Default)]
pub(super) struct Lines {
    first: Vec<String>,
    count: u64,
}

impl Lines {
    pub fn add(&mut self, line: usize) {
        self.count += 1;
        if self.first.len() < MOST_LISTED {
            self.first.push(line.to_string());
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.count == 1 { "line" } else { "lines" };
        write!(f, "{noun} {}", first_of(&self.first, self.count))
    }
}

pub(super) fn some_of(items: &[String]) -> String {
    first_of(items, items.len() as u64)
}

/// The first few of so many.
fn first_of(items: &[String], count: u64) -> String {
    let mut shown: Vec<String> = items.iter().take(MOST_LISTED).cloned().collect();
    if count > MOST_LISTED as u64 {
        shown.push(format!("{} more", grouped(count - MOST_LISTED as u64)));
    }
    listed(shown, "and")
}
