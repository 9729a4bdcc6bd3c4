//! Reading a file that is too large to hold, a piece at a time.

use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::encoding::unmarked_encoding;
use super::file::SizeLimit;
use super::tidying::plain_lines;
use crate::message::Result;

/// A piece has so many bytes, and then the rest of its last line.
const PIECE: u64 = 1 << 20;

trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

/// A file that can be gone through more than once.
pub(crate) struct LargeFile<'a> {
    pub name: String,
    limit: SizeLimit,
    source: Box<dyn Source + 'a>,
    /// Not known until it is first read as text.
    encoding: Option<&'static Encoding>,
}

/// A file's text in whole lines, which end in `\n`.
pub(crate) struct Pieces<'a> {
    name: &'a str,
    limit: SizeLimit,
    text: Box<dyn BufRead + 'a>,
    checksum: crc32fast::Hasher,
}

impl<'a> LargeFile<'a> {
    pub fn open(path: &Path, limit: SizeLimit) -> Result<Self> {
        let name = path.display().to_string();
        let file = limit.open(path)?;
        let source: Box<dyn Source> = if path.is_file() {
            Box::new(file)
        } else {
            // A pipe cannot be rewound.
            Box::new(Cursor::new(limit.read(&name, file)?))
        };
        Ok(Self { name, limit, source, encoding: None })
    }

    pub fn of_text(name: &str, text: &'a str, limit: SizeLimit) -> Result<Self> {
        limit.check(name, text.len() as u64)?;
        let source = Box::new(Cursor::new(text));
        Ok(Self { name: name.to_owned(), limit, source, encoding: Some(UTF_8) })
    }

    /// Whether it begins as an .xlsx, .ods or .xls file does, whatever its name.
    pub fn is_workbook(&mut self) -> bool {
        let mut start = [0; 4];
        let read = self.source.rewind().and_then(|()| self.source.read_exact(&mut start));
        read.is_ok() && [*b"PK\x03\x04", *b"\xd0\xcf\x11\xe0"].contains(&start)
    }

    /// All of it, for a kind of file with a lower limit.
    #[cfg(feature = "workbooks")]
    pub fn bytes(&mut self, limit: SizeLimit) -> Result<Vec<u8>> {
        self.source.rewind().map_err(|cause| limit.unreadable(&self.name, &cause))?;
        limit.read(&self.name, &mut self.source)
    }

    /// Its text, from the start.
    pub fn pieces(&mut self) -> Result<Pieces<'_>> {
        let encoding = self.rewind_as_text();
        let encoding = encoding.map_err(|cause| self.limit.unreadable(&self.name, &cause))?;
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(true)
            .build(self.source.by_ref().take(self.limit.bytes()));
        Ok(Pieces {
            name: &self.name,
            limit: self.limit,
            text: Box::new(BufReader::new(text)),
            checksum: crc32fast::Hasher::new(),
        })
    }

    fn rewind_as_text(&mut self) -> io::Result<&'static Encoding> {
        let encoding = match self.encoding {
            Some(known) => known,
            None => self.find_encoding()?,
        };
        self.encoding = Some(encoding);
        self.source.rewind()?;
        Ok(encoding)
    }

    fn find_encoding(&mut self) -> io::Result<&'static Encoding> {
        self.source.rewind()?;
        let mut bytes = BufReader::new(self.source.by_ref().take(self.limit.bytes()));
        loop {
            let piece = read_piece(&mut bytes)?;
            let encoding = unmarked_encoding(&piece);
            if piece.is_empty() || encoding != UTF_8 {
                return Ok(encoding);
            }
        }
    }
}

impl Pieces<'_> {
    /// Nothing, at the end of the file.
    pub fn next(&mut self) -> Result<Option<String>> {
        let bytes = read_piece(&mut self.text);
        let bytes = bytes.map_err(|cause| self.limit.unreadable(self.name, &cause))?;
        let decoded = String::from_utf8(bytes).unwrap_or_default();
        let piece = plain_lines(&decoded).into_owned();
        self.limit.check_is_text(self.name, &piece)?;
        self.checksum.update(piece.as_bytes());
        Ok((!piece.is_empty()).then_some(piece))
    }

    /// The CRC-32 of the pieces so far.
    pub fn checksum(&self) -> u32 {
        self.checksum.clone().finalize()
    }
}

fn read_piece(source: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(PIECE).read_to_end(&mut bytes)?;
    source.read_until(b'\n', &mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces_of(bytes: &[u8]) -> Vec<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let limit = SizeLimit { kind: "log", megabytes: 10 };
        let mut file = LargeFile::open(file.path(), limit).unwrap();
        let mut pieces = file.pieces().unwrap();
        let all: Vec<String> = std::iter::from_fn(|| pieces.next().unwrap()).collect();
        assert_eq!(pieces.checksum(), crc32fast::hash(all.concat().as_bytes()));
        all
    }

    #[test]
    fn pieces_are_whole_lines_of_the_text_in_any_encoding() {
        let rows = "Ann,146666,\r\n".repeat(100_000);
        let text = format!("{rows}José");
        let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            text.as_bytes(),
            format!("\u{feff}{text}").as_bytes(),
            &[rows.as_bytes(), b"Jos\xe9"].concat(),
            &[b"\xff\xfe", &utf_16[..]].concat(),
            &utf_16,
        ] {
            let pieces = pieces_of(bytes);
            assert!(pieces.len() == 2 && pieces[0].ends_with('\n'));
            assert!(pieces.concat() == text.replace('\r', ""));
        }
    }
}
