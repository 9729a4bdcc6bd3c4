//! Adding the sheets of a workbook to a log, each as a file of its own.

use super::file::title;
use super::load::SIZE_LIMIT;
use super::notes::some_of;
use super::read::{FORM, has_half_a_header, read, whole_shape};
use super::shape::Shape;
use super::turn::Status;
use super::turns::Log;
use crate::message::words::{printable, quoted};
use crate::message::{Error, Result};
use crate::sheet::workbook::{self, Worksheet};
use crate::text::LargeFile;

impl Log {
    pub(super) fn add_workbook(mut self, mut source: LargeFile<'_>) -> Result<Self> {
        let file = printable(&source.name);
        let mut sheets = workbook::read(&mut source)?;
        sheets.retain(|sheet| sheet.csv.contains(char::is_alphanumeric));
        let (mut logs, mut others): (Vec<_>, Vec<_>) =
            sheets.into_iter().partition(|sheet| self.is_a_log(sheet));
        if logs.is_empty() {
            // Reading one that comes close will say what is wrong with it.
            logs.extend(others.extract_if(.., |sheet| has_half_a_header(&sheet.csv)));
        }
        if logs.is_empty() {
            return Err(Error::input(format!("no sheet of {file} has a log's header"), FORM));
        }

        let mut notes = Vec::new();
        if logs.len() > 1 {
            notes.push(format!("Sheets of {file} that are read as logs: {}.", names(&logs)));
        }
        if !others.is_empty() {
            notes.push(format!("Sheets of {file} that hold no log: {}.", names(&others)));
        }
        let first = self.files.len();
        for Worksheet { name, csv } in logs {
            let sheet = LargeFile::of_text(&title(&source.name, Some(&name)), &csv, SIZE_LIMIT)?;
            self = self.add_file(sheet, &source.name, Some(name))?;
        }
        self.files[first].remarks.splice(..0, notes);
        Ok(self)
    }

    /// A table of standings has the header of a log of scores, but most of its scores are no turn's.
    fn is_a_log(&self, sheet: &Worksheet) -> bool {
        let Some(shape) = whole_shape(&sheet.csv) else { return false };
        if shape != Shape::ScoresOnly {
            return true;
        }
        let mut trial = Self::new(&self.rules).skip_bad(true);
        let found = LargeFile::of_text(&sheet.name, &sheet.csv, SIZE_LIMIT)
            .and_then(|mut text| read(&mut trial, &mut text));
        found.ok().is_none_or(|found| count_sound(&trial) >= found.bad_turns)
    }
}

fn count_sound(log: &Log) -> u64 {
    log.turns.iter().filter(|turn| turn.status() != Status::Skipped).count() as u64
}

fn names(sheets: &[Worksheet]) -> String {
    some_of(&sheets.iter().map(|sheet| quoted(&sheet.name)).collect::<Vec<_>>())
}
