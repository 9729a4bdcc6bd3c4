//! What a player keeps in one position. The solved players ask an advisor that they all share.

use std::sync::{Arc, Mutex, PoisonError};

use super::Advisor;
use crate::analysis::Goal;
use crate::error::Result;
use crate::game::{Dice, Position, Rules, Situation};
use crate::player::{AnyStrategy, Player};

const MOST_SHARED: usize = 8;

impl Player {
    /// The dice that this player keeps from the position's roll.
    ///
    /// Best play takes every other seat to play best too, and one of them to hold the target
    /// unless the position says otherwise. Ties are as an [`Advisor`] takes them. With no
    /// target and nobody to come, it plays for the best mean score. It solves each table only once.
    pub fn keep(&self, position: &Position<'_>) -> Result<Dice> {
        let goal = match &self.strategy {
            AnyStrategy::Written(written) => return written.keep(&self.label, position),
            AnyStrategy::Optimal if position.situation != Situation::SOLO => Goal::Net,
            AnyStrategy::Optimal | AnyStrategy::BestMean => Goal::Score,
        };
        Ok(shared(position.rules, goal).advise(position)?[0].keep)
    }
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
