//! Adding the sheets of a workbook to a log, each as a file of its own.

use super::file::title;
use super::load::SIZE_LIMIT;
use super::notes::some_of;
use super::read::{FORM, has_a_header};
use super::turns::Log;
use crate::message::words::{printable, quoted};
use crate::message::{Error, Result};
use crate::sheet::workbook::{self, Worksheet};
use crate::text::LargeFile;

impl Log {
    pub(super) fn add_workbook(mut self, mut source: LargeFile<'_>) -> Result<Self> {
        let first = self.files.len();
        let mut passed_over = Vec::new();
        for Worksheet { name, csv } in workbook::read(&mut source)? {
            if has_a_header(&csv) {
                let sheet =
                    LargeFile::of_text(&title(&source.name, Some(&name)), &csv, SIZE_LIMIT)?;
                self = self.add_file(sheet, &source.name, Some(name))?;
            } else if csv.contains(char::is_alphanumeric) {
                passed_over.push(quoted(&name));
            }
        }

        let file = printable(&source.name);
        let Some(first) = self.files.get_mut(first) else {
            return Err(Error::input(format!("no sheet of {file} has a log's header"), FORM));
        };
        if !passed_over.is_empty() {
            let sheets = some_of(&passed_over);
            first.remarks.insert(0, format!("Sheets of {file} with no log's header: {sheets}."));
        }
        Ok(self)
    }
}
