//! Reading CSV as programs and spreadsheets write it: a header somewhere near the top, any of four
//! separators, and numbers wrapped in formatting. JSON Lines and workbooks give the same rows.
//!
//! Cells are tidied only after they are split, because a curly quote in a note is plain text and
//! would open a quoted cell if it were made straight first.

mod body;
mod cells;
mod header;
mod json_lines;
mod records;
mod row;
mod stream;
pub(crate) mod weight;
#[cfg(feature = "workbooks")]
pub(crate) mod workbook;

pub(crate) use cells::{check_not_a_date, dice, rolls, seats, truth};
use header::{Header, distance};
pub(crate) use row::Row;
pub(crate) use stream::Stream;

use crate::message::{Mistake, Result};
use crate::text::tidy;

/// Text with `\n` line ends, whose header has been found. It may be only the start of its file.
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

    /// Whether some row names all these columns, even if it names one twice.
    pub fn is_in(text: &str, required: &[&str]) -> bool {
        Header::find(text, required, "").is_ok()
    }

    /// A mistake in the header.
    pub fn mistake(&self, problem: &str, fix: &str) -> Mistake {
        Mistake::new(self.header.span.clone(), problem, fix)
    }

    /// Where a column is that [`Self::find`] was told to require.
    pub fn required(&self, name: &str) -> usize {
        let column = self.used.iter().find(|column| column.name == name);
        column.expect("the header was found by its required columns").place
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

    /// Every column whose heading can stand for a name. None counts as used for that.
    pub fn columns_like(&self, name: &str) -> Vec<usize> {
        let headings = &self.header.headings;
        (0..headings.len()).filter(|&place| distance(&headings[place], name).is_some()).collect()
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
        let cell = row.raw(column).trim();
        let is_whole_number = !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let rest = row.raw(column + 1);
        // A row may end in a spare comma, so an empty extra cell shows little by itself.
        let is_too_long = row.record.len() > self.header.headings.len();
        let overflows = self.stray_column(row).is_some() || (is_too_long && rest.len() == 3);
        self.header.delimiter == b','
            && overflows
            && is_whole_number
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
}
