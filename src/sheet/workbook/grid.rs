//! Writing a sheet's cells as CSV, as near as can be to how they were typed.

use std::borrow::Cow;

use calamine::{Data, ExcelDateTime};

use super::Fault;
use super::limits::Allowance;
use crate::text::csv_writer::CsvWriter;

pub(super) struct Grid<'a> {
    csv: CsvWriter,
    /// Where the next cell goes, from 0.
    row: u32,
    column: u32,
    allowance: &'a mut Allowance,
}

impl<'a> Grid<'a> {
    pub fn new(allowance: &'a mut Allowance) -> Self {
        Self { csv: CsvWriter::new(), row: 0, column: 0, allowance }
    }

    /// Cells must come in reading order.
    pub fn put(&mut self, row: u32, column: u32, value: &Data) -> Result<(), Fault> {
        let text = as_typed(value);
        if text.is_empty() {
            return Ok(());
        }
        if (row, column) < (self.row, self.column) {
            return Err(Fault::because("its cells are out of order"));
        }
        self.allowance.take(u64::from(row - self.row), text.len() as u64)?;
        while self.row < row {
            self.csv.end_row();
            self.row += 1;
            self.column = 0;
        }
        self.allowance.take(u64::from(column - self.column) + 1, 0)?;
        for _ in self.column..column {
            self.csv.plain("");
        }
        self.csv.plain(text.as_bytes());
        self.column = column + 1;
        Ok(())
    }

    pub fn into_csv(mut self) -> String {
        self.csv.end_row();
        self.csv.into_string()
    }
}

fn as_typed(value: &Data) -> Cow<'_, str> {
    const LINE_ENDS: [char; 3] = ['\n', '\r', '\0'];
    match value {
        Data::Empty => "".into(),
        // A row must stay one line, to keep its number.
        Data::String(text) if text.contains(LINE_ENDS) => text.replace(LINE_ENDS, " ").into(),
        Data::String(text) => text.into(),
        // Where a comma marks the decimals, the dice `1,4` have become 1.4.
        Data::Float(number) => number.to_string().replace('.', ",").into(),
        Data::DateTime(moment) => date(moment).into(),
        other => other.to_string().into(),
    }
}

/// A date is held as a count of days, such as 46144, which might pass for dice.
fn date(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    if [hour, minute, second] == [0; 3] {
        return date;
    }
    format!("{date}T{hour:02}:{minute:02}:{second:02}")
}
