//! JSON Lines as the rows of a sheet. Its header is every key that any line has.

use std::fmt;
use std::marker::PhantomData;

use csv::StringRecord;
use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::row::{JSON_FIX, Row};
use crate::message::words::printable;
use crate::message::{Error, Mistake, Mistakes, Result};
use crate::text::Pieces;
use crate::text::csv_writer::CsvWriter;

const MOST_KEYS: usize = 1000;

/// Whether a text opens as JSON does, and not as a title in brackets.
pub(super) fn recognises(text: &str) -> bool {
    let start = text.trim_start_matches(|first: char| first.is_whitespace() || first == '[');
    start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// The column of each key.
#[derive(Default)]
pub(super) struct Keys {
    headings: Vec<String>,
    /// Keys that differ only in case have one column.
    columns: FxHashMap<String, usize>,
}

impl Keys {
    /// Goes through the whole file.
    pub fn find(file: &str, pieces: &mut Pieces<'_>) -> Result<Self> {
        let mut keys = Self::default();
        each_line(pieces, |line, text| match parse::<IgnoredAny>(text) {
            Ok(object) => keys.add(file, object),
            // Nothing suggests that any later line will do.
            Err(error) if keys.headings.is_empty() => Err(refusal(file, line, text, &error)),
            // It is told of when the rows are read.
            Err(_) => Ok(()),
        })?;
        Ok(keys)
    }

    fn add(&mut self, file: &str, object: Object<IgnoredAny>) -> Result<()> {
        for (key, _) in object.0 {
            if self.columns.contains_key(&key) {
                continue;
            }
            if self.columns.len() == MOST_KEYS {
                let problem = format!("{} is past the limit of 1,000 keys", printable(file));
                return Err(Error::input(problem, "give every line the same few keys"));
            }
            let known = self.headings.iter().position(|known| known.eq_ignore_ascii_case(&key));
            let column = known.unwrap_or(self.headings.len());
            if known.is_none() {
                self.headings.push(key.clone());
            }
            self.columns.insert(key, column);
        }
        Ok(())
    }

    /// A line of CSV.
    pub fn header(&self) -> String {
        let mut csv = CsvWriter::new();
        for heading in &self.headings {
            csv.plain(heading);
        }
        csv.end_row();
        csv.into_string()
    }

    /// Gives `read` a row for each line, and collects its refusals.
    pub fn read(
        &self,
        pieces: &mut Pieces<'_>,
        mut read: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<Mistakes> {
        let mut mistakes = Mistakes::default();
        let mut cells = vec![String::new(); self.headings.len()];
        let mut record = StringRecord::new();
        each_line(pieces, |line, text| {
            let fault = self.fill(&mut cells, text).err().map(|error| fault_in_words(&error));
            record.clear();
            record.extend(&cells);
            let row = Row { record: &record, line, text, fault: fault.as_deref() };
            read(&row).or_else(|error| mistakes.refuse(error, line, text))
        })?;
        Ok(mistakes)
    }

    fn fill(&self, cells: &mut [String], text: &str) -> serde_json::Result<()> {
        for cell in cells.iter_mut() {
            cell.clear();
        }
        for (key, value) in parse::<Value>(text)?.0 {
            if let Some(&column) = self.columns.get(&key) {
                cells[column].clear();
                write_cell(&mut cells[column], &value);
            }
        }
        Ok(())
    }
}

/// Gives `visit` each line that is not empty, with its number.
fn each_line(
    pieces: &mut Pieces<'_>,
    mut visit: impl FnMut(usize, &str) -> Result<()>,
) -> Result<()> {
    let mut line = 0;
    while let Some(piece) = pieces.next()? {
        for text in piece.lines() {
            line += 1;
            // Files that were joined may each have begun with a byte-order mark.
            let text = text.trim_matches(['\u{feff}', '\u{1a}', ' ', '\t']);
            if !text.is_empty() {
                visit(line, text)?;
            }
        }
    }
    Ok(())
}

/// `[[6,6,4,2,3,1],[5,2]]` becomes `6 6 4 2 3 1|5 2`. An array of numbers may be the dice of one
/// roll or the rolls of a turn, so it gets the `/` that can part either.
fn write_cell(cell: &mut String, value: &Value) {
    let has_arrays = value.as_array().is_some_and(|items| items.iter().any(Value::is_array));
    write_value(cell, value, if has_arrays { '|' } else { '/' });
}

fn write_value(cell: &mut String, value: &Value, parting: char) {
    match value {
        Value::Null => {}
        Value::String(text) => cell.push_str(text),
        Value::Array(items) => {
            for (place, item) in items.iter().enumerate() {
                if place > 0 {
                    cell.push(parting);
                }
                write_value(cell, item, ' ');
            }
        }
        Value::Number(number) => match number.as_u64() {
            Some(whole) => cell.push_str(itoa::Buffer::new().format(whole)),
            // Some programs write the die 6 as 6.0.
            None => cell.push_str(number.to_string().trim_end_matches(".0")),
        },
        Value::Bool(_) | Value::Object(_) => cell.push_str(&value.to_string()),
    }
}

fn fault_in_words(error: &serde_json::Error) -> String {
    let told = error.to_string();
    // The place that it gives is within the one line.
    let cause = told.rsplit_once(" at line ").map_or(&*told, |(cause, _)| cause);
    format!("this line is not a JSON object: {cause}")
}

fn refusal(file: &str, line: usize, text: &str, error: &serde_json::Error) -> Error {
    Mistake::new(0..text.len(), fault_in_words(error), JSON_FIX).locate_from(file, line, text)
}

fn parse<'a, V: Deserialize<'a>>(line: &'a str) -> serde_json::Result<Object<V>> {
    serde_json::from_str(line)
}

/// Its keys and values in the order that they were written, without the cost of a map.
struct Object<V>(Vec<(String, V)>);

struct ObjectVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Object<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor(PhantomData))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for ObjectVisitor<V> {
    type Value = Object<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Object<V>, A::Error> {
        let mut entries = Vec::with_capacity(8);
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Object(entries))
    }
}
