//! Adding a file to a log.

use std::path::Path;

use super::file::{LogFile, Overlap, PlayedIn};
use super::games::FileGames;
use super::read;
use super::turn::Status;
use super::turns::Log;
use crate::message::Result;
use crate::text::{LargeFile, SizeLimit};

pub(super) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "log", megabytes: 1024 };

/// How much a log holds.
#[derive(Clone, Copy)]
struct Extent {
    turns: usize,
    steps: usize,
    stray_steps: usize,
    games: usize,
    whole_rounds: usize,
    rows: u32,
}

impl Log {
    /// Adds the turns of a file: CSV or JSON Lines of up to 1 GB, or with the feature `workbooks`
    /// an .xlsx, .xls or .ods file of up to 50 MB.
    pub fn load(self, path: impl AsRef<Path>) -> Result<Self> {
        let mut source = LargeFile::open(path.as_ref(), SIZE_LIMIT)?;
        if source.is_workbook() {
            return self.add_workbook(source);
        }
        let name = source.name.clone();
        self.add_file(source, &name, None)
    }

    /// Adds the turns of some CSV or JSON Lines, unless an earlier file has the very same ones.
    /// `name` stands for it in errors and results.
    pub fn add(self, name: &str, text: &str) -> Result<Self> {
        self.add_file(LargeFile::of_text(name, text, SIZE_LIMIT)?, name, None)
    }

    #[cfg(not(feature = "workbooks"))]
    fn add_workbook(self, source: LargeFile<'_>) -> Result<Self> {
        let problem = format!("{} is a workbook, which this build cannot read", source.name);
        Err(crate::Error::input(problem, "save it as CSV, or build with the feature `workbooks`"))
    }

    pub(super) fn add_file(
        mut self,
        mut source: LargeFile<'_>,
        name: &str,
        sheet: Option<String>,
    ) -> Result<Self> {
        if let Some(contest) = self.declared {
            contest.check(&self.rules)?;
        }
        let earlier = self.extent();
        let found = read::read(&mut self, &mut source)?;
        let file = self.files.len();
        self.files.push(LogFile {
            name: name.to_owned(),
            sheet,
            turns: 0,
            skipped: found.bad_turns,
            checksum: found.checksum,
            shape: found.shape,
            labels: found.labels,
            rows_before: earlier.rows,
            turn_places: earlier.turns..self.turns.len(),
            remarks: found.remarks,
            overlap: None,
            played_in: PlayedIn::Rounds,
            games_of_unknown_size: 0,
            first_return: None,
        });
        if let Some(games) = found.games {
            self.add_games(file, games)?;
        } else if found.has_rounds {
            self.add_rounds(found.is_from_the_coach)?;
        }

        let overlap = self.overlap();
        if let Some(Overlap::Copy { .. }) = overlap {
            self.cut_back_to(earlier);
            self.files[file].turn_places.end = earlier.turns;
        }
        let wanted = self.turns[earlier.turns..].iter().filter(|turn| turn.is_wanted());
        self.has_pots |= wanted.clone().any(|turn| self.is_for_a_pot(turn));
        self.files[file].turns = wanted.count() as u64;
        self.files[file].overlap = overlap;
        Ok(self)
    }

    fn add_games(&mut self, file: usize, read: FileGames) -> Result<()> {
        let FileGames { played_in, mut games, spoiled, of_unknown_size, first_return } = read;
        self.files[file].first_return = first_return;
        self.files[file].played_in = played_in;
        self.files[file].games_of_unknown_size = of_unknown_size;
        self.files[file].skipped += spoiled.len() as u64;
        for turn in spoiled {
            self.turns[turn as usize].set_status(Status::Skipped);
        }
        // A file of ours has its situations already, and may be graded for score whatever its goal.
        if let PlayedIn::Contests { contest, is_ours: false } = played_in {
            self.work_out_situations(contest, &games)?;
        }
        self.games.append(&mut games);
        Ok(())
    }

    fn extent(&self) -> Extent {
        Extent {
            turns: self.turns.len(),
            steps: self.steps.len(),
            stray_steps: self.stray_steps.len(),
            games: self.games.len(),
            whole_rounds: self.whole_rounds.len(),
            rows: self.rows,
        }
    }

    /// Forgets the turns of the latest file. Its rows stay counted.
    fn cut_back_to(&mut self, earlier: Extent) {
        self.turns.truncate(earlier.turns);
        self.steps.truncate(earlier.steps);
        self.stray_steps.truncate(earlier.stray_steps);
        self.games.truncate(earlier.games);
        self.whole_rounds.truncate(earlier.whole_rounds);
    }
}
