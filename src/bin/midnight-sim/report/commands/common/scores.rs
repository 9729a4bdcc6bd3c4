//! How the rules decide the way that scores are shown.

use midnight_sim::{Rules, Score};

use super::lead::Better;

pub fn can_bust(rules: &Rules) -> bool {
    !rules.qualifiers().is_empty()
}

/// A score in a frame, where a bust has a number too.
pub fn score_number(rules: &Rules, score: Score) -> i64 {
    rules.to_number(score).into()
}

pub fn better_score(rules: &Rules) -> Better {
    if rules.low_wins() { Better::Less } else { Better::More }
}

/// The label of an axis of scores.
pub fn score_axis(rules: &Rules, label: &str) -> String {
    if rules.low_wins() { format!("{label} (lowest wins)") } else { label.to_owned() }
}

/// What follows a score, to take in the better ones.
pub fn or_better(rules: &Rules) -> &'static str {
    if rules.low_wins() { "or less" } else { "or more" }
}
