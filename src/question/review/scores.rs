//! What can be told from turns that have only a score.

use super::results::PlayerScores;
use super::skill::Likelihoods;
use crate::exact::Payoff;
use crate::game::Rank;
use crate::log::{Log, LoggedTurn};
use crate::message::Result;
use crate::sim::{Estimate, Moments};
use crate::work::watch::Watch;

/// For each player who has some such turns among those that are `played_for_the_goal`.
pub(super) fn review(
    log: &Log,
    played_for_the_goal: impl Fn(&LoggedTurn) -> bool,
    watch: &Watch,
) -> Result<Vec<PlayerScores>> {
    let by_player = log.by_player(|turn| !turn.has_dice() && played_for_the_goal(turn));
    let has_its_cap = |turn: &&LoggedTurn| !turn.lacks_cap(&log.rules);
    let all_turns = by_player.iter().flatten().map(|&turn| log.turn(turn));
    let likelihoods = Likelihoods::new(&log.rules, all_turns.filter(has_its_cap), watch)?;
    let score = Payoff::number(&log.rules);
    let busts = Payoff::only(&log.rules, Rank::BUST);

    let mut all = Vec::new();
    for places in &by_player {
        let turns = places.iter().map(|&turn| log.turn(turn));
        let skill = likelihoods.skill(turns.clone().filter(has_its_cap));
        all.push(PlayerScores {
            player: log.players.of(log.turn(places[0]).player).to_owned(),
            turns: places.len() as u64,
            mean: logged_average(turns.clone(), &score),
            bust_rate: logged_average(turns, &busts),
            skill: skill.likeliest,
            skill_low: skill.low,
            skill_high: skill.high,
        });
    }
    Ok(all)
}

pub(crate) fn logged_average<'a>(
    turns: impl Iterator<Item = &'a LoggedTurn>,
    payoff: &Payoff,
) -> Estimate {
    let moments = Moments::of_counts(turns.map(|turn| (payoff.of(turn.rank()), 1)));
    moments.estimate(0.0..=payoff.largest_size()).unwrap_or_default()
}
