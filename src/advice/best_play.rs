//! The values of best play, from advisors that all players share.

use std::sync::{Arc, Mutex, PoisonError};

use super::Advisor;
pub(crate) use super::{Advice, Values};
use crate::game::{Rules, Situation, Standing};
use crate::judge::Goal;
use crate::message::Result;

const MOST_SHARED: usize = 8;

pub(crate) fn values(
    rules: &Rules,
    goal: Goal,
    situation: Situation,
    standing: Standing,
) -> Result<Arc<Values>> {
    shared(rules, goal).values(situation, standing)
}

/// A `Player::optimal()` is often made for one keep, so what it has solved must outlive it.
fn shared(rules: &Rules, goal: Goal) -> Arc<Advisor> {
    static ADVISORS: Mutex<Vec<Arc<Advisor>>> = Mutex::new(Vec::new());
    let mut advisors = ADVISORS.lock().unwrap_or_else(PoisonError::into_inner);
    let known =
        advisors.iter().position(|known| known.goal == Some(goal) && known.rules() == rules);
    let advisor = known.map_or_else(
        || Arc::new(Advisor::new(rules.clone()).goal(goal)),
        |index| advisors.remove(index),
    );
    advisors.truncate(MOST_SHARED - 1);
    advisors.insert(0, Arc::clone(&advisor));
    advisor
}
