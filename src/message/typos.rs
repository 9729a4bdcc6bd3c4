//! Matching what was typed to the words that are known.

use crate::message::words::{listed, quoted, shorten};
use crate::message::{Error, Result};

/// The choice that `typed` names, in any letter case. `kind` is as in "a tie rule".
pub fn choice<T: Copy>(
    typed: &str,
    kind: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    all.iter().copied().find(|&one| name(one).eq_ignore_ascii_case(typed.trim())).ok_or_else(|| {
        let names = || all.iter().copied().map(name);
        let fix =
            near_miss(typed, names()).unwrap_or_else(|| format!("use {}", listed(names(), "or")));
        Error::input(format!("{} is not {kind}", quoted(typed)), fix)
    })
}

/// "did you mean …?" for the known word nearest to a typo, if any is near.
pub fn near_miss<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typed = shorten(&typed.to_lowercase(), 40);
    let allowed = 1 + typed.chars().count() / 4;
    known
        .into_iter()
        .map(|word| (strsim::damerau_levenshtein(&typed, &word.to_lowercase()), word))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| format!("did you mean `{word}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_near_words_are_suggested() {
        assert_eq!(near_miss("GREDY", ["chase", "greedy"]).unwrap(), "did you mean `greedy`?");
        assert_eq!(near_miss("banana", ["chase", "greedy"]), None);
    }
}
