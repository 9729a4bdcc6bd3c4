//! Undoing what editors and word processors do to line ends, spaces, quotes and dashes.

use std::borrow::Cow;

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
    fn tidying_settles_spaces_and_line_ends() {
        assert_eq!(tidy("KEEP\u{a0}All\r\nStop\r“x”"), "KEEP All\nStop\n\"x\"");
    }
}
