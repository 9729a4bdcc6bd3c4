//! Writing a policy as a decision table, with a row only where one is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;

use super::{COLUMNS, SIZE_LIMIT};
use crate::game::{Clock, Course, Dice, Holding, Rank, Rules, Situation};
use crate::message::{Error, Result};
use crate::strategy::{Choices, Decision, Play, Policy};

/// The policy as CSV. Each position has one row for any situation, then its exceptions.
/// Seats to come beyond the policy's own are played like its largest number of them.
pub(crate) fn export(policy: &Policy, rules: &Rules) -> Result<String> {
    let mut situations: Vec<(Situation, usize)> =
        policy.play_of().iter().map(|(&situation, &play)| (situation, play)).collect();
    situations.sort_unstable();
    let any = |test: fn(&Play) -> bool| policy.plays().iter().any(|play| test(play));
    let extras = [
        any(|play| matches!(play, Play::Mixed(_))),
        any(|play| play.clock() != Clock::Off),
        rules.leader_caps(),
    ];
    let mut csv = COLUMNS.join(",")
        + &extra_cells(extras, ["weight", "roll_number", "cap"].map(String::from))
        + "\n";
    for same_cap in situations.chunk_by(|a, b| a.0.cap == b.0.cap) {
        write_rows(
            policy.plays(),
            Course::new(rules, same_cap[0].0.cap),
            same_cap,
            extras,
            &mut csv,
        )?;
    }
    Ok(csv)
}

/// A table that could not be read back is not written.
pub(crate) fn too_large() -> Error {
    Error::too_costly(
        format!(
            "as a decision table this strategy is past the limit of {} MB",
            SIZE_LIMIT.megabytes
        ),
        "export it as `js` or `json`, which stay small",
    )
}

/// Those of the weight, the roll's number and the cap that the table needs.
fn extra_cells(wanted: [bool; 3], cells: [String; 3]) -> String {
    cells.into_iter().zip(wanted).filter(|cell| cell.1).map(|cell| format!(",{}", cell.0)).collect()
}

fn write_rows(
    plays: &[Arc<Play>],
    course: Course<'_>,
    situations: &[(Situation, usize)],
    extras: [bool; 3],
    csv: &mut String,
) -> Result<()> {
    let (rules, cap) = (course.rules, situations[0].0.cap);
    let clock =
        situations.iter().map(|&(_, play)| plays[play].clock()).fold(course.clock, Clock::max);
    let mut reaching: BTreeMap<(Holding, Dice), Vec<bool>> = BTreeMap::new();
    for index in BTreeSet::from_iter(situations.iter().map(|situation| situation.1)) {
        // Forced keeps need no rows, but a table must have some.
        let is_asked =
            |one: &Decision| one.from == Holding::START || !course.is_forced(one.from, one.roll);
        for decision in plays[index].decisions(rules, clock).into_iter().filter(is_asked) {
            reaching
                .entry((decision.from, decision.roll))
                .or_insert_with(|| vec![false; plays.len()])[index] = true;
        }
    }
    for ((from, roll), is_reached) in reaching {
        let position = format!("{},{roll}", from.kept);
        let [number, cap] = [if clock == Clock::Off { 0 } else { from.rolls + 1 }, cap]
            .map(|count| if count > 0 { count.to_string() } else { String::new() });
        let mut rows = |target: &str, after: &str, choices: &Choices| {
            for (keep, weight) in choices {
                let more = extra_cells(extras, [weight.to_string(), number.clone(), cap.clone()]);
                let _ = writeln!(csv, "{position},{target},{after},{keep}{more}");
            }
        };
        let by_play: Vec<Option<Choices>> = plays
            .iter()
            .zip(is_reached)
            .map(|(play, is)| is.then(|| play.choices(from, roll)))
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
        if csv.len() as u64 > SIZE_LIMIT.bytes() {
            return Err(too_large());
        }
    }
    Ok(())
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
