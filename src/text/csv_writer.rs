//! Writing CSV in memory, so that a spreadsheet will not run a user's text as a formula.
//!
//! The binary compiles this file too, so it imports nothing from the crate.

#![allow(dead_code, reason = "the library and the binary each use a part")]

use std::cell::{RefCell, RefMut};
use std::fmt::{Display, Write as _};
use std::io;

const INFALLIBLE: &str = "writing to memory cannot fail";

/// Rows of CSV, written a cell at a time. Cells are quoted where needed, and rows end in `\n`.
pub struct CsvWriter {
    csv: csv::Writer<Memory>,
    /// The cells of this row, until it ends. `csv` writes a whole record much faster than its cells.
    cells: csv::ByteRecord,
    /// Whether some of the row has had to be written before its end.
    is_row_begun: bool,
    /// Where a cell is put together, so that no cell allocates.
    scratch: String,
}

impl CsvWriter {
    pub fn new() -> Self {
        let csv = csv::WriterBuilder::new().flexible(true).from_writer(Memory::default());
        Self { csv, cells: csv::ByteRecord::new(), is_row_begun: false, scratch: String::new() }
    }

    /// Text that a user may have written. What looks like a formula gets a `'` in front.
    pub fn text(&mut self, text: &str) {
        if is_formula(text) {
            self.value(format_args!("'{text}"));
        } else {
            self.plain(text);
        }
    }

    /// The program's own text, as it is. `plain("")` is a blank cell.
    pub fn plain(&mut self, text: impl AsRef<[u8]>) {
        self.cells.push_field(text.as_ref());
    }

    /// A number, a flag or some dice, as it prints. A negative number is not taken for a formula.
    pub fn value(&mut self, value: impl Display) {
        self.scratch.clear();
        write!(self.scratch, "{value}").expect(INFALLIBLE);
        self.cells.push_field(self.scratch.as_bytes());
    }

    /// A whole number, written faster than by [`Self::value`].
    pub fn whole(&mut self, number: impl itoa::Integer) {
        self.plain(itoa::Buffer::new().format(number));
    }

    /// A value, or a blank cell.
    pub fn optional(&mut self, value: Option<impl Display>) {
        match value {
            Some(value) => self.value(value),
            None => self.plain(""),
        }
    }

    /// `""`, by which a dataframe tells empty text from a missing cell. It must not be the only
    /// cell of its row, which `csv` quotes already.
    pub fn empty_text(&mut self) {
        // `csv` has no way to quote one chosen cell.
        self.plain("");
        for cell in &self.cells {
            self.csv.write_field(cell).expect(INFALLIBLE);
        }
        self.cells.clear();
        self.is_row_begun = true;
        self.written().extend(b"\"\"");
    }

    pub fn end_row(&mut self) {
        if self.is_row_begun {
            self.csv.write_record(&self.cells).expect(INFALLIBLE);
        } else {
            self.csv.write_byte_record(&self.cells).expect(INFALLIBLE);
        }
        self.cells.clear();
        self.is_row_begun = false;
    }

    /// A whole row of text, such as a header.
    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        for cell in cells {
            self.text(cell);
        }
        self.end_row();
    }

    /// How many bytes it holds.
    pub fn size(&mut self) -> usize {
        self.written().len()
    }

    /// Moves the rows so far to the end of `bytes`.
    pub fn move_to(&mut self, bytes: &mut Vec<u8>) {
        bytes.append(&mut self.written());
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        std::mem::take(&mut self.written())
    }

    pub fn into_string(self) -> String {
        String::from_utf8(self.into_bytes()).expect("every cell is text")
    }

    fn written(&mut self) -> RefMut<'_, Vec<u8>> {
        self.csv.flush().expect(INFALLIBLE);
        self.csv.get_ref().0.borrow_mut()
    }
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// The text that [`CsvWriter::text`] was given for a cell.
pub fn original_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// The bytes written. They are in a cell because `csv` lends its output only by `&`.
#[derive(Default)]
struct Memory(RefCell<Vec<u8>>);

impl io::Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_quoted_only_where_needed() {
        let mut csv = CsvWriter::new();
        csv.row(["Ann", "a,b", "say \"six\"", "two\nlines", "", "José"]);
        assert_eq!(csv.into_string(), "Ann,\"a,b\",\"say \"\"six\"\"\",\"two\nlines\",,José\n");
    }

    #[test]
    fn text_cannot_run_as_a_formula_but_numbers_keep_their_sign() {
        let mut csv = CsvWriter::new();
        csv.value(-1.5);
        csv.row(["=1+1", " @x", "-2", "\tx", "+a,b", "a=b"]);
        assert_eq!(csv.into_string(), "-1.5,'=1+1,' @x,'-2,'\tx,\"'+a,b\",a=b\n");
    }

    #[test]
    fn empty_text_differs_from_a_missing_cell() {
        let mut csv = CsvWriter::new();
        csv.empty_text();
        csv.optional(None::<u8>);
        csv.text("a,b");
        csv.empty_text();
        csv.end_row();
        assert_eq!(csv.into_string(), "\"\",,\"a,b\",\"\"\n");
    }
}
