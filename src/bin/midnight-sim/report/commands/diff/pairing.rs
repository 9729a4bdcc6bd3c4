//! Which strategy of the first run each strategy of a later one is set against.

use std::collections::HashMap;

use super::run::Run;

/// For each of `later`, the place in `first` of the same name. If as many are left on each side,
/// and they `may_be_renamed`, those are paired in order: `house:nerve=2` took the place of `house`.
pub fn pair(first: &[&str], later: &[&str], may_be_renamed: bool) -> Vec<Option<usize>> {
    let mut unpaired: HashMap<&str, usize> = first.iter().copied().zip(0..).collect();
    let mut places: Vec<Option<usize>> = later.iter().map(|name| unpaired.remove(name)).collect();
    let mut left: Vec<usize> = unpaired.into_values().collect();
    left.sort_unstable();
    if may_be_renamed && left.len() == places.iter().filter(|place| place.is_none()).count() {
        for (place, leftover) in places.iter_mut().filter(|place| place.is_none()).zip(left) {
            *place = Some(leftover);
        }
    }
    places
}

pub fn subjects(first: &Run, later: &Run) -> Vec<Option<usize>> {
    let may_be_renamed = first.record.command == later.record.command && !first.is_of_people;
    pair(&names(first), &names(later), may_be_renamed)
}

fn names(run: &Run) -> Vec<&str> {
    run.subjects.iter().map(|subject| subject.name.as_str()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_pair_wherever_they_stand_and_the_rest_only_one_for_one() {
        assert_eq!(pair(&["a", "b", "c"], &["c", "x", "a"], true), [Some(2), Some(1), Some(0)]);
        assert_eq!(pair(&["a", "b"], &["x", "a"], false), [None, Some(0)]);
        assert_eq!(pair(&["a", "b"], &["x", "y", "a"], true), [None, None, Some(0)]);
    }
}
