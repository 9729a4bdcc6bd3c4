//! Logs of real play: who rolled what, and what they kept.

mod names;
mod notes;
mod overlap;
mod read;
#[cfg(test)]
mod tests;

use std::path::Path;

use names::Names;
use overlap::Overlap;

use crate::game::{Dice, Holding, Rank, Rules, Situation};
use crate::message::{Error, Result};
use crate::text::{SizeLimit, Text, plain_lines};

const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "log", megabytes: 1024 };

/// Finished turns from CSV files, each checked against the rules.
///
/// A file has a row a turn (`player,rolls,keeps`) or a row a roll (`player,roll,keep`), and may
/// have `target`, `after` and `cap`. Names that differ only in case, spacing or Unicode form are
/// one player. [`Self::notes`] tells what was passed over or merged.
///
/// ```
/// use midnight_sim::{Log, Rules};
///
/// let log = Log::new(&Rules::default()).add("night", "player,rolls,keeps\nAnn,664231|52|6,1466|5")?;
/// assert_eq!(log.files()[0].turns, 1);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Log {
    pub(crate) rules: Rules,
    pub(crate) players: Names,
    pub(crate) turns: Vec<LoggedTurn>,
    rolls: Vec<LoggedRoll>,
    files: Vec<LogFile>,
    skips_bad: bool,
    /// Whether any turn was played for a pot, counting those that [`Self::only`] has dropped.
    pub(crate) has_pots: bool,
}

/// One of the files in a [`Log`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogFile {
    /// Its name, as it was given.
    pub name: String,
    /// How many turns were read from it.
    pub turns: u64,
    /// How many were left out for a bad row.
    pub skipped: u64,
    /// The CRC-32 of its text, with plain line ends, to tell whether it has changed.
    pub checksum: u32,
    unused_columns: Vec<String>,
    overlap: Option<Overlap>,
    /// Whether `race --raw` wrote it. Its targets are then no scores to beat.
    is_of_races: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LoggedTurn {
    pub player: u32,
    pub file: u32,
    target: Option<Rank>,
    after: u16,
    cap: u8,
    first_roll: usize,
    rolls: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LoggedRoll {
    pub from: Holding,
    pub roll: Dice,
    pub keep: Dice,
    pub line: u32,
}

impl LoggedTurn {
    pub fn situation(&self) -> Situation {
        Situation { cap: self.cap, target: self.target, after: self.after.into() }
    }
}

impl Log {
    /// An empty log of play under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            players: Names::default(),
            turns: Vec::new(),
            rolls: Vec::new(),
            files: Vec::new(),
            skips_bad: false,
            has_pots: false,
        }
    }

    /// From here on, whether a bad row only leaves out its turn, and does not refuse its file.
    pub fn skip_bad(self, skips_bad: bool) -> Self {
        Self { skips_bad, ..self }
    }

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

    /// Keeps only the turns of these players.
    pub fn only(mut self, names: &[impl AsRef<str>]) -> Result<Self> {
        let mut wanted = vec![false; self.players.len()];
        for name in names {
            wanted[self.players.find(name.as_ref().trim())? as usize] = true;
        }
        self.turns.retain(|turn| wanted[turn.player as usize]);
        Ok(self)
    }

    /// The files that were added, in order.
    pub fn files(&self) -> &[LogFile] {
        &self.files
    }

    pub(crate) fn rolls(&self, turn: &LoggedTurn) -> &[LoggedRoll] {
        &self.rolls[turn.first_roll..][..turn.rolls.into()]
    }

    /// Whether the log shows that a turn was played for a pot.
    pub(crate) fn is_for_a_pot(&self, turn: &LoggedTurn) -> bool {
        !turn.situation().is_solo() && !self.files[turn.file as usize].is_of_races
    }

    /// How a turn ended.
    pub(crate) fn rank(&self, turn: &LoggedTurn) -> Rank {
        self.rules
            .rank_of(self.rolls(turn).iter().fold(Dice::NONE, |all, roll| all.plus(roll.keep)))
    }

    pub(crate) fn check_has_turns(&self) -> Result<()> {
        if self.turns.is_empty() {
            let fix = "add a row for each turn, such as Ann,664231|52|6,1466|5|6";
            return Err(Error::input("the log has no finished turn", fix));
        }
        Ok(())
    }

    fn push(&mut self, player: u32, situation: Situation, rolls: &[LoggedRoll]) {
        self.turns.push(LoggedTurn {
            player,
            file: self.files.len() as u32,
            target: situation.target,
            after: situation.after as u16,
            cap: situation.cap,
            first_roll: self.rolls.len(),
            rolls: rolls.len() as u8,
        });
        self.rolls.extend(rolls);
    }
}
