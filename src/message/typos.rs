//! Matching what was typed to the words that are known.

use super::error::{Error, Result};
use super::words::{listed, quoted, shorten};

/// The choice that `typed` names, in any letter case. `kind` is as in "a tie rule".
pub fn choice<T: Copy>(
    typed: &str,
    kind: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    for &one in all {
        if name(one).eq_ignore_ascii_case(typed.trim()) {
            return Ok(one);
        }
    }
    let names: Vec<&str> = all.iter().copied().map(name).collect();
    let fix = near_miss(typed, names.iter().copied())
        .unwrap_or_else(|| format!("use {}", listed(&names, "or")));
    Err(Error::input(format!("{} is not {kind}", quoted(typed)), fix))
}

/// "did you mean …?" for the known word nearest to a typo, if any is near.
pub fn near_miss<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typed = shorten(&typed.to_lowercase(), 40);
    let allowed = 1 + typed.chars().count() / 4;
    let distance = |word: &str| strsim::damerau_levenshtein(&typed, &word.to_lowercase());
    let nearest = known.into_iter().min_by_key(|word| distance(word))?;
    (distance(nearest) <= allowed).then(|| format!("did you mean `{nearest}`?"))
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
