//! What each keep is worth under best play, at whatever table a turn is played.
//!
//! A `BestPlay` solves each game once, against some `Company`, and remembers the `Values` of its
//! turns. Players who need solved values share those against opponents who all play best.

mod company;
mod memory;
mod values;

use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use company::{Company, PlayingBest, Seating};
pub(crate) use memory::BestPlay;
pub use values::Advice;
pub(crate) use values::Values;

use super::{Goal, Solver};
use crate::game::{Rules, Scoreboard, Situation, Standing};
use crate::message::Result;

/// How many sets of rules and goals the whole program remembers.
const MOST_SHARED: usize = 8;

/// The values of a turn that is played for `goal`, when every other seat plays best.
pub(crate) fn values(
    rules: &Rules,
    goal: Goal,
    situation: Situation,
    standing: Standing,
) -> Result<Arc<Values>> {
    shared(rules, goal).values(situation, standing)
}

/// The same in a race or match of two. Among more they are the planner's.
pub(crate) fn values_on(rules: &Rules, board: &Scoreboard) -> Result<Arc<Values>> {
    shared(rules, Goal::Win).values_on(board)
}

/// A `Player::optimal()` is often made for one keep, so what it has solved must outlive it.
fn shared(rules: &Rules, goal: Goal) -> Arc<BestPlay> {
    static LATEST_FIRST: Mutex<Vec<Arc<BestPlay>>> = Mutex::new(Vec::new());
    let mut all = LATEST_FIRST.lock().unwrap_or_else(PoisonError::into_inner);
    let place = all.iter().position(|known| known.goal == Some(goal) && known.rules() == rules);
    let best_play = match place {
        Some(place) => all.remove(place),
        None => Arc::new(BestPlay::new(Solver::new(rules), Some(goal), Box::new(PlayingBest))),
    };
    all.truncate(MOST_SHARED - 1);
    all.insert(0, Arc::clone(&best_play));
    best_play
}
