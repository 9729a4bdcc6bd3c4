//! Turning a file's bytes into text. The binary compiles this file too.
//!
//! A file is in UTF-8, UTF-16 or Windows-1252, and no statistics are used to tell which. A log may
//! have a single accented name, from which a detector of code pages often guesses wrong.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text without any byte-order mark, and the encoding that it was in.
pub fn decode(mut bytes: Vec<u8>) -> (String, &'static Encoding) {
    // A byte-order mark overrules the encoding that is named here.
    let (text, encoding, _) = unmarked_encoding(&bytes).decode(&bytes);
    if let Cow::Owned(text) = text {
        return (text, encoding);
    }
    // The bytes are the text already, after any mark. A log is too large to copy for nothing.
    let mark = bytes.len() - text.len();
    bytes.drain(..mark);
    (String::from_utf8(bytes).unwrap_or_default(), encoding)
}

/// `encoding_rs` knows UTF-16 only by its mark. Without one, it shows in the zero byte beside each
/// plain letter. A stray zero is not enough.
pub fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(256)];
    let zeros: Vec<usize> = (0..start.len()).filter(|&place| start[place] == 0).collect();
    if zeros.len() > start.len() / 16 {
        if zeros[0].is_multiple_of(2) { UTF_16BE } else { UTF_16LE }
    } else if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
