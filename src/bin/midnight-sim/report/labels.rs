//! Shortening labels without making two of them alike.

use std::collections::HashMap;

use crate::words::{printable, shorten};

/// What divides a label into parts.
const JOINTS: [char; 4] = [':', ',', '/', ' '];
const ELLIPSIS: &str = "…";

/// Each label, printable and in at most `most` characters, keeping what tells it from the others:
/// beside `house:fives=4,nerve=1`, `house:fives=0,nerve=1` becomes `house:fives=0,…`.
pub(super) fn shorten_apart(labels: &[String], most: usize) -> Vec<String> {
    let labels: Vec<String> = labels.iter().map(|label| printable(label)).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for part in labels.iter().flat_map(|label| label.split(JOINTS)) {
        *uses.entry(part).or_default() += 1;
    }
    let mut short: Vec<String> = labels
        .iter()
        .map(|label| shorten(&without_shared_parts(label, &uses, most), most))
        .collect();
    // Where two still read alike, show them from just before they differ.
    for group in clashes(&labels, &short) {
        let skipped = shared_start(&labels, &group).saturating_sub(2);
        for index in group {
            let rest: String = labels[index].chars().skip(skipped).collect();
            short[index] = shorten(&format!("{ELLIPSIS}{rest}"), most);
        }
    }
    // As a last resort, number them.
    for index in clashes(&labels, &short).concat() {
        let number = format!(" ({})", index + 1);
        short[index] = shorten(&short[index], most.saturating_sub(number.len())) + &number;
    }
    short
}

/// The same, with as many characters as let every label pass `fits`.
pub(super) fn fit_apart(labels: &[String], fits: impl Fn(&str) -> bool) -> Vec<String> {
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    for most in (8..=longest.clamp(8, 120)).rev() {
        let short = shorten_apart(labels, most);
        if short.iter().all(|label| fits(label)) {
            return short;
        }
    }
    shorten_apart(labels, 7)
}

/// Drops the label's most widely shared parts, the last first, until it is short enough.
fn without_shared_parts(label: &str, uses: &HashMap<&str, usize>, most: usize) -> String {
    let mut parts: Vec<&str> = label.split_inclusive(JOINTS).collect();
    let counts: Vec<usize> = parts
        .iter()
        .map(|part| uses.get(part.trim_end_matches(JOINTS)).copied().unwrap_or(0))
        .collect();
    // A part is not shared until it is used twice.
    let widest = counts.iter().copied().max().unwrap_or(0).max(2);
    let would_leave_nothing = counts.iter().all(|&count| count == widest);
    if would_leave_nothing {
        return joined(&parts);
    }
    for index in (0..parts.len()).rev() {
        if counts[index] == widest && joined(&parts).chars().count() > most {
            parts[index] = ELLIPSIS;
        }
    }
    joined(&parts)
}

/// With one ellipsis for each run of dropped parts.
fn joined(parts: &[&str]) -> String {
    let mut parts = parts.to_vec();
    parts.dedup_by(|a, b| *a == ELLIPSIS && *b == ELLIPSIS);
    parts.concat()
}

/// How many characters the labels of `group` have in common at their start.
fn shared_start(labels: &[String], group: &[usize]) -> usize {
    let first = &labels[group[0]];
    let shared_with = |&other: &usize| {
        first.chars().zip(labels[other].chars()).take_while(|(a, b)| a == b).count()
    };
    group.iter().map(shared_with).min().unwrap_or(0)
}

/// The groups of different labels that have one short form.
fn clashes(labels: &[String], short: &[String]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, form) in short.iter().enumerate() {
        groups.entry(form).or_default().push(index);
    }
    let differ = |group: &Vec<usize>| group.iter().any(|&index| labels[index] != labels[group[0]]);
    groups.into_values().filter(differ).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_part_that_differs_is_kept() {
        let labels =
            [0, 4].map(|fives| format!("house:gamble_at=21,fives={fives},settle_at=20,nerve=1"));
        assert_eq!(shorten_apart(&labels, 16), ["house:…fives=0,…", "house:…fives=4,…"]);
        let labels = ["a", "b"].map(|middle| format!("the-very-long-{middle}-very-long-name"));
        assert_eq!(shorten_apart(&labels, 12), ["…g-a-…g-name", "…g-b-…g-name"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn different_labels_stay_different(
            labels in prop::collection::btree_set("[ab:,]{1,40}", 1..30),
            most in 8..30usize,
        ) {
            let short = shorten_apart(&Vec::from_iter(labels), most);
            prop_assert!(short.iter().all(|label| label.chars().count() <= most));
            prop_assert_eq!(std::collections::HashSet::<_>::from_iter(&short).len(), short.len());
        }
    }
}
