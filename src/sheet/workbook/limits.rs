//! Refusing a workbook that would unpack to too much, before any of it is held.

use std::io::{self, BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{Bytes, Fault};
use crate::text::SizeLimit;

pub(super) const FILE_LIMIT: SizeLimit = SizeLimit { kind: "workbook", megabytes: 50 };
pub(super) const MOST_CELLS: u64 = 10_000_000;
const MOST_UNPACKED: u64 = 250 << 20;

/// How much of the limits has been used.
#[derive(Default)]
pub(super) struct Allowance {
    cells: u64,
    bytes: u64,
}

impl Allowance {
    pub fn take(&mut self, cells: u64, bytes: u64) -> Result<(), Fault> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > MOST_CELLS {
            return Err(Fault::TooManyCells);
        }
        if self.bytes > MOST_UNPACKED {
            return Err(Fault::UnpacksTooLarge);
        }
        Ok(())
    }
}

/// The sizes that an archive states settle it at once, unless they are false.
pub(super) fn check_unpacked_size(archive: &mut ZipArchive<Bytes<'_>>) -> Result<(), Fault> {
    let mut allowance = Allowance::default();
    for place in 0..archive.len() {
        allowance.take(0, archive.by_index_raw(place)?.size())?;
    }
    for place in 0..archive.len() {
        let part = archive.by_index(place)?;
        let stated = part.size();
        if io::copy(&mut part.take(stated + 1), &mut io::sink())? > stated {
            return Err(Fault::because("it unpacks to more than it says"));
        }
    }
    Ok(())
}

/// An .ods sheet, as far as it has been gone through.
#[derive(Default)]
struct SheetSize {
    /// Up to the end of the row being read, and how many of those that row stands for.
    rows: u64,
    row_repeats: u64,
    /// Up to the end of the cell being read.
    columns: u64,
    /// Up to the farthest cell that is not empty.
    width: u64,
    area: u64,
}

/// An .ods file may say that a cell or a row comes a million times over, and calamine would hold
/// each of them, with the empty cells between.
pub(super) fn check_repeats(content: impl Read) -> Result<(), Fault> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut allowance = Allowance::default();
    let mut size = SheetSize::default();
    // How many times the text being read is held.
    let mut copies = 0;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => size = SheetSize::default(),
                "table:table-row" => size.begin_row(repeats(&tag, "table:number-rows-repeated")?),
                "table:table-cell" | "table:covered-table-cell" => {
                    copies = size.add_cell(&tag, &mut allowance)?;
                }
                _ => {}
            },
            Event::Text(text) => allowance.take(0, copies.saturating_mul(text.len() as u64))?,
            _ => {}
        }
    }
}

impl SheetSize {
    fn begin_row(&mut self, repeats: u64) {
        self.row_repeats = repeats;
        self.rows = self.rows.saturating_add(repeats);
        self.columns = 0;
    }

    /// Gives how many copies of it would be held.
    fn add_cell(&mut self, tag: &BytesStart<'_>, allowance: &mut Allowance) -> Result<u64, Fault> {
        let across = repeats(tag, "table:number-columns-repeated")?;
        self.columns = self.columns.saturating_add(across);
        let mut value_bytes = 0;
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let key: &str = attribute.key.as_ref();
            if key.contains("value") || key == "table:formula" {
                value_bytes += attribute.value.len() as u64;
            }
        }
        if value_bytes == 0 {
            return Ok(0);
        }
        self.width = self.width.max(self.columns);
        let area = self.rows.saturating_mul(self.width);
        let copies = across.saturating_mul(self.row_repeats);
        allowance.take(area - self.area, copies.saturating_mul(value_bytes))?;
        self.area = area;
        Ok(copies)
    }
}

fn repeats(tag: &BytesStart<'_>, key: &str) -> Result<u64, Fault> {
    match tag.try_get_attribute(key)? {
        Some(attribute) => Ok(attribute.value.parse()?),
        None => Ok(1),
    }
}
