//! Reading CSV as programs and spreadsheets write it: a header somewhere near the top, any of four
//! separators, and numbers wrapped in formatting.
//!
//! Cells are tidied only after they are split, because a curly quote in a note is plain text and
//! would open a quoted cell if it were made straight first.

pub(crate) mod weight;

use std::borrow::Cow;
use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::error::{Error, Mistake, Mistakes, Result};
use crate::game::{Dice, MOST_SEATS};
use crate::text::tidy;
use crate::words::{listed, quoted};

/// How far down the header may be.
const MOST_TITLE_LINES: usize = 100;

/// Text with `\n` line ends, whose header has been found.
pub(crate) struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
    /// In lower case.
    names: Vec<String>,
    header: Range<usize>,
    /// Where the columns that must be there are.
    required: Vec<usize>,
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
    /// Finds the first line that names every `required` column. `form` shows a right header.
    pub fn find(text: &'a str, required: &[&str], form: &str) -> Result<Self, Mistake> {
        let (mut nearest, mut end) = ((required.to_vec(), 0..0), 0);
        for line in text.split_inclusive('\n').take(MOST_TITLE_LINES) {
            let header = end..end + line.len();
            end = header.end;
            for delimiter in *b",;\t|" {
                let line = &line[..line.floor_char_boundary(1 << 16)];
                let Some(Ok(record)) = reader(line, delimiter).records().next() else { continue };
                let names: Vec<String> = record
                    .iter()
                    .map(|name| plain(name).to_ascii_lowercase().replace([' ', '-'], "_"))
                    .collect();
                let mut absent = required.to_vec();
                absent.retain(|name| !names.iter().any(|known| known == name));
                if absent.is_empty() {
                    let mut sheet = Self { text, delimiter, names, header, required: Vec::new() };
                    for name in required {
                        sheet.required.extend(sheet.column(name)?);
                    }
                    return Ok(sheet);
                }
                if absent.len() < nearest.0.len() {
                    nearest = (absent, header.clone());
                }
            }
        }
        let absent = listed(nearest.0.into_iter().map(quoted), "or");
        Err(Mistake::new(nearest.1, format!("the header has no {absent} column"), form))
    }

    /// A mistake in the header.
    pub fn mistake(&self, problem: &str, fix: &str) -> Mistake {
        Mistake::new(self.header.clone(), problem, fix)
    }

    /// Where each of the required columns is.
    pub fn required(&self) -> &[usize] {
        &self.required
    }

    /// Where a column is, if it is there.
    pub fn column(&self, name: &str) -> Result<Option<usize>, Mistake> {
        let mut places = (0..self.names.len()).filter(|&column| self.names[column] == name);
        match (places.next(), places.next()) {
            (place, None) => Ok(place),
            _ => Err(Mistake::new(
                self.header.clone(),
                format!("the header has more than one `{name}` column"),
                "rename or remove one of them",
            )),
        }
    }

    /// Gives `read` each row that has something in a required column, and collects its refusals.
    pub fn read(&self, mut read: impl FnMut(&Row<'_>) -> Result<()>) -> Result<Mistakes> {
        let body = &self.text[self.header.end..];
        let above = self.text[..self.header.end].matches('\n').count();
        let (mut reader, mut record) = (reader(body, self.delimiter), StringRecord::new());
        let mut mistakes = Mistakes::default();
        // Valid UTF-8 in rows of any length cannot fail to read.
        while reader.read_record(&mut record).unwrap_or(false) {
            // A record's position is that of any empty lines before it.
            let (byte, line) = record.position().map_or((0, 0), |at| (at.byte(), at.line()));
            let padded = &body[byte as usize..reader.position().byte() as usize];
            let raw = padded.trim_start_matches('\n');
            let blank = padded.len() - raw.len();
            let start = self.header.end + byte as usize + blank;
            let span = start..start + raw.len();
            let row = Row { record: &record, line: above + line as usize + blank, span };
            if let Some(quote) = self.runaway_quote(raw) {
                mistakes.push(Mistake::new(
                    start + quote..start + quote + 1,
                    "this quote does not close within its row, so it would hide the rows below",
                    "close the quote or remove it; inside a quoted cell, write a quote as \"\"",
                ));
            } else if !self.is_filler(&row)
                && let Err(error) = read(&row)
            {
                mistakes.push(error.at(row.span)?);
            }
        }
        Ok(mistakes)
    }

    /// An empty row, or the header again where two files were joined.
    fn is_filler(&self, row: &Row<'_>) -> bool {
        let columns = || self.required.iter().copied();
        columns().all(|column| row.plain(column).is_empty())
            || columns().all(|column| row.plain(column).eq_ignore_ascii_case(&self.names[column]))
    }

    /// The place of a quote that never closes, or that only a stray quote in a later row closes.
    /// A note may run over several lines, but then at most one of them looks like a row.
    fn runaway_quote(&self, raw: &str) -> Option<usize> {
        let first = raw.find('"')?;
        let (mut opened, mut starts_cell) = (None, true);
        let mut bytes = raw.bytes().enumerate().peekable();
        while let Some((at, byte)) = bytes.next() {
            match opened {
                None if byte == b'"' && starts_cell => opened = Some(at),
                Some(_) if byte == b'"' && bytes.next_if(|next| next.1 == b'"').is_none() => {
                    opened = None;
                }
                _ => {}
            }
            starts_cell = byte == self.delimiter;
        }
        let looks_like_a_row = |line: &&str| {
            let cells: Vec<&str> = line.split(char::from(self.delimiter)).collect();
            let has_digit = |&column: &usize| plain(cells[column]).starts_with(char::is_numeric);
            self.required.iter().all(|&column| column < cells.len())
                && self.required.iter().any(has_digit)
        };
        let spans_rows =
            || raw.trim_end().contains('\n') && raw.lines().filter(looks_like_a_row).count() > 1;
        opened.or_else(|| spans_rows().then_some(first))
    }
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// A cell without what spreadsheets wrap around numbers: `'146`, `="146"`, `146.0`, `146,00`,
/// `1.46E+02`.
fn plain(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'|') {
        return cell.into();
    }
    let tidied = tidy(cell);
    let cell = tidied.trim_matches([' ', '\t', '\n', '"', '\'', '=']);
    let scientific = cell.contains(['e', 'E']).then(|| cell.replace(',', ".").parse::<f64>().ok());
    let is_zeros = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte == b'0');
    match (
        scientific.flatten().filter(|number| (0.0..1e6).contains(number)),
        cell.rsplit_once(['.', ',']),
    ) {
        (Some(number), _) => number.to_string().into(),
        (_, Some((whole, zeros))) if is_zeros(zeros) => whole.to_owned().into(),
        _ => cell.to_owned().into(),
    }
}

/// A cell of the column `after`.
pub(crate) fn seats(cell: &str) -> Result<u16> {
    cell.parse().ok().filter(|&seats| usize::from(seats) < MOST_SEATS).ok_or_else(|| {
        let problem = format!("{} is not a number of seats to come", quoted(cell));
        Error::input(problem, "`after` is 0 to 999, or empty")
    })
}

/// A cell of the column `roll_number` or `cap`, which may be empty.
pub(crate) fn count(cell: &str) -> Result<Option<usize>> {
    let unreadable = |_| {
        Error::input(
            format!("{} is not a number of rolls", quoted(cell)),
            "give a whole number from 1, or nothing",
        )
    };
    (!cell.is_empty()).then(|| cell.parse().map_err(unreadable)).transpose()
}

/// Dice, perhaps with the thousands marked as in `123.456` or `123'456`.
pub(crate) fn dice(cell: &str) -> Result<Dice> {
    match cell.split_once(['.', '\'']) {
        Some((thousands, units)) if units.len() == 3 => format!("{thousands}{units}").parse(),
        _ => cell.parse(),
    }
}
