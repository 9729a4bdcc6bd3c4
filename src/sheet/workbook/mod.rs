//! The sheets of an .xlsx, .xls or .ods file, each as CSV with a line for every row.

mod grid;
mod limits;
#[cfg(test)]
mod made_up;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, Ods, Range, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsx};
use grid::Grid;
use limits::{Allowance, FILE_LIMIT, MOST_CELLS};
use zip::ZipArchive;

use crate::message::words::printable;
use crate::message::{Error, Result};
use crate::text::LargeFile;

type Bytes<'a> = Cursor<&'a [u8]>;

pub(crate) struct Worksheet {
    pub name: String,
    pub csv: String,
}

/// Why a workbook is not read.
enum Fault {
    /// With the cause.
    Unreadable(String),
    TooManyCells,
    UnpacksTooLarge,
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self::because(cause)
    }
}

impl Fault {
    fn because(cause: impl Display) -> Self {
        Self::Unreadable(cause.to_string())
    }

    fn of_file(self, file: &str) -> Error {
        let file = printable(file);
        let limit = match self {
            Self::Unreadable(cause) => {
                let problem = format!("{file} cannot be read as a workbook: {}", printable(&cause));
                let fix = "save it again as .xlsx, .xls, .ods or CSV, with no password";
                return Error::input(problem, fix);
            }
            Self::TooManyCells => "10 million cells, counting the empty ones between them",
            Self::UnpacksTooLarge => "250 MB once it is unpacked",
        };
        let problem = format!("{file} is too large: the limit for a workbook is {limit}");
        Error::input(problem, "save the log's sheets as CSV, or clear any far-off cells")
    }
}

/// All its sheets, in order.
pub(crate) fn read(file: &mut LargeFile<'_>) -> Result<Vec<Worksheet>> {
    let bytes = file.bytes(FILE_LIMIT)?;
    // calamine may panic on a damaged file.
    let read = catch_unwind(AssertUnwindSafe(|| sheets(&bytes)));
    read.unwrap_or_else(|_| Err(Fault::because("it is damaged")))
        .map_err(|fault| fault.of_file(&file.name))
}

fn sheets(bytes: &[u8]) -> Result<Vec<Worksheet>, Fault> {
    if !bytes.starts_with(b"PK") {
        return held_sheets(open_xls(bytes)?);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    limits::check_unpacked_size(&mut archive)?;
    if let Ok(content) = archive.by_name("content.xml") {
        limits::check_repeats(content)?;
        return held_sheets(Ods::new(Cursor::new(bytes))?);
    }
    streamed_sheets(Xlsx::new(Cursor::new(bytes))?)
}

fn open_xls(bytes: &[u8]) -> Result<Xls<Bytes<'_>>, Fault> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS as usize;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { .. }) => Err(Fault::TooManyCells),
        opened => Ok(opened?),
    }
}

/// Those that have cells, as a chart's does not.
fn sheet_names<'a>(workbook: &impl Reader<Bytes<'a>>) -> Vec<String> {
    let sheets = workbook.sheets_metadata().iter();
    sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|one| one.name.clone()).collect()
}

/// For the formats of which calamine holds every cell.
fn held_sheets<'a, R>(mut workbook: R) -> Result<Vec<Worksheet>, Fault>
where
    R: Reader<Bytes<'a>, Error: Display>,
{
    let mut allowance = Allowance::default();
    let mut sheets = Vec::new();
    for name in sheet_names(&workbook) {
        let range: Range<Data> = workbook.worksheet_range(&name).map_err(Fault::because)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid::new(&mut allowance);
        for (down, across, value) in range.used_cells() {
            grid.put(top + down as u32, left + across as u32, value)?;
        }
        sheets.push(Worksheet { name, csv: grid.into_csv() });
    }
    Ok(sheets)
}

/// Cell by cell, since one far-off cell would make a whole sheet of it too large to hold.
fn streamed_sheets(mut workbook: Xlsx<Bytes<'_>>) -> Result<Vec<Worksheet>, Fault> {
    let mut allowance = Allowance::default();
    let mut sheets = Vec::new();
    for name in sheet_names(&workbook) {
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        let mut grid = Grid::new(&mut allowance);
        while let Some(cell) = cells.next_cell()? {
            let (row, column) = cell.get_position();
            grid.put(row, column, &cell.get_value().clone().into())?;
        }
        sheets.push(Worksheet { name, csv: grid.into_csv() });
    }
    Ok(sheets)
}
