//! Adding a file to a log.

use std::path::Path;

use super::file::{LogFile, Overlap, PlayedIn};
use super::games::FileGames;
use super::read;
use super::turns::Log;
use crate::message::Result;
use crate::text::{LargeFile, SizeLimit};

const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "log", megabytes: 1024 };

impl Log {
    /// Adds the turns of a file of up to 1 GB.
    pub fn load(self, path: impl AsRef<Path>) -> Result<Self> {
        self.add_file(LargeFile::open(path.as_ref(), SIZE_LIMIT)?)
    }

    /// Adds the turns of some CSV, unless an earlier file has the very same ones. `name` stands for
    /// it in errors and results.
    pub fn add(self, name: &str, csv: &str) -> Result<Self> {
        self.add_file(LargeFile::of_text(name, csv, SIZE_LIMIT)?)
    }

    fn add_file(mut self, mut source: LargeFile<'_>) -> Result<Self> {
        if let Some(contest) = self.declared {
            contest.check(&self.rules)?;
        }
        let name = source.name.clone();
        let mut pieces = source.pieces()?;
        let earlier_turns = self.turns.len();
        let earlier_rolls = self.rolls.len();
        let earlier_games = self.games.len();
        let remarks = read::read(&mut self, &name, &mut pieces)?;
        let file = self.files.len();
        self.files.push(LogFile {
            name,
            turns: 0,
            skipped: remarks.bad_turns,
            checksum: pieces.checksum(),
            unused_columns: remarks.unused_columns,
            overlap: None,
            played_in: PlayedIn::Rounds,
            games_of_unknown_size: 0,
            first_return: None,
        });
        if let Some(games) = remarks.games {
            self.add_games(file, games, earlier_turns)?;
        }

        let overlap = self.overlap(earlier_turns);
        if let Some(Overlap::Copy { .. }) = overlap {
            self.turns.truncate(earlier_turns);
            self.rolls.truncate(earlier_rolls);
            self.games.truncate(earlier_games);
        }
        self.files[file].overlap = overlap;
        self.files[file].turns = (self.turns.len() - earlier_turns) as u64;
        self.has_pots |= self.turns[earlier_turns..].iter().any(|turn| self.is_for_a_pot(turn));
        Ok(self)
    }

    /// The games' turns take the place of those that were read from the file, from `first_turn` on.
    fn add_games(&mut self, file: usize, read: FileGames, first_turn: usize) -> Result<()> {
        let FileGames { played_in, mut games, of_unknown_size, first_return } = read;
        self.files[file].first_return = first_return;
        self.files[file].played_in = played_in;
        self.files[file].games_of_unknown_size = of_unknown_size;
        // A file of ours has its situations already, and may be graded for score whatever its goal.
        if let PlayedIn::Contests { contest, is_ours: false } = played_in {
            self.work_out_situations(contest, &mut games)?;
        }

        let with_all_rows = self.turns.len();
        self.turns.truncate(first_turn);
        for game in &games {
            self.turns.extend(game.turns.iter().map(|played| played.turn));
        }
        self.files[file].skipped += (with_all_rows - self.turns.len()) as u64;
        self.games.append(&mut games);
        Ok(())
    }
}
