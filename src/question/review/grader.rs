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
    /// How many of its turns can be graded for the goal.
    pub count: usize,
    values: FxHashMap<Situation, Arc<Values>>,
}

impl<'a> Grader<'a> {
    /// `advisor` plays for `goal`.
    pub fn new(log: &'a Log, goal: Goal, advisor: &Advisor) -> Result<Self> {
        let mut grader = Self { log, goal, count: 0, values: FxHashMap::default() };
        let mut situations = BTreeSet::new();
        for turn in &log.turns {
            if grader.can_grade(turn) {
                grader.count += 1;
                situations.insert(turn.situation());
            }
        }
        // What one player's play deserved depends on the others', wanted or not.
        for rounds in log.whole_rounds.iter().filter(|_| grader.needs_a_pot()) {
            situations.extend(log.turns[rounds.turns.clone()].iter().map(LoggedTurn::situation));
        }
        if grader.count == 0 {
            return Err(none_for_a_pot(log, goal));
        }
        for situation in situations {
            grader.values.insert(situation, advisor.values(situation, Standing::default())?);
        }
        Ok(grader)
    }

    pub fn needs_a_pot(&self) -> bool {
        matches!(self.goal, Goal::Win | Goal::Net)
    }

    pub fn can_grade(&self, turn: &LoggedTurn) -> bool {
        turn.is_wanted() && (!self.needs_a_pot() || self.log.is_for_a_pot(turn))
    }

    /// For one of its turns.
    pub fn valued<'t>(&'t self, turn: &'t LoggedTurn) -> ValuedTurn<'t> {
        let situation = turn.situation();
        let values = &self.values[&situation];
        ValuedTurn { log: self.log, turn, situation, board: None, values }
    }
}

fn none_for_a_pot(log: &Log, goal: Goal) -> Error {
    if log.wanted_turns().any(|turn| !turn.situation().is_solo()) {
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
