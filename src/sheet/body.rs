//! Going through the rows under a sheet's header.

use std::borrow::Cow;

use csv::StringRecord;

use super::Sheet;
use super::header::distance;
use super::records::{reader, runaway_quote};
use super::row::Row;
use crate::message::{Mistake, Mistakes, Result};

/// How far the rows have been read.
struct Progress {
    /// The next one's, from 1.
    line: usize,
    mistakes: Mistakes,
}

impl Sheet<'_> {
    /// Gives `read` each row that has something in a required column, and collects its refusals.
    pub fn read(&self, mut read: impl FnMut(&Row<'_>) -> Result<()>) -> Result<Mistakes> {
        self.read_on(|| Ok(None), |row| if self.is_empty(row) { Ok(()) } else { read(row) })
    }

    /// The same for every row, of a text that goes on in the pieces that `more` gives.
    pub(super) fn read_on(
        &self,
        mut more: impl FnMut() -> Result<Option<String>>,
        mut read: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<Mistakes> {
        let (head, body) = self.text.split_at(self.header.span.end);
        let line = head.matches('\n').count() + 1;
        let mut progress = Progress { line, mistakes: Mistakes::default() };
        let mut unread = Cow::from(body);
        let mut held_back = 0;
        while let Some(piece) = more()? {
            // A quote that never closes makes one row of the rest, which must not be gone through
            // again for every piece.
            if unread.len() >= 2 * held_back {
                // The row that reaches the end may go on in the next piece.
                let done = self.read_rows(&unread, unread.len(), &mut progress, &mut read)?;
                unread.to_mut().drain(..done);
                held_back = unread.len();
            }
            unread.to_mut().push_str(&piece);
        }
        self.read_rows(&unread, usize::MAX, &mut progress, &mut read)?;
        Ok(progress.mistakes)
    }

    /// Reads the rows that end before the byte `limit`, and gives how many bytes they take.
    fn read_rows(
        &self,
        text: &str,
        limit: usize,
        progress: &mut Progress,
        read: &mut impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<usize> {
        let mut reader = reader(text, self.header.delimiter);
        let mut record = StringRecord::new();
        let first_line = progress.line;
        let mut start = 0;
        // Valid UTF-8 in rows of any length cannot fail to read.
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            if end >= limit {
                break;
            }
            // A record takes in any empty lines before it.
            let written = text[start..end].trim_start_matches('\n');
            let empty_lines = end - start - written.len();
            let line = progress.line + empty_lines;
            let row = Row { record: &record, line, text: written, fault: None };
            self.read_row(&row, &mut progress.mistakes, read)?;
            progress.line = first_line + reader.position().line() as usize - 1;
            start = end;
        }
        Ok(start)
    }

    fn read_row(
        &self,
        row: &Row<'_>,
        mistakes: &mut Mistakes,
        read: &mut impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        if let Some(mistake) = self.runaway_quote(row) {
            mistakes.push(mistake, row.line, row.text);
        } else if self.is_header(row) {
            if !self.has_same_columns(row) {
                let mistake = Mistake::new(
                    0..row.text.len(),
                    "this header has its columns in other places than the first",
                    "put them in the same order, or keep the two parts in separate files",
                );
                mistakes.push(mistake, row.line, row.text);
            }
        } else if let Err(error) = read(row) {
            mistakes.refuse(error, row.line, row.text)?;
        }
        Ok(())
    }

    fn runaway_quote(&self, row: &Row<'_>) -> Option<Mistake> {
        let quote = runaway_quote(row.text, self.header.delimiter, &self.required)?;
        Some(Mistake::new(
            quote..quote + 1,
            "this quote does not close within its row, so it would hide the rows below",
            "close the quote or remove it; inside a quoted cell, write a quote as \"\"",
        ))
    }

    /// Whether a row has nothing in any required column.
    fn is_empty(&self, row: &Row<'_>) -> bool {
        self.required.iter().all(|&column| row.plain(column).is_empty())
    }

    /// The header comes again where two files were joined.
    fn is_header(&self, row: &Row<'_>) -> bool {
        self.used[..self.required.len()].iter().all(|column| {
            let cell = row.raw(column.place);
            cell.contains(char::is_alphabetic) && distance(cell, column.name).is_some()
        })
    }

    fn has_same_columns(&self, header: &Row<'_>) -> bool {
        self.used.iter().all(|column| {
            let cell = header.raw(column.place);
            cell.trim().is_empty() || distance(cell, column.name).is_some()
        })
    }
}
