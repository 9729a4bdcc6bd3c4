//! Reading a text file of limited size, and saving it again as it was encoded.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::encoding::decode;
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

    /// Opens a file, unless its size is known to be too large.
    pub(super) fn open(self, path: &Path) -> Result<File> {
        let name = path.display().to_string();
        let unreadable = |cause| self.unreadable(&name, &cause);
        let file = File::open(path).map_err(unreadable)?;
        self.check(&name, file.metadata().map_err(unreadable)?.len())?;
        Ok(file)
    }

    /// A pipe has no size, so the read is capped as well.
    pub(super) fn read(self, name: &str, source: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = source.take(self.bytes() + 1).read_to_end(&mut bytes);
        read.map_err(|cause| self.unreadable(name, &cause))?;
        self.check(name, bytes.len() as u64)?;
        Ok(bytes)
    }

    pub(super) fn unreadable(self, name: &str, cause: &io::Error) -> Error {
        let fix = format!("give the path of a {} that you can read", self.kind);
        Error::input(format!("cannot read {name}: {cause}"), fix)
    }

    pub(super) fn check_is_text(self, name: &str, content: &str) -> Result<()> {
        if content.contains('\0') {
            let fix = format!("save the {} as plain text", self.kind);
            return Err(Error::input(format!("{name} is not a text file"), fix));
        }
        Ok(())
    }
}

/// A file's text, which remembers how it was encoded.
#[derive(Clone, Debug)]
pub struct Text {
    content: String,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

impl Text {
    pub fn read(path: &Path, limit: SizeLimit) -> Result<Self> {
        let name = path.display().to_string();
        let text = Self::decode(limit.read(&name, limit.open(path)?)?);
        limit.check_is_text(&name, &text.content)?;
        Ok(text)
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let has_byte_order_mark = Encoding::for_bom(&bytes).is_some();
        let (content, encoding) = decode(bytes);
        Self { content, encoding, has_byte_order_mark }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The bytes of `content`, saved the way this text was.
    pub fn encode(&self, content: &str) -> Vec<u8> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        let content = format!("{mark}{content}");
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            content.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            content.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, ..) = self.encoding.encode(&content);
            bytes.into_owned()
        }
    }
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        Self::decode(content.as_bytes().to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[track_caller]
    fn assert_reads_and_writes_back(bytes: &[u8], expected: &str) {
        let text = Text::decode(bytes.to_vec());
        assert_eq!(text.as_str(), expected);
        assert_eq!(text.encode(expected), bytes);
    }

    #[test]
    fn unicode_reads_alike_with_a_mark_or_without() {
        for text in ["# café\r\nkeep all", "“Пятница”\nplayer,rolls,keeps", "a", ""] {
            for saved in [text.to_owned(), format!("\u{feff}{text}")] {
                assert_reads_and_writes_back(saved.as_bytes(), text);
                assert_reads_and_writes_back(&utf_16(&saved, u16::to_le_bytes), text);
                assert_reads_and_writes_back(&utf_16(&saved, u16::to_be_bytes), text);
            }
        }
    }

    #[test]
    fn short_western_text_is_never_taken_for_another_code_page() {
        assert_reads_and_writes_back(b"Jos\xe9", "José");
        assert_reads_and_writes_back(b"# caf\xe9\r\nkeep all", "# café\r\nkeep all");
        assert_reads_and_writes_back(b"\xd1", "Ñ");
        assert_reads_and_writes_back(b"Ana\xefs", "Anaïs");
        assert_reads_and_writes_back(b"H\xe9l\xe8ne", "Hélène");
        assert_reads_and_writes_back(b"\x93O\x92Neil\x94", "“O’Neil”");
        assert_reads_and_writes_back(b"keep\xa0all", "keep\u{a0}all");
        assert_reads_and_writes_back(b"\xa35 or \x805", "£5 or €5");
    }

    #[test]
    fn an_accent_far_down_a_file_decides_its_encoding() {
        let rows = "Ann,146666,\n".repeat(10_000);
        let bytes = [rows.as_bytes(), b"Jos\xe9"].concat();
        assert_reads_and_writes_back(&bytes, &format!("{rows}José"));
    }

    #[test]
    fn a_broken_byte_does_not_overrule_the_mark_of_utf_8() {
        let text = Text::decode(b"\xef\xbb\xbfcaf\xc3\xa9 \xff".to_vec());
        assert_eq!(text.as_str(), "café \u{fffd}");
    }

    #[test]
    fn a_stray_zero_byte_is_not_taken_for_utf_16() {
        let line = "keep qualifiers\0\notherwise keep highest";
        assert_eq!(Text::from(line).as_str(), line);
    }
}
