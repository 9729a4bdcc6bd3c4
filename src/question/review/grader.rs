//! The values of best play for turns that each stand alone: in a round, or played solo.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::turn::ValuedTurn;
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

    /// For one of its turns.
    pub fn valued(&self, turn: &'a LoggedTurn) -> ValuedTurn<'_> {
        let situation = turn.situation();
        let values = &self.values[&situation];
        ValuedTurn { log: self.log, turn, situation, board: None, values }
    }
}

fn none_for_a_pot(log: &Log, goal: Goal) -> Error {
    if log.turns.iter().any(|turn| !turn.situation().is_solo()) {
        let problem = format!(
            "these turns are from races or matches, and the goal `{goal}` is here that of a round"
        );
        let fix = "review each kind of game by itself, or these turns for `score`";
        return Error::input(problem, fix).about(Setting::Goal);
    }
    let rest = if log.has_pots { ", as others in the log are" } else { "" };
    let problem = format!(
        "none of these turns has a score to beat or seats to come, so none can be graded for \
         `{goal}`{rest}"
    );
    let fix = "fill in `target` or `after`, or review them as solo play, for `score`";
    Error::input(problem, fix).about(Setting::Goal)
}
