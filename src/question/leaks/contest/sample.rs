//! The leaks of one of three or more players, who have too many scoreboards to list or solve.
//!
//! Games are played with dice to find the scoreboards that the player meets. Each of those turns is
//! then audited over all the rolls that it could have, with the values that `planner` gives it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::auditor::audit;
use super::blunders::blunder_rates;
use super::seating::{Seating, ValuedTurn};
use crate::exact::contest::{Planner, usual_rounds};
use crate::game::Scoreboard;
use crate::message::words::{counted, grouped};
use crate::message::{Error, Result};
use crate::question::leaks::lessons::lessons;
use crate::question::leaks::results::{LeakSample, Leaks};
use crate::sim::{self, Control, Estimate, Moments, check_count};
use crate::work::parallel;

/// About how many of the player's turns are sampled, unless a number of games is given.
const USUAL_TURNS: u64 = 10_000;
/// The most turns of all the players together. A sample holds about as many totals.
const MOST_TURNS: u64 = 1_000_000;

pub(in crate::question::leaks) fn find_leaks(
    seating: &Seating<'_>,
    games: Option<u64>,
    control: &Control,
) -> Result<Leaks> {
    let games = games_to_play(seating, games)?;
    let planner = Planner::shared(seating.rules(), seating.contest)?;
    let simulation = seating.field()?.simulation(&seating.solver, games)?;
    let by_game = simulation.sample_games(seating.place, control)?;
    let win_rate = sim::run(&simulation, control)?.share_of(seating.place);

    let mut number_of: FxHashMap<&Scoreboard, usize> = FxHashMap::default();
    let mut counted_boards: Vec<(&Scoreboard, u64)> = Vec::new();
    for board in by_game.iter().flatten() {
        let number = *number_of.entry(board).or_insert(counted_boards.len());
        if number == counted_boards.len() {
            counted_boards.push((board, 0));
        }
        counted_boards[number].1 += 1;
    }
    let turns = parallel::map(counted_boards, |(board, count)| ValuedTurn {
        board: Arc::new(board.clone()),
        situation: board.situation(seating.rules()),
        reach: count as f64 / by_game.len() as f64,
        payoff: planner.payoff(board),
        solved_play: None,
    });
    let found = audit(seating, &turns)?;

    let mut costs = Vec::new();
    for boards in &by_game {
        costs.push(boards.iter().map(|board| found.losses[number_of[board]]).sum());
    }
    let (win_rate, cost) = win_rate.zip(mean_cost(&costs)).ok_or(Error::Stopped)?;
    Ok(Leaks {
        lessons: lessons(&found.leaks, seating.rules(), seating.player().keep_file().is_some()),
        leaks: found.leaks,
        result: win_rate.value,
        reference: win_rate.value + cost.value,
        reference_in_play: Err("a race or a match of more than two is only sampled".to_owned()),
        blunders: blunder_rates(seating, &turns)?,
        phases: found.phases,
        sample: Some(LeakSample { games: by_game.len() as u64, win_rate, cost }),
    })
}

fn games_to_play(seating: &Seating<'_>, asked: Option<u64>) -> Result<u64> {
    let rounds = usual_rounds(&seating.solver, seating.contest);
    let players = seating.players.len() as u64;
    let most = (MOST_TURNS / (rounds * players)).max(1);
    let games = asked.unwrap_or(USUAL_TURNS.div_ceil(rounds).min(most));
    check_count(games, "games")?;
    if games > most {
        let problem = format!(
            "{} games of {players} players are past the limit of about 1,000,000 sampled turns",
            grouped(games)
        );
        return Err(Error::too_costly(problem, format!("play at most {}", counted(most, "game"))));
    }
    Ok(games)
}

/// From each game's cost. Nothing, if there was no game.
fn mean_cost(costs: &[f64]) -> Option<Estimate> {
    let least = costs.iter().copied().fold(0.0, f64::min);
    let most = costs.iter().copied().fold(0.0, f64::max);
    Moments::of_counts(costs.iter().map(|&cost| (cost, 1))).estimate(least..=most)
}
