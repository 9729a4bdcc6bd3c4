//! Small pieces of English, and users' text made safe to show.
//!
//! The binary compiles this file too, so that these helpers need not be part of the API.

/// The user's text in backticks, cut short so that it cannot flood a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shorten(&printable(text), 60))
}

/// `text` with anything that would steer a terminal replaced.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if steers(c) { '\u{fffd}' } else { c }).collect()
}

/// Whether a character is a command to a terminal, or reorders or breaks the text around it.
pub fn steers(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// At most `most` characters. The middle goes, because paths and parameters differ at their ends.
pub fn shorten(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let tail = most / 2;
    let head = most.saturating_sub(tail + 1);
    text.chars().take(head).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 turn`, `2,000 turns`, `3 dice`.
pub fn counted(count: u64, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "die") => format!("{count} dice"),
        (_, "strategy") => format!("{count} strategies"),
        (_, "six") => format!("{count} sixes"),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_both_ends() {
        assert_eq!(shorten("house:gamble_at=21", 9), "hous…t=21");
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(counted(1_002_003, "turn"), "1,002,003 turns");
        assert_eq!(listed([1, 2, 3], "or"), "1, 2 or 3");
    }
}
