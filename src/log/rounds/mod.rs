//! The rounds of a log that has a column `round`.
//!
//! `gathering` puts each round's turns together, `facing` works out what each of them faced, and
//! `settling` steps the rounds that are whole, to see who took the pot.

mod facing;
mod gathering;
#[cfg(test)]
mod tests;

use super::notes::Lines;
use super::turns::Log;
use crate::message::Result;
use crate::message::words::printable;

impl Log {
    /// For the latest file, which may or may not have a column of targets.
    pub(super) fn add_rounds(&mut self, has_targets: bool) -> Result<()> {
        let file = self.files.len() - 1;
        let gathered = self.gather_rounds(self.files[file].turn_places.clone());
        for round in gathered.rounds() {
            self.files[file].skipped += self.work_out_round(round, has_targets)?;
        }

        let name = printable(&self.files[file].title());
        self.files[file].remarks.extend(note_on_returns(&name, &gathered.returns));
        Ok(())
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
