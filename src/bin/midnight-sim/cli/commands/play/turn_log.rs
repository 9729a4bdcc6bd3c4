//! The turns that have been finished, kept for the review and added to the `--log` file.
//!
//! In rounds they are the person's alone. In a race or a match they are everybody's, because a
//! review adds up the totals from the rows of each game.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use midnight_sim::{Log, Player, Rules};

use crate::cli::flags::game::GameKind;
use crate::cli::log_rows::{self, RecordedTurn};
use crate::cli::used_files::is_standard_output;
use crate::failure::{Failure, Result};
use crate::report::FileFault;

/// More than any header of ours.
const LONGEST_HEADER: u64 = 256;

pub(super) struct TurnLog<'a> {
    rules: &'a Rules,
    kind: GameKind,
    person: &'a str,
    csv: String,
    has_persons_turn: bool,
    file: Option<GrowingFile>,
    /// The number of the last game that the file had. This sitting's games come after it.
    earlier_games: u64,
}

/// When and where a turn was played.
#[derive(Clone, Copy)]
pub(super) struct TurnPlace {
    /// Of this sitting's games, from 1.
    pub game: u64,
    /// Of a match, from 1.
    pub round: Option<u32>,
    /// At the table, from 0.
    pub seat: usize,
}

/// The columns that say so, named as in a `--raw` file.
fn place_columns(kind: GameKind) -> &'static [&'static str] {
    match kind {
        GameKind::Round => &[],
        GameKind::Race => &["game", "seat"],
        GameKind::Match { .. } => &["match", "round", "seat"],
    }
}

impl<'a> TurnLog<'a> {
    pub fn new(
        rules: &'a Rules,
        kind: GameKind,
        person: &'a str,
        path: Option<&Path>,
    ) -> Result<Self> {
        let header = log_rows::header_with(rules, place_columns(kind));
        let file = path.map(|path| GrowingFile::open(path, header.trim_end())).transpose()?;
        let mut earlier_games = 0;
        if let (Some(file), Some(game_column)) = (&file, place_columns(kind).first()) {
            earlier_games = file.greatest(game_column)?.into();
        }
        Ok(Self { rules, kind, person, csv: header, has_persons_turn: false, file, earlier_games })
    }

    /// The person's turns of this sitting, if there have been any.
    pub fn of_the_person(&self) -> Result<Option<Log>> {
        if !self.has_persons_turn {
            return Ok(None);
        }
        let log = self.kind.log(self.rules).add("this sitting", &self.csv)?;
        Ok(Some(log.only(&[self.person])?))
    }

    /// Adds a turn of this `bot`, or else of the person. The row is in the file before play goes
    /// on, so that no way of quitting can lose it.
    pub fn add(
        &mut self,
        bot: Option<&Player>,
        played: &RecordedTurn,
        at: TurnPlace,
    ) -> Result<()> {
        let mut place = Vec::new();
        if self.kind != GameKind::Round {
            place.push(self.earlier_games + at.game);
            place.extend(at.round.map(u64::from));
            place.push(at.seat as u64 + 1);
        } else if bot.is_some() {
            return Ok(());
        }
        let row = played.to_row_with(self.rules, bot.map_or(self.person, Player::label), &place);
        self.csv += &row;
        self.has_persons_turn |= bot.is_none();
        if let Some(file) = &mut self.file {
            file.append(&row).map_err(FileFault::at(&file.path))?;
        }
        Ok(())
    }
}

/// A log that rows are added to.
struct GrowingFile {
    path: PathBuf,
    file: File,
    /// What must be written before the next row: a header, or a missing line end.
    owed: String,
}

impl GrowingFile {
    fn open(path: &Path, header: &str) -> Result<Self> {
        if is_standard_output(path) || (path.exists() && !path.is_file()) {
            return Err(Failure::refused(
                format!("--log cannot add to {}", path.display()),
                "give the path of a CSV file",
            ));
        }
        let bad_path = |cause| Failure::bad_path(FileFault::at(path)(cause));
        let file = open_to_append(path).map_err(bad_path)?;
        let mut owed = String::new();
        match first_line(&file).map_err(bad_path)? {
            None => owed = format!("{header}\n"),
            Some(line) if line == header => {
                if last_byte(&file).map_err(bad_path)? != b'\n' {
                    owed.push('\n');
                }
            }
            Some(_) => {
                let path = path.display();
                return Err(Failure::refused(
                    format!("{path} does not begin with {header}, so new rows would not fit it"),
                    "log to a new file; `review` reads several at once",
                ));
            }
        }
        Ok(Self { path: path.to_owned(), file, owed })
    }

    /// The greatest whole number in a column, or 0.
    fn greatest(&self, column: &str) -> Result<u32> {
        let bad_path =
            |cause: csv::Error| Failure::bad_path(FileFault::at(&self.path)(cause.into()));
        let mut reader =
            csv::ReaderBuilder::new().flexible(true).from_path(&self.path).map_err(bad_path)?;
        let headings = reader.byte_headers().map_err(bad_path)?;
        let Some(place) = headings.iter().position(|heading| heading == column.as_bytes()) else {
            return Ok(0);
        };
        let mut greatest = 0;
        for row in reader.byte_records() {
            let row = row.map_err(bad_path)?;
            let cell = String::from_utf8_lossy(row.get(place).unwrap_or_default());
            greatest = greatest.max(cell.trim().parse().unwrap_or(0));
        }
        Ok(greatest)
    }

    fn append(&mut self, row: &str) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        let text = std::mem::take(&mut self.owed) + row;
        let written = self.file.write_all(text.as_bytes());
        if written.is_err() {
            // Half a row would spoil the next one.
            let _ = self.file.set_len(length);
        }
        written
    }
}

fn open_to_append(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    File::options().read(true).append(true).create(true).open(path)
}

/// Nothing, if the file has no text.
fn first_line(file: &File) -> io::Result<Option<String>> {
    let mut start = Vec::new();
    file.take(LONGEST_HEADER).read_to_end(&mut start)?;
    let text = String::from_utf8_lossy(&start);
    Ok(text.trim_start_matches('\u{feff}').lines().next().map(str::to_owned))
}

fn last_byte(mut file: &File) -> io::Result<u8> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last[0])
}
