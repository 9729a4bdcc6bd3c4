//! The values of best play for turns that each stand alone: in a round, or played solo.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::best_keeps::BestKeeps;
use super::turn::ValuedTurn;
use crate::advice::Advisor;
use crate::exact::Goal;
use crate::exact::best_play::Values;
use crate::game::{Situation, Standing};
use crate::log::{Log, LoggedTurn};
use crate::message::{Error, Result, Setting};

/// With so many turns in one situation, its best keeps are remembered.
const WORTH_REMEMBERING: usize = 1000;

/// The values of every situation in a log.
#[derive(Clone)]
pub(super) struct Grader<'a> {
    pub log: &'a Log,
    pub goal: Goal,
    /// How many of its turns can be graded for the goal.
    pub count: usize,
    values: FxHashMap<Situation, Solved>,
}

#[derive(Clone)]
struct Solved {
    values: Arc<Values>,
    /// Only for a situation with many turns. A large table has thousands of others.
    best_keeps: Option<BestKeeps>,
}

impl<'a> Grader<'a> {
    /// `advisor` plays for `goal`.
    pub fn new(log: &'a Log, goal: Goal, advisor: &Advisor) -> Result<Self> {
        let mut grader = Self { log, goal, count: 0, values: FxHashMap::default() };
        let mut turns_in: BTreeMap<Situation, usize> = BTreeMap::new();
        for turn in &log.turns {
            if grader.can_grade(turn) {
                grader.count += 1;
                *turns_in.entry(turn.situation()).or_default() += 1;
            }
        }
        // What one player's play deserved depends on the others', wanted or not.
        for rounds in log.whole_rounds.iter().filter(|_| grader.needs_a_pot()) {
            for turn in log.turns[rounds.turns.clone()].iter().filter(|turn| !turn.is_wanted()) {
                *turns_in.entry(turn.situation()).or_default() += 1;
            }
        }
        if grader.count == 0 {
            return Err(none_for_a_pot(log, goal));
        }
        for (situation, turns) in turns_in {
            let values = advisor.values(situation, Standing::default())?;
            let best_keeps = (turns >= WORTH_REMEMBERING).then(|| BestKeeps::new(&values));
            grader.values.insert(situation, Solved { values, best_keeps });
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
        let Solved { values, best_keeps } = &self.values[&situation];
        let best_keeps = best_keeps.as_ref();
        ValuedTurn { log: self.log, turn, situation, board: None, values, best_keeps }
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
    let fix = "fill in `target` or `after`, give the turns of each round one `round`, or review \
               them as solo play, for `score`";
    Error::input(problem, fix).about(Setting::Goal)
}
