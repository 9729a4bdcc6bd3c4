//! Adding a file to a log.

use std::path::Path;

use super::file::{LogFile, Overlap};
use super::read;
use super::turns::Log;
use crate::message::Result;
use crate::text::{SizeLimit, Text, plain_lines};

const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "log", megabytes: 1024 };

impl Log {
    /// Adds the turns of a file of up to 1 GB.
    pub fn load(self, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        self.add(&path.display().to_string(), Text::read(path, SIZE_LIMIT)?.as_str())
    }

    /// Adds the turns of some CSV, unless an earlier file has the very same ones. `name` stands for
    /// it in errors and results.
    pub fn add(mut self, name: &str, csv: &str) -> Result<Self> {
        SIZE_LIMIT.check(name, csv.len() as u64)?;
        let text = plain_lines(csv);
        let earlier_turns = self.turns.len();
        let earlier_rolls = self.rolls.len();
        let remarks = read::read(&mut self, name, &text)?;
        let overlap = self.overlap(earlier_turns);
        if let Some(Overlap::Copy { .. }) = overlap {
            self.turns.truncate(earlier_turns);
            self.rolls.truncate(earlier_rolls);
        }
        self.files.push(LogFile {
            name: name.to_owned(),
            turns: (self.turns.len() - earlier_turns) as u64,
            skipped: remarks.bad_turns,
            checksum: crc32fast::hash(text.as_bytes()),
            unused_columns: remarks.unused_columns,
            overlap,
            is_of_races: remarks.is_of_races,
        });
        self.has_pots |= self.turns[earlier_turns..].iter().any(|turn| self.is_for_a_pot(turn));
        Ok(self)
    }
}
