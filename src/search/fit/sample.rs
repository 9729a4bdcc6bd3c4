//! The turns of a log that a fit learns from, and their decisions as a fit sees them.

use std::collections::BTreeMap;

use crate::game::Situation;
use crate::log::{Log, LoggedTurn};
use crate::message::{Error, Result};
use crate::player::kinds::fit::features::{Features, Observer};
use crate::player::person::as_a_person_sees;
use crate::work::parallel;

/// A longer log is sampled evenly, since more turns would add time and next to no accuracy.
const MOST_TURNS: usize = 8000;
/// One turn in this many is held out to test the fit.
const HELD_OUT: u64 = 5;

/// Some of a log's turns, which can be gone through more than once.
pub(super) trait Turns<'a>: Iterator<Item = &'a LoggedTurn> + Clone {}

impl<'a, T: Iterator<Item = &'a LoggedTurn> + Clone> Turns<'a> for T {}

pub(super) struct Sample<'a> {
    log: &'a Log,
    /// How many turns it has.
    pub size: usize,
    pub by_situation: BTreeMap<Situation, Vec<SampledTurn<'a>>>,
}

pub(super) struct SampledTurn<'a> {
    turn: &'a LoggedTurn,
    is_held_out: bool,
}

/// A logged decision.
pub(super) struct Observation {
    pub features: Features,
    /// The place among the candidates of the keep that was made.
    pub made: usize,
    /// Whether best play makes that keep.
    pub is_best: bool,
    pub is_held_out: bool,
}

impl<'a> Sample<'a> {
    /// Cuts some turns of the log into equal stretches and takes one turn of each.
    pub fn new(log: &'a Log, mut turns: impl Turns<'a>) -> Self {
        let count = turns.clone().count();
        let size = count.min(MOST_TURNS);
        let start_of = |stretch: u64| stretch * count as u64 / size as u64;
        let mut by_situation: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for stretch in 0..size as u64 {
            let length = start_of(stretch + 1) - start_of(stretch);
            let in_stretch: Vec<&LoggedTurn> = turns.by_ref().take(length as usize).collect();
            // A plain stride could fall in step with the seats, and see only some of them.
            let scatter = stretch.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
            let turn = in_stretch[(scatter % length) as usize];
            let sampled = SampledTurn { turn, is_held_out: scatter.is_multiple_of(HELD_OUT) };
            by_situation.entry(as_a_person_sees(turn.situation())).or_default().push(sampled);
        }
        Self { log, size, by_situation }
    }

    /// Each sampled roll that left a choice. `check` may stop the work.
    pub fn observations(&self, check: impl Fn() -> Result<()> + Sync) -> Result<Vec<Observation>> {
        let by_situation = parallel::try_map(&self.by_situation, |(&situation, turns)| {
            check()?;
            self.observe(situation, turns)
        })?;
        let mut observations: Vec<Observation> = by_situation.into_iter().flatten().collect();
        if observations.is_empty() {
            return Err(Error::input("no roll in the log left a choice", "log more turns"));
        }
        // Solo turns say nothing of how a player answers a target, so the fit is to ignore one.
        if self.by_situation.keys().all(|situation| situation.is_solo()) {
            for observation in &mut observations {
                for candidate in &mut observation.features.candidates {
                    candidate.forget_target();
                }
            }
        }
        Ok(observations)
    }

    fn observe(&self, situation: Situation, turns: &[SampledTurn<'_>]) -> Result<Vec<Observation>> {
        let observer = Observer::new(&self.log.rules, situation)?;
        let mut observations = Vec::new();
        for &SampledTurn { turn, is_held_out } in turns {
            for roll in self.log.rolls(turn) {
                let features = observer.features(roll.from, roll.roll);
                let candidates = &features.candidates;
                if candidates.len() > 1 {
                    let made = candidates.iter().position(|one| one.keep == roll.keep).unwrap_or(0);
                    let is_best = candidates[made].is_best();
                    observations.push(Observation { features, made, is_best, is_held_out });
                }
            }
        }
        Ok(observations)
    }
}
