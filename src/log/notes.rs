//! Telling the user what was made of a log, where that is not plain from the log itself.

use super::Log;
use crate::words::{counted, listed, printable};

/// More columns or names than this are only counted.
const MOST_LISTED: usize = 10;

impl Log {
    /// A sentence for each thing that was passed over or merged in reading, for the user to see.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for file in &self.files {
            let name = printable(&file.name);
            if !file.unused_columns.is_empty() {
                notes.push(format!(
                    "Columns not used in {name}: {}.",
                    some_of(&file.unused_columns)
                ));
            }
            if file.skipped > 0 {
                let turns = counted(file.skipped, "turn");
                notes.push(format!("Left out {turns} of {name} for bad rows."));
            }
        }
        notes
    }
}

fn some_of(items: &[String]) -> String {
    let mut shown: Vec<String> = items.iter().take(MOST_LISTED).cloned().collect();
    if items.len() > MOST_LISTED {
        shown.push(format!("{} more", items.len() - MOST_LISTED));
    }
    listed(shown, "and")
}
