//! Writing a policy as a decision table, with a row only where one is needed.

use std::collections::BTreeMap;

use super::COLUMNS;
use crate::game::{Dice, Rank, Rules, Situation};
use crate::strategy::Policy;

/// The policy as CSV. Each position has one row for any situation, then its exceptions.
/// Seats to come beyond the policy's own are played like its largest number of them.
pub(crate) fn export(policy: &Policy, rules: &Rules) -> String {
    let mut keeps: BTreeMap<(Dice, Dice), Vec<Option<Dice>>> = BTreeMap::new();
    for (index, play) in policy.plays().iter().enumerate() {
        for decision in play.decisions(rules.dice()) {
            let by_play = keeps.entry((decision.kept, decision.roll));
            by_play.or_insert_with(|| vec![None; policy.plays().len()])[index] =
                Some(decision.keep());
        }
    }
    let mut situations: Vec<(Situation, usize)> =
        policy.play_of().iter().map(|(&situation, &play)| (situation, play)).collect();
    situations.sort_unstable();

    let mut csv = COLUMNS.join(",") + "\n";
    for ((kept, roll), by_play) in keeps {
        let mut row = |target: &str, after: &str, keep: Dice| {
            csv.push_str(&format!("{kept},{roll},{target},{after},{keep}\n"));
        };
        let reached: Vec<(Situation, Dice)> = situations
            .iter()
            .filter_map(|&(situation, play)| Some((situation, by_play[play]?)))
            .collect();
        let by_target = || reached.chunk_by(|a, b| a.0.target == b.0.target);
        let usual = commonest(by_target().map(|same| same[same.len() - 1].1));
        row("", "", usual);
        for same in by_target() {
            let (Situation { target, .. }, keep) = same[same.len() - 1];
            let cell = target_cell(rules, target);
            // A table that never says `bust` would have its 0 rows stand for busts too.
            if keep != usual || cell == "bust" {
                row(&cell, "", keep);
            }
            for (situation, other) in same.iter().filter(|(_, other)| *other != keep) {
                row(&cell, &situation.after.to_string(), *other);
            }
        }
    }
    csv
}

fn commonest(keeps: impl Iterator<Item = Dice>) -> Dice {
    let mut keeps: Vec<Dice> = keeps.collect();
    keeps.sort_unstable();
    keeps.chunk_by(Dice::eq).max_by_key(|same| same.len()).map_or(Dice::NONE, |same| same[0])
}

fn target_cell(rules: &Rules, target: Option<Rank>) -> String {
    match target {
        None => "none".to_owned(),
        Some(Rank::BUST) if rules.bust_is_ambiguous() => "bust".to_owned(),
        Some(rank) => rules.number(rank).to_string(),
    }
}
