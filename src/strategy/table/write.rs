//! Writing a policy as a decision table, with a row only where one is needed.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::columns::COLUMNS;
use crate::game::{Clock, Course, Dice, Holding, Rank, Rules, Situation};
use crate::message::{Error, Result};
use crate::strategy::{Choices, Play, Policy};
use crate::text::SizeLimit;
use crate::text::csv_writer::CsvWriter;

pub(crate) const SIZE_LIMIT: SizeLimit = SizeLimit { kind: "decision table", megabytes: 256 };

/// The policy as CSV. Each position has one row for any situation, then its exceptions.
/// Seats to come beyond the policy's own are played like its largest number of them.
pub(crate) fn export(policy: &Policy, rules: &Rules) -> Result<String> {
    let mut assigned = Vec::new();
    for (&situation, &play) in policy.play_of() {
        assigned.push(Assigned { situation, play });
    }
    assigned.sort_unstable_by_key(|one| one.situation);

    let mut writer = TableWriter::new(policy.plays(), rules);
    writer.write_header();
    for same_cap in assigned.chunk_by(|a, b| a.situation.cap == b.situation.cap) {
        writer.write_cap(same_cap)?;
    }
    Ok(writer.csv.into_string())
}

/// A table that could not be read back is not written.
pub(crate) fn too_large() -> Error {
    let megabytes = SIZE_LIMIT.megabytes;
    Error::too_costly(
        format!("as a decision table this strategy is past the limit of {megabytes} MB"),
        "export it as `js` or `json`, which stay small",
    )
}

/// A situation, and the index of the play that the policy has for it.
#[derive(Clone, Copy)]
struct Assigned {
    situation: Situation,
    play: usize,
}

/// What is kept from one position in one situation.
#[derive(Clone, Copy)]
struct Answer<'a> {
    situation: Situation,
    choices: &'a Choices,
}

/// The cells that all the rows of a position share.
struct PositionCells {
    kept: String,
    roll: String,
    roll_number: Option<u8>,
    cap: Option<u8>,
}

struct TableWriter<'a> {
    plays: &'a [Arc<Play>],
    rules: &'a Rules,
    has_weights: bool,
    has_roll_numbers: bool,
    csv: CsvWriter,
}

impl<'a> TableWriter<'a> {
    fn new(plays: &'a [Arc<Play>], rules: &'a Rules) -> Self {
        Self {
            plays,
            rules,
            has_weights: plays.iter().any(|play| matches!(**play, Play::Mixed(_))),
            has_roll_numbers: plays.iter().any(|play| play.clock() != Clock::Off),
            csv: CsvWriter::new(),
        }
    }

    fn write_header(&mut self) {
        let mut names = COLUMNS.to_vec();
        if self.has_weights {
            names.push("weight");
        }
        if self.has_roll_numbers {
            names.push("roll_number");
        }
        if self.rules.leader_caps() {
            names.push("cap");
        }
        self.csv.row(names);
    }

    /// The rows of situations that have the same cap, and are in order.
    fn write_cap(&mut self, situations: &[Assigned]) -> Result<()> {
        let cap = situations[0].situation.cap;
        let course = Course::new(self.rules, cap);
        let mut clock = course.clock;
        for one in situations {
            clock = clock.max(self.plays[one.play].clock());
        }
        for ((from, roll), is_reached) in self.positions(situations, course, clock) {
            let mut choices_by_play = Vec::with_capacity(self.plays.len());
            for (play, is_reached) in self.plays.iter().zip(is_reached) {
                choices_by_play.push(is_reached.then(|| play.choices(from, roll)));
            }
            let mut answers = Vec::new();
            for &Assigned { situation, play } in situations {
                if let Some(choices) = &choices_by_play[play] {
                    answers.push(Answer { situation, choices });
                }
            }
            let position = PositionCells {
                kept: from.kept.to_string(),
                roll: roll.to_string(),
                roll_number: (clock != Clock::Off).then_some(from.rolls + 1),
                cap: (cap > 0).then_some(cap),
            };
            self.write_position(&position, &answers);
            if self.csv.size() as u64 > SIZE_LIMIT.bytes() {
                return Err(too_large());
            }
        }
        Ok(())
    }

    /// Every holding and roll that needs a row, and for each play whether it gets there.
    fn positions(
        &self,
        situations: &[Assigned],
        course: Course<'_>,
        clock: Clock,
    ) -> BTreeMap<(Holding, Dice), Vec<bool>> {
        let plays: BTreeSet<usize> = situations.iter().map(|one| one.play).collect();
        let mut positions = BTreeMap::new();
        for play in plays {
            for decision in self.plays[play].decisions(self.rules, clock) {
                // Forced keeps need no rows, but a table must have some.
                let is_first_roll = decision.from == Holding::START;
                if is_first_roll || !course.is_forced(decision.from, decision.roll) {
                    let is_reached = positions
                        .entry((decision.from, decision.roll))
                        .or_insert_with(|| vec![false; self.plays.len()]);
                    is_reached[play] = true;
                }
            }
        }
        positions
    }

    /// The usual keep, then each target that differs from it, and under that each number of seats
    /// to come that differs from its target. The most seats to come stand for a target.
    fn write_position(&mut self, position: &PositionCells, answers: &[Answer<'_>]) {
        let by_target = answers.chunk_by(|a, b| a.situation.target == b.situation.target);
        let Some(usual) = commonest(by_target.clone().map(|same| most_seats(same).choices)) else {
            return;
        };
        self.write_choices(position, "", None, usual);
        for same_target in by_target {
            let general = most_seats(same_target);
            let target = target_cell(self.rules, general.situation.target);
            // A table that never says `bust` would have its 0 rows stand for busts too.
            if general.choices != usual || target == "bust" {
                self.write_choices(position, &target, None, general.choices);
            }
            for answer in same_target {
                if answer.choices != general.choices {
                    let after = Some(answer.situation.after);
                    self.write_choices(position, &target, after, answer.choices);
                }
            }
        }
    }

    /// A row for each keep.
    fn write_choices(
        &mut self,
        position: &PositionCells,
        target: &str,
        after: Option<usize>,
        choices: &Choices,
    ) {
        for (keep, weight) in choices {
            self.csv.plain(&position.kept);
            self.csv.plain(&position.roll);
            self.csv.plain(target);
            self.csv.optional(after);
            self.csv.value(keep);
            if self.has_weights {
                self.csv.value(weight);
            }
            if self.has_roll_numbers {
                self.csv.optional(position.roll_number);
            }
            if self.rules.leader_caps() {
                self.csv.optional(position.cap);
            }
            self.csv.end_row();
        }
    }
}

fn most_seats<'a>(same_target: &[Answer<'a>]) -> Answer<'a> {
    same_target[same_target.len() - 1]
}

fn commonest<'a>(choices: impl Iterator<Item = &'a Choices>) -> Option<&'a Choices> {
    let mut choices: Vec<&Choices> = choices.collect();
    choices.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    let most = choices.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
    Some(most[0])
}

fn target_cell(rules: &Rules, target: Option<Rank>) -> String {
    match target {
        None => "none".to_owned(),
        Some(Rank::BUST) if rules.bust_is_ambiguous() => "bust".to_owned(),
        Some(rank) => rules.number(rank).to_string(),
    }
}
