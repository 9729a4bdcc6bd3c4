//! Keeps an English sentence in order around a name that is written from right to left.
//!
//! Whatever shows an SVG turns such a name round by itself, but it takes a figure that follows the
//! name to be part of it. With capitals for Hebrew, `and DANI 24.11%` would be shown as
//! `and 24.11% INAD`. An invisible left-to-right mark before the figure gives `and INAD 24.11%`.

use unicode_bidi::{BidiClass, bidi_class};

pub(super) const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

/// `sentence` with a mark wherever a name must have ended: before a figure, and before the
/// punctuation that ends a word. A sentence with no such name is left as it is.
pub(super) fn in_reading_order(sentence: &str) -> String {
    if !sentence.chars().any(is_right_to_left) {
        return sentence.to_owned();
    }
    let mut words = Vec::new();
    for word in sentence.split(' ') {
        let stem = word.trim_end_matches([',', ';', ':', '.']);
        let punctuation = &word[stem.len()..];
        let mut marked = String::new();
        if is_figure(stem) {
            marked.push(LEFT_TO_RIGHT_MARK);
        }
        marked.push_str(stem);
        if !punctuation.is_empty() {
            marked.push(LEFT_TO_RIGHT_MARK);
            marked.push_str(punctuation);
        }
        words.push(marked);
    }
    words.join(" ")
}

fn is_right_to_left(letter: char) -> bool {
    matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// Figures have decimals or a percent sign. A whole number is taken for part of the name, as in
/// `bot 2`.
fn is_figure(word: &str) -> bool {
    word.contains(['.', '%']) && !word.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(sentence: &str) -> String {
        in_reading_order(sentence).replace(LEFT_TO_RIGHT_MARK, "|")
    }

    #[test]
    fn a_name_ends_before_a_figure_or_a_comma_but_keeps_its_own_number() {
        assert_eq!(marked("and דני 24.11%"), "and דני |24.11%");
        assert_eq!(marked("דני, علي and Bo"), "דני|, علي and Bo");
        assert_eq!(marked("בוט 2 nets -0.25."), "בוט 2 nets |-0.25|.");
    }

    #[test]
    fn other_sentences_get_no_marks() {
        assert_eq!(marked("Bo wins 26.59%, and Zoë 24.11%."), "Bo wins 26.59%, and Zoë 24.11%.");
    }
}
