//! Telling the user what was made of a log, where that is not plain from the log itself.

use super::file::{LogFile, Overlap};
use super::turns::Log;
use crate::message::words::{counted, listed, printable, quoted};

/// More columns or names than this are only counted.
const MOST_LISTED: usize = 10;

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
        let name = printable(&file.name);
        match file.overlap {
            Some(Overlap::Copy { file: earlier }) => {
                let earlier = printable(&self.files[earlier].name);
                notes.push(format!("{name} has the same turns as {earlier}, so they count once."));
                return;
            }
            Some(Overlap::Start { file: earlier, turns }) => {
                let earlier = printable(&self.files[earlier].name);
                let turns = counted(turns as u64, "turn");
                notes.push(format!(
                    "{name} and {earlier} begin with the same {turns}, counted in both. If one is \
                     an older save of the other, leave it out."
                ));
            }
            None => {}
        }
        if file.is_of_races {
            notes.push(format!("{name} has races, which are not graded for who wins them."));
        }
        if !file.unused_columns.is_empty() {
            let columns = some_of(&file.unused_columns);
            notes.push(format!("Columns not used in {name}: {columns}."));
        }
        if file.skipped > 0 {
            let turns = counted(file.skipped, "turn");
            notes.push(format!("Left out {turns} of {name} for bad rows."));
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

fn some_of(items: &[String]) -> String {
    let mut shown: Vec<String> = items.iter().take(MOST_LISTED).cloned().collect();
    if items.len() > MOST_LISTED {
        shown.push(format!("{} more", items.len() - MOST_LISTED));
    }
    listed(shown, "and")
}
