//! One row under a sheet's header, and the ways to read a cell of it.

use std::borrow::Cow;

use csv::StringRecord;

use super::cells::{dice, plain};
use crate::game::Dice;
use crate::message::{Error, Result};

pub(super) const JSON_FIX: &str = "write each row as one whole object on a line of its own, with no \
    comma after it and no brackets around them all";

pub(crate) struct Row<'a> {
    pub(super) record: &'a StringRecord,
    /// From 1.
    pub line: usize,
    /// As it was written.
    pub text: &'a str,
    /// Why a line of JSON has no cells.
    pub(super) fault: Option<&'a str>,
}

impl Row<'_> {
    /// Refuses a row that could not be cut into cells.
    pub fn check_has_cells(&self) -> Result<()> {
        self.fault.map_or(Ok(()), |fault| Err(Error::input(fault, JSON_FIX)))
    }

    /// A cell as it was written.
    pub fn raw(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default()
    }

    /// A cell that holds a whole number, dice or a keyword.
    pub fn plain(&self, column: usize) -> Cow<'_, str> {
        plain(self.raw(column))
    }

    /// The same, or an empty one if the sheet has no such column.
    pub fn plain_if_any(&self, column: Option<usize>) -> Cow<'_, str> {
        column.map(|column| self.plain(column)).unwrap_or_default()
    }

    /// The same, read by `parse`, unless the cell is empty or the sheet has no such column.
    pub fn optional<T>(
        &self,
        column: Option<usize>,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let cell = self.plain_if_any(column);
        if cell.is_empty() { Ok(None) } else { parse(&cell).map(Some) }
    }

    pub fn dice(&self, column: usize) -> Result<Dice> {
        dice(&self.plain(column))
    }

    /// A cell that holds a name, without the `'` that keeps a spreadsheet from running it.
    pub fn name(&self, column: usize) -> Cow<'_, str> {
        let mut name = self.raw(column).trim_matches(is_invisible);
        if let Some(rest) = name.strip_prefix('\'')
            && rest.starts_with(['=', '+', '-', '@'])
        {
            name = rest;
        }
        if name.contains('\u{a0}') { name.replace('\u{a0}', " ").into() } else { name.into() }
    }
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}
