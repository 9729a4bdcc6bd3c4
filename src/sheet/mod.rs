//! Reading CSV as programs and spreadsheets write it: a header somewhere near the top, any of four
//! separators, and numbers wrapped in formatting.
//!
//! Cells are tidied only after they are split, because a curly quote in a note is plain text and
//! would open a quoted cell if it were made straight first.

mod cells;
mod header;
mod records;
pub(crate) mod weight;

use std::borrow::Cow;
use std::ops::Range;

use cells::plain;
pub(crate) use cells::{count, dice, seats, truth};
use csv::StringRecord;
use header::{Header, distance};
use records::{reader, runaway_quote};

use crate::message::{Mistake, Mistakes, Result};
use crate::text::tidy;

/// Text with `\n` line ends, whose header has been found.
pub(crate) struct Sheet<'a> {
    text: &'a str,
    header: Header,
    /// Where the columns that must be there are.
    required: Vec<usize>,
    /// Every column that has been asked for and found, the required ones first.
    used: Vec<UsedColumn>,
}

struct UsedColumn {
    name: &'static str,
    place: usize,
}

/// One row under the header.
pub(crate) struct Row<'a> {
    record: &'a StringRecord,
    /// From 1.
    pub line: usize,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

impl Row<'_> {
    /// A cell that holds a name, without the mark that keeps a spreadsheet from running it.
    pub fn name(&self, column: usize) -> Cow<'_, str> {
        let cell = self.raw(column);
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
        let defused = cell.strip_prefix('\'').filter(|name| name.starts_with(['=', '+', '-', '@']));
        let cell = defused.unwrap_or(cell);
        if cell.contains('\u{a0}') { cell.replace('\u{a0}', " ").into() } else { cell.into() }
    }

    /// A cell as it was written.
    pub fn raw(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default()
    }

    /// A cell that holds a whole number, dice or a keyword.
    pub fn plain(&self, column: usize) -> Cow<'_, str> {
        plain(self.raw(column))
    }
}

impl<'a> Sheet<'a> {
    /// Finds the first row that names every `required` column. `form` shows a right header.
    pub fn find(text: &'a str, required: &[&'static str], form: &str) -> Result<Self, Mistake> {
        let header = Header::find(text, required, form)?;
        let mut sheet = Self { text, header, required: Vec::new(), used: Vec::new() };
        for name in required {
            let place = sheet.column(name)?;
            sheet.required.extend(place);
        }
        Ok(sheet)
    }

    /// A mistake in the header.
    pub fn mistake(&self, problem: &str, fix: &str) -> Mistake {
        Mistake::new(self.header.span.clone(), problem, fix)
    }

    /// Where each of the required columns is.
    pub fn required(&self) -> &[usize] {
        &self.required
    }

    /// Where a column is, if it is there. From now on it counts as used.
    pub fn column(&mut self, name: &'static str) -> Result<Option<usize>, Mistake> {
        match self.header.closest_to(name)[..] {
            [] => Ok(None),
            [place] => {
                self.used.push(UsedColumn { name, place });
                Ok(Some(place))
            }
            _ => Err(self.mistake(
                &format!("the header has more than one `{name}` column"),
                "rename or remove one of them",
            )),
        }
    }

    /// As they were written.
    pub fn headings(&self) -> &[String] {
        &self.header.headings
    }

    /// The heading of each column that has one and is not used.
    pub fn unused_headings(&self) -> Vec<String> {
        let mut unused = Vec::new();
        for (place, heading) in self.header.headings.iter().enumerate() {
            if self.has_heading(place) && self.used.iter().all(|column| column.place != place) {
                unused.push(tidy(heading).split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
        unused
    }

    /// Whether a number's own comma may have cut it in two, as in an unquoted `1,000` or `2,5`.
    pub fn is_cut_after(&self, row: &Row<'_>, column: usize) -> bool {
        let is_digits =
            |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let rest = row.raw(column + 1);
        // A row may end in a spare comma, so an empty extra cell shows little by itself.
        let is_too_long = row.record.len() > self.header.headings.len();
        let overflows = self.stray_column(row).is_some() || (is_too_long && rest.len() == 3);
        self.header.delimiter == b','
            && overflows
            && is_digits(row.raw(column).trim())
            && rest.starts_with(|first: char| first.is_ascii_digit())
    }

    /// The first column, from 1, in which a row has something under no heading.
    pub fn stray_column(&self, row: &Row<'_>) -> Option<usize> {
        let is_stray =
            |&place: &usize| !self.has_heading(place) && !row.raw(place).trim().is_empty();
        (0..row.record.len()).find(is_stray).map(|place| place + 1)
    }

    fn has_heading(&self, place: usize) -> bool {
        self.header.headings.get(place).is_some_and(|heading| !heading.trim().is_empty())
    }

    /// Gives `read` each row that has something in a required column, and collects its refusals.
    pub fn read(&self, mut read: impl FnMut(&Row<'_>) -> Result<()>) -> Result<Mistakes> {
        let body = &self.text[self.header.span.end..];
        let above = self.text[..self.header.span.end].matches('\n').count();
        let mut reader = reader(body, self.header.delimiter);
        let mut record = StringRecord::new();
        let mut mistakes = Mistakes::default();
        // Valid UTF-8 in rows of any length cannot fail to read.
        while reader.read_record(&mut record).unwrap_or(false) {
            // A record's position is that of any empty lines before it.
            let (byte, line) = record.position().map_or((0, 0), |at| (at.byte(), at.line()));
            let padded = &body[byte as usize..reader.position().byte() as usize];
            let raw = padded.trim_start_matches('\n');
            let blank = padded.len() - raw.len();
            let start = self.header.span.end + byte as usize + blank;
            let span = start..start + raw.len();
            let row = Row { record: &record, line: above + line as usize + blank, span };
            if let Some(quote) = runaway_quote(raw, self.header.delimiter, &self.required) {
                mistakes.push(Mistake::new(
                    start + quote..start + quote + 1,
                    "this quote does not close within its row, so it would hide the rows below",
                    "close the quote or remove it; inside a quoted cell, write a quote as \"\"",
                ));
            } else if self.is_header(&row) {
                if !self.has_same_columns(&row) {
                    mistakes.push(Mistake::new(
                        row.span,
                        "this header has its columns in other places than the first",
                        "put them in the same order, or keep the two parts in separate files",
                    ));
                }
            } else if !self.is_empty(&row)
                && let Err(error) = read(&row)
            {
                mistakes.push(error.at(row.span)?);
            }
        }
        Ok(mistakes)
    }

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
