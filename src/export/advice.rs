//! What a module needs to give hints: the values that an [`Advisor`](crate::Advisor) has by default.

use serde_json::{Value, json};

use super::data::{mean_odds, usual_payoffs};
use super::duel::BestDuel;
use crate::game::Game;
use crate::judge::Judge;
use crate::message::Result;
use crate::player::Player;
use crate::player::person::MOST_AFTER;

/// Adds the key `advice`, which repeats nothing that the strategy has put in the data.
pub(super) fn add_to(data: &mut Value, judge: &Judge) -> Result<()> {
    let duel = duel(judge)?;
    let mut advice = json!({ "most_after": MOST_AFTER, "has_duel": duel.is_some() });
    for (key, value) in [("payoffs", Some(usual_payoffs(judge)?)), ("duel", duel)] {
        if let Some(value) = value.filter(|value| *value != data[key]) {
            advice[key] = value;
        }
    }
    data["advice"] = advice;
    data["mean_odds"] = mean_odds(judge);
    Ok(())
}

/// Best play against best play, if the table plays a race or a match of two.
fn duel(judge: &Judge) -> Result<Option<Value>> {
    let Game::Contest { contest, .. } = judge.game else { return Ok(None) };
    if judge.table.seats() > 2 {
        return Ok(None);
    }
    let fix = "leave out the advice, or play a shorter game";
    let duel = BestDuel::against(&Player::optimal(), judge, contest, fix)?;
    Ok(Some(duel.to_json(&judge.table.rules)))
}
