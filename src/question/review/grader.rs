//! Grading each roll of a log by the values of best play.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::results::GradedRoll;
use crate::advice::Advisor;
use crate::exact::Goal;
use crate::exact::best_play::Values;
use crate::game::{Situation, Standing};
use crate::log::{Log, LoggedTurn};
use crate::message::{Error, Result, Setting};

/// The values of every situation in a log.
pub(super) struct Grader<'a> {
    pub log: &'a Log,
    pub goal: Goal,
    /// Those that can be graded for the goal.
    pub turns: Vec<&'a LoggedTurn>,
    values: FxHashMap<Situation, Arc<Values>>,
}

impl<'a> Grader<'a> {
    /// `advisor` plays for `goal`.
    pub fn new(log: &'a Log, goal: Goal, advisor: &Advisor) -> Result<Self> {
        let needs_a_pot = matches!(goal, Goal::Win | Goal::Net);
        let mut turns = Vec::with_capacity(log.turns.len());
        let mut situations = BTreeSet::new();
        for turn in &log.turns {
            if !needs_a_pot || log.is_for_a_pot(turn) {
                turns.push(turn);
                situations.insert(turn.situation());
            }
        }
        if turns.is_empty() {
            return Err(none_for_a_pot(log, goal));
        }
        let mut values = FxHashMap::default();
        for situation in situations {
            values.insert(situation, advisor.values(situation, Standing::default())?);
        }
        Ok(Self { log, goal, turns, values })
    }

    /// In the situation of one of its turns.
    pub fn values(&self, situation: Situation) -> &Values {
        &self.values[&situation]
    }

    pub fn grade(&self, turn: &LoggedTurn) -> impl Iterator<Item = GradedRoll> {
        let situation = turn.situation();
        let values = self.values(situation);
        let target = situation.target.map(|target| self.log.rules.score_at(target));
        self.log.rolls(turn).iter().map(move |logged| {
            let from = logged.from;
            let best = values.best(from, logged.roll);
            let before_roll = values.of(from).merit;
            let after_best = values.of(from.after(best)).merit;
            let loss = after_best - values.of(from.after(logged.keep)).merit;
            GradedRoll {
                file: turn.file as usize,
                line: logged.line as usize,
                kept: from.kept,
                roll: logged.roll,
                target,
                after: situation.after,
                roll_number: usize::from(from.rolls) + 1,
                cap: (situation.cap > 0).then_some(situation.cap.into()),
                keep: logged.keep,
                best,
                luck: after_best - before_roll,
                loss: if loss > values.tolerance { loss } else { 0.0 },
            }
        })
    }
}

fn none_for_a_pot(log: &Log, goal: Goal) -> Error {
    if log.turns.iter().any(|turn| !turn.situation().is_solo()) {
        let problem =
            format!("these turns are from races, and the goal `{goal}` is that of a round");
        return Error::input(problem, "review them for `score`").about(Setting::Goal);
    }
    let rest = if log.has_pots { ", as others in the log are" } else { "" };
    let problem = format!(
        "none of these turns has a score to beat or seats to come, so none can be graded for \
         `{goal}`{rest}"
    );
    let fix = "fill in `target` or `after`, or review them as solo play, for `score`";
    Error::input(problem, fix).about(Setting::Goal)
}
