//! Reading text files the way people really save them.

pub(crate) mod csv_writer;
mod encoding;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::message::{Error, Result};

/// The most that one kind of file may hold.
#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    pub kind: &'static str,
    pub megabytes: u64,
}

impl SizeLimit {
    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    pub fn check(self, name: &str, size: u64) -> Result<()> {
        if size <= self.bytes() {
            return Ok(());
        }
        let Self { kind, megabytes } = self;
        Err(Error::input(
            format!("{name} is too large: the limit for a {kind} is {megabytes} MB"),
            format!("check that it is the {kind} you meant, and shorten it"),
        ))
    }
}

/// A file's text, which remembers how it was encoded.
#[derive(Clone, Debug)]
pub struct Text {
    content: String,
    encoding: &'static Encoding,
    marked: bool,
}

impl Text {
    pub fn read(path: &Path, limit: SizeLimit) -> Result<Self> {
        let name = path.display().to_string();
        let unreadable = |cause: std::io::Error| {
            let fix = format!("give the path of a {} that you can read", limit.kind);
            Error::input(format!("cannot read {name}: {cause}"), fix)
        };
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        limit.check(&name, size)?;
        // A pipe has no size, so the read is capped as well.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(limit.bytes() + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        limit.check(&name, bytes.len() as u64)?;
        let text = Self::decode(bytes);
        if text.content.contains('\0') {
            let fix = format!("save the {} as plain text", limit.kind);
            return Err(Error::input(format!("{name} is not a text file"), fix));
        }
        Ok(text)
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let (content, encoding, marked) = encoding::decode(bytes);
        Self { content, encoding, marked }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The bytes of `content`, saved the way this text was.
    pub fn encode(&self, content: &str) -> Vec<u8> {
        let content = if self.marked { format!("\u{feff}{content}") } else { content.to_owned() };
        if self.encoding == UTF_16LE {
            content.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            content.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&content).0.into_owned()
        }
    }
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        Self::decode(content.as_bytes().to_vec())
    }
}

/// `text` with `\n` line ends, and otherwise as it was.
pub fn plain_lines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// `text` with `\n` line ends and plain spaces, quotes and dashes. Every
/// character keeps its line and column, so errors point at the user's own file.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        tidied.push(match character {
            '\r' if characters.peek() == Some(&'\n') => continue,
            '\r' | '\n' => '\n',
            '\t' => '\t',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '−' | '–' => '-',
            '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
            other if other.is_whitespace() => ' ',
            other => other,
        });
    }
    tidied
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike_and_is_written_back_unchanged() {
        let line = "# café\r\nkeep all";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        for bytes in [
            line.as_bytes().to_vec(),
            format!("\u{feff}{line}").into_bytes(),
            b"# caf\xe9\r\nkeep all".to_vec(),
            utf16(line, u16::to_le_bytes),
            utf16(line, u16::to_be_bytes),
            utf16(&format!("\u{feff}{line}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{line}"), u16::to_be_bytes),
        ] {
            let text = Text::decode(bytes.clone());
            assert_eq!(text.as_str(), line);
            assert_eq!(text.encode(line), bytes);
        }
    }

    #[test]
    fn a_stray_zero_byte_is_not_taken_for_utf_16() {
        let line = "keep qualifiers\0\notherwise keep highest";
        assert_eq!(Text::from(line).as_str(), line);
    }

    #[test]
    fn tidying_settles_spaces_and_line_ends() {
        assert_eq!(tidy("KEEP\u{a0}All\r\nStop\r“x”"), "KEEP All\nStop\n\"x\"");
    }
}
