//! A sheet that is read as it goes by, from CSV or from JSON Lines.

use super::json_lines::{self, Keys};
use super::{Row, Sheet};
use crate::message::{Error, Mistake, Mistakes, Result};
use crate::text::{LargeFile, Pieces};

/// The start of a file, in which to find its [`Sheet`].
pub(crate) struct Head {
    /// As CSV.
    pub text: String,
    /// The start of a file that is not CSV, as it was written.
    written: Option<String>,
}

/// The rest of it.
pub(crate) struct Stream<'a> {
    pieces: Pieces<'a>,
    /// Those of JSON Lines.
    keys: Option<Keys>,
}

impl Head {
    /// Places a mistake in the header.
    pub fn locate(&self, file: &str, mistake: Mistake) -> Error {
        match &self.written {
            Some(written) => mistake.moved_to(0..written.len()).locate(file, written),
            None => mistake.locate(file, &self.text),
        }
    }
}

impl<'a> Stream<'a> {
    pub fn open(file: &'a mut LargeFile<'_>) -> Result<(Head, Self)> {
        let start = file.pieces()?.next()?.unwrap_or_default();
        if json_lines::recognises(&start) {
            let name = file.name.clone();
            let keys = Keys::find(&name, &mut file.pieces()?)?;
            let head = Head { text: keys.header(), written: Some(start) };
            return Ok((head, Self { pieces: file.pieces()?, keys: Some(keys) }));
        }
        let mut pieces = file.pieces()?;
        let text = pieces.next()?.unwrap_or_default();
        Ok((Head { text, written: None }, Self { pieces, keys: None }))
    }

    /// Gives `read` every row under the header of `sheet`, and collects its refusals.
    pub fn read(
        &mut self,
        sheet: &Sheet<'_>,
        read: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<Mistakes> {
        match &self.keys {
            Some(keys) => keys.read(&mut self.pieces, read),
            None => sheet.read_on(|| self.pieces.next(), read),
        }
    }

    /// The CRC-32 of the text, once it has been read.
    pub fn checksum(&self) -> u32 {
        self.pieces.checksum()
    }
}
