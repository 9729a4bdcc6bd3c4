//! Finding a sheet's header, and the column that a name stands for.

use std::ops::Range;

use super::cells::plain;
use super::records::{looks_like_a_row, reader, unclosed_quote};
use crate::message::Mistake;
use crate::message::words::{listed, quoted};

/// How far down the header may be.
const MOST_TITLE_LINES: usize = 100;
const SIGNS: &str = "#%$€£¥";
const LONGEST_HEADER: usize = 1 << 16;

pub(super) struct Header {
    pub delimiter: u8,
    /// As they were written.
    pub headings: Vec<String>,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

impl Header {
    /// The first row that names every `required` column. `form` shows a right header.
    pub fn find(text: &str, required: &[&str], form: &str) -> Result<Self, Mistake> {
        let mut fewest_absent = required.to_vec();
        let mut nearest = 0..0;
        let mut start = 0;
        for line in text.split_inclusive('\n').take(MOST_TITLE_LINES) {
            for delimiter in *b",;\t|" {
                let header = Self::at(text, start..start + line.len(), delimiter, required);
                let absent = header.absent(required);
                if absent.is_empty() {
                    return Ok(header);
                }
                if absent.len() < fewest_absent.len() {
                    fewest_absent = absent;
                    nearest = header.span;
                }
            }
            start += line.len();
        }
        let absent = listed(fewest_absent.into_iter().map(quoted), "or");
        Err(Mistake::new(nearest, format!("the header has no {absent} column"), form))
    }

    /// The row that begins on this line. A wrapped heading takes it on to further lines, but a
    /// stray quote must not take it over the rows below.
    fn at(text: &str, line: Range<usize>, delimiter: u8, required: &[&str]) -> Self {
        let whole = Self::within(text, line.start..text.len(), delimiter);
        if whole.span.end <= line.end {
            return Self { span: line, ..whole };
        }
        let raw = &text[whole.span.clone()];
        let columns: Vec<usize> = required.iter().flat_map(|name| whole.closest_to(name)).collect();
        let hides_rows = unclosed_quote(raw, delimiter).is_some()
            || raw.lines().skip(1).any(|later| looks_like_a_row(later, delimiter, &columns));
        if hides_rows || raw.starts_with('\n') {
            Self::within(text, line, delimiter)
        } else {
            whole
        }
    }

    /// The first row of a part of the text.
    fn within(text: &str, part: Range<usize>, delimiter: u8) -> Self {
        let source = &text[part.clone()];
        let mut reader = reader(&source[..source.floor_char_boundary(LONGEST_HEADER)], delimiter);
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        Self {
            delimiter,
            headings: record.iter().map(String::from).collect(),
            span: part.start..part.start + reader.position().byte() as usize,
        }
    }

    fn absent<'a>(&self, names: &[&'a str]) -> Vec<&'a str> {
        names.iter().copied().filter(|name| self.closest_to(name).is_empty()).collect()
    }

    /// The columns whose headings come closest to a name. More than one is a mistake.
    pub fn closest_to(&self, name: &str) -> Vec<usize> {
        let distances: Vec<_> = self.headings.iter().map(|own| distance(own, name)).collect();
        let Some(&least) = distances.iter().flatten().min() else { return Vec::new() };
        (0..distances.len()).filter(|&column| distances[column] == Some(least)).collect()
    }
}

/// How far a heading is from a column's name, if it can stand for it. `Rolls?` can stand for
/// `rolls`, but it gives way to `Rolls`.
pub(super) fn distance(heading: &str, name: &str) -> Option<usize> {
    if plain(heading).replace([' ', '-'], "_").eq_ignore_ascii_case(name) {
        return Some(0);
    }
    let mut known = [name].into_iter().chain(other_headings(name).iter().copied());
    let place = known.position(|known| letters(known).eq(letters(heading)))?;
    Some(place + 1)
}

/// What else a column may be headed. Where a sheet has several of these, the earliest is used.
fn other_headings(name: &str) -> &'static [&'static str] {
    match name {
        "player" => &["strategy", "player name", "name", "who"],
        "round" => &["round #", "round no", "round number", "round id"],
        "game" => &["race", "game id"],
        "match" => &["match id"],
        "table" => &["table id"],
        "target" => &["to beat", "score to beat"],
        "after" => &["seats to come"],
        "weight" => &["weight %"],
        _ => &[],
    }
}

/// A heading without its case, spaces and punctuation. A sign stays, since `$ after` and `Player #`
/// are other things than `after` and `player`. But `Roll #1` is `roll 1`.
fn letters(heading: &str) -> impl Iterator<Item = char> {
    let is_numbered = heading.contains(|letter: char| letter.is_ascii_digit());
    let is_sign = move |letter| SIGNS.contains(letter) && !(is_numbered && letter == '#');
    let letters =
        heading.chars().filter(move |&letter| letter.is_alphanumeric() || is_sign(letter));
    letters.map(|letter| letter.to_ascii_lowercase())
}
