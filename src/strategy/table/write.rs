//! Writing a policy as a decision table, with a row only where one is needed.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::COLUMNS;
use crate::game::{Dice, Rank, Rules, Situation};
use crate::strategy::{Choices, Play, Policy};

/// The policy as CSV. Each position has one row for any situation, then its exceptions.
/// Seats to come beyond the policy's own are played like its largest number of them.
pub(crate) fn export(policy: &Policy, rules: &Rules) -> String {
    let plays = policy.plays();
    let mut reaching: BTreeMap<(Dice, Dice), Vec<bool>> = BTreeMap::new();
    for (index, play) in plays.iter().enumerate() {
        for decision in play.decisions(rules) {
            let by_play = reaching.entry((decision.kept, decision.roll));
            by_play.or_insert_with(|| vec![false; plays.len()])[index] = true;
        }
    }
    let mut situations: Vec<(Situation, usize)> =
        policy.play_of().iter().map(|(&situation, &play)| (situation, play)).collect();
    situations.sort_unstable();

    let has_weights = plays.iter().any(|play| matches!(**play, Play::Mixed(_)));
    let mut csv = COLUMNS.join(",") + if has_weights { ",weight\n" } else { "\n" };
    for ((kept, roll), is_reached) in reaching {
        let position = format!("{kept},{roll}");
        let mut rows = |target: &str, after: &str, choices: &Choices| {
            for (keep, weight) in choices {
                let weight = if has_weights { format!(",{weight}") } else { String::new() };
                let _ = writeln!(csv, "{position},{target},{after},{keep}{weight}");
            }
        };
        let by_play: Vec<Option<Choices>> = plays
            .iter()
            .zip(is_reached)
            .map(|(play, is)| is.then(|| play.choices(kept, roll)))
            .collect();
        let reached: Vec<(Situation, &Choices)> = situations
            .iter()
            .filter_map(|&(situation, play)| Some((situation, by_play[play].as_ref()?)))
            .collect();
        let by_target = || reached.chunk_by(|a, b| a.0.target == b.0.target);
        let Some(usual) = commonest(by_target().map(|same| same[same.len() - 1].1)) else {
            continue;
        };
        rows("", "", usual);
        for same in by_target() {
            let (Situation { target, .. }, choices) = same[same.len() - 1];
            let cell = target_cell(rules, target);
            // A table that never says `bust` would have its 0 rows stand for busts too.
            if choices != usual || cell == "bust" {
                rows(&cell, "", choices);
            }
            for (situation, other) in same.iter().filter(|(_, other)| *other != choices) {
                rows(&cell, &situation.after.to_string(), other);
            }
        }
    }
    csv
}

fn commonest<'a>(choices: impl Iterator<Item = &'a Choices>) -> Option<&'a Choices> {
    let mut choices: Vec<&Choices> = choices.collect();
    choices.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    choices.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
}

fn target_cell(rules: &Rules, target: Option<Rank>) -> String {
    match target {
        None => "none".to_owned(),
        Some(Rank::BUST) if rules.bust_is_ambiguous() => "bust".to_owned(),
        Some(rank) => rules.number(rank).to_string(),
    }
}
