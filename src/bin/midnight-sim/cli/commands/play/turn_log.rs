//! The person's finished turns, kept for their review and added to the `--log` file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use midnight_sim::Rules;

use crate::cli::log_rows::{self, RecordedTurn};
use crate::cli::used_files::is_standard_output;
use crate::failure::{Failure, Result};
use crate::report::FileFault;

/// More than any header of ours.
const LONGEST_HEADER: u64 = 256;

pub(super) struct TurnLog<'a> {
    rules: &'a Rules,
    player: &'a str,
    csv: String,
    file: Option<GrowingFile>,
}

impl<'a> TurnLog<'a> {
    pub fn new(rules: &'a Rules, player: &'a str, path: Option<&Path>) -> Result<Self> {
        let header = log_rows::header(rules);
        let file = path.map(|path| GrowingFile::open(path, header.trim_end())).transpose()?;
        Ok(Self { rules, player, csv: header, file })
    }

    /// A whole log of this sitting.
    pub fn csv(&self) -> &str {
        &self.csv
    }

    /// The row is in the file before play goes on, so that no way of quitting can lose it.
    pub fn add(&mut self, played: &RecordedTurn) -> Result<()> {
        let row = played.to_row(self.rules, self.player);
        self.csv += &row;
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
