//! Telling a file's encoding, and decoding it. The binary compiles this file too.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text, its encoding, and whether it began with a byte-order mark.
pub fn decode(mut bytes: Vec<u8>) -> (String, &'static Encoding, bool) {
    let mark = Encoding::for_bom(&bytes);
    let encoding = mark.map_or_else(|| guess(&bytes), |(encoding, _)| encoding);
    bytes.drain(..mark.map_or(0, |(_, length)| length));
    let convert = |bytes: &[u8]| encoding.decode_without_bom_handling(bytes).0.into_owned();
    let text = if encoding == UTF_8 {
        String::from_utf8(bytes).unwrap_or_else(|broken| convert(broken.as_bytes()))
    } else {
        convert(&bytes)
    };
    (text, encoding, mark.is_some())
}

/// Without a byte-order mark, UTF-16 gives itself away by the zero beside each plain letter.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(256)];
    let many_zeros = start.iter().filter(|&&byte| byte == 0).count() > start.len() / 16;
    match start.iter().position(|&byte| byte == 0).filter(|_| many_zeros) {
        Some(at) if at % 2 == 1 => UTF_16LE,
        Some(_) => UTF_16BE,
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    }
}
