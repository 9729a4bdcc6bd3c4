//! The share of a player's turns in a race or a match that have a blunder.

use super::contender::Contender;
use super::seating::{Seating, ValuedTurn};
use crate::exact::best_play::Values;
use crate::message::Result;
use crate::player::Player;
use crate::question::leaks::blunders::{BlunderRates, Suspects};
use crate::work::parallel;
use crate::work::watch::Stage;

/// Enough turns to repay listing a play's decisions.
const TURNS_A_BATCH: usize = 256;

pub(super) fn blunder_rates(seating: &Seating<'_>, turns: &[ValuedTurn]) -> Result<BlunderRates> {
    let player = seating.player();
    if player.members().is_empty() {
        return rates_of(player, seating, turns);
    }
    // One member of a crowd plays a whole turn, so each is followed on its own.
    let mut rates = BlunderRates::default();
    for (member, share) in player.members() {
        rates.add(*share, rates_of(member, seating, turns)?);
    }
    Ok(rates)
}

fn rates_of(player: &Player, seating: &Seating<'_>, turns: &[ValuedTurn]) -> Result<BlunderRates> {
    if player.plays_like(&Player::optimal()) {
        return Ok(BlunderRates::default());
    }
    let contender = Contender::new(player, seating, turns)?;
    let outlook = |turn: &&ValuedTurn| (contender.class(turn), turn.situation.without_totals());
    let mut sorted: Vec<&ValuedTurn> = turns.iter().collect();
    sorted.sort_by_cached_key(outlook);
    let mut batches = Vec::new();
    for alike in sorted.chunk_by(|a, b| contender.class(a).is_some() && outlook(a) == outlook(b)) {
        batches.extend(alike.chunks(TURNS_A_BATCH));
    }

    let by_batch = parallel::try_map(batches.iter().enumerate(), |(done, batch)| {
        seating.solver.watch.check(Stage::Solving, done, batches.len())?;
        blunders_a_game(&contender, seating, batch)
    })?;
    let turns_a_game: f64 = turns.iter().map(|turn| turn.reach).sum();
    let mut rates = BlunderRates::default();
    for found in by_batch {
        rates.add(1.0 / turns_a_game, found);
    }
    Ok(rates)
}

/// The rates of turns with one play, one target and as many seats to come, each weighted by how
/// often it comes up.
fn blunders_a_game(
    contender: &Contender<'_>,
    seating: &Seating<'_>,
    turns: &[&ValuedTurn],
) -> Result<BlunderRates> {
    let play = contender.play(turns[0])?;
    let suspects = Suspects::new(seating.rules(), turns[0].situation, &play);
    let mut sum = BlunderRates::default();
    if suspects.is_empty() {
        return Ok(sum);
    }
    for turn in turns {
        sum.add(turn.reach, suspects.rates(&Values::new(&seating.solver, &turn.payoff)));
    }
    Ok(sum)
}
