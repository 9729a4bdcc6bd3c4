//! The rounds of a log that has a column `round`.
//!
//! `gathering` puts each round's turns together, `facing` works out what each of them faced, and
//! `settling` steps the rounds that are whole, to see who took the pot.

mod facing;
mod gathering;
mod settling;
#[cfg(test)]
mod tests;

pub(crate) use settling::{Heat, SettledRound};

use super::notes::Lines;
use super::turns::Log;
use crate::message::Result;
use crate::message::words::{counted, printable};

impl Log {
    /// For the latest file.
    pub(super) fn add_rounds(&mut self, is_from_the_coach: bool) -> Result<()> {
        let file = self.files.len() - 1;
        let places = self.files[file].turn_places.clone();
        let has_targets =
            self.turns[places.clone()].iter().any(|turn| turn.situation().target.is_some());
        let gathered = self.gather_rounds(places);
        for round in gathered.rounds() {
            self.files[file].skipped += self.work_out_round(round, has_targets)?;
        }
        let oddities = self.find_whole_rounds(&gathered.starts);

        let name = printable(&self.files[file].title());
        // The coach page has said this of its playoffs already, and has valued them in the same way.
        let are_playoffs_news = oddities.has_playoffs && !is_from_the_coach;
        let notes = [
            note_on_returns(&name, &gathered.returns),
            self.note_on_broken_rounds(&name, &oddities.not_whole),
            note_on_splits(&name, &oddities.taken_as_split),
            are_playoffs_news.then(|| note_on_playoffs(&name)),
        ];
        self.files[file].remarks.extend(notes.into_iter().flatten());
        Ok(())
    }

    fn note_on_broken_rounds(&self, file: &str, rounds: &Lines) -> Option<String> {
        let ties = self.rules.ties().map_or("ties played off or split", |ties| ties.phrase());
        (rounds.count() > 0).then(|| {
            format!(
                "No pot is counted for {} of {file} whose turns do not make one whole round with \
                 {ties}: {rounds}. Check the tie rule, the order of the turns, and that no turn or \
                 label is missing.",
                counted(rounds.count(), "round")
            )
        })
    }
}

fn note_on_returns(file: &str, returns: &Lines) -> Option<String> {
    (returns.count() > 0).then(|| {
        format!(
            "In {file}, the label of an earlier round comes back and is taken to go on with it: \
             {returns}. Where it begins another, give that a label of its own."
        )
    })
}

fn note_on_splits(file: &str, rounds: &Lines) -> Option<String> {
    (rounds.count() > 0).then(|| {
        format!(
            "A tie with no playoff is taken to be split, in {} of {file}: {rounds}. If it was \
             settled in another way, give the tie rule.",
            counted(rounds.count(), "round")
        )
    })
}

fn note_on_playoffs(file: &str) -> String {
    format!(
        "{file} has playoffs, but with no tie rule a tie is valued as a split pot. To value it as \
         played off, give the tie rule `playoff`."
    )
}
