//! Cutting text into rows and cells, and telling when a stray quote would hide some.

use csv::{Reader, ReaderBuilder};

use super::cells::plain;

pub(super) fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// The place of a quote that never closes, or that only a stray quote in a later row closes.
/// A note may run over several lines, but then at most one of them looks like a row.
pub(super) fn runaway_quote(raw: &str, delimiter: u8, required: &[usize]) -> Option<usize> {
    let first = raw.find('"')?;
    if let Some(quote) = unclosed_quote(raw, delimiter) {
        return Some(quote);
    }
    let has_several_lines = raw.trim_end().contains('\n');
    let rows = raw.lines().filter(|line| looks_like_a_row(line, delimiter, required));
    (has_several_lines && rows.count() > 1).then_some(first)
}

/// The place of a quote that opens a cell and never closes. Within the cell, `""` is a quote.
pub(super) fn unclosed_quote(raw: &str, delimiter: u8) -> Option<usize> {
    let mut opened = None;
    let mut starts_cell = true;
    let mut bytes = raw.bytes().enumerate().peekable();
    while let Some((place, byte)) = bytes.next() {
        if byte == b'"' {
            if opened.is_some() {
                let is_doubled = bytes.next_if(|&(_, next)| next == b'"').is_some();
                if !is_doubled {
                    opened = None;
                }
            } else if starts_cell {
                opened = Some(place);
            }
        }
        starts_cell = byte == delimiter;
    }
    opened
}

/// Whether a line has all the `required` columns, and a number in one of them.
pub(super) fn looks_like_a_row(line: &str, delimiter: u8, required: &[usize]) -> bool {
    let cells: Vec<&str> = line.split(char::from(delimiter)).collect();
    let has_digit = |&column: &usize| plain(cells[column]).starts_with(char::is_numeric);
    required.iter().all(|&column| column < cells.len()) && required.iter().any(has_digit)
}
