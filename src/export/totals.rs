//! What a player makes of the totals of a race or a match, as far as exporting it must know.

use crate::exact::contest::Planner;
use crate::game::{Contest, Game, Sight};
use crate::judge::Judge;
use crate::message::{Error, Result};
use crate::player::{Needs, Player};

/// Whether its keeps can depend on them. `optimal` and a strategy in Rust are known to only in a
/// race or match.
pub(super) fn reads_totals(player: &Player, judge: &Judge) -> Result<bool> {
    if player.plans() {
        return Ok(true);
    }
    if !matches!(judge.game, Game::Contest { .. }) {
        return Ok(player.turn_takers().into_iter().any(has_file_that_reads_totals));
    }
    let table = &judge.table;
    let sight = player.sight(&table.rules, judge.game, table.seats(), &[table.seat])?;
    Ok(sight != Sight::NONE || player.kind.needs() == Needs::Company)
}

fn has_file_that_reads_totals(player: &Player) -> bool {
    player.keep_file().is_some_and(|file| file.sight() != Sight::NONE)
}

/// Refuses a game that is too long to plan, and a keep file that has no keep at some totals.
pub(super) fn check_plays(player: &Player, judge: &Judge, contest: Contest) -> Result<()> {
    let table = &judge.table;
    if player.plans() {
        Planner::shared(&table.rules, contest)?;
    }
    for taker in player.turn_takers() {
        if !has_file_that_reads_totals(taker) {
            continue;
        }
        let situations = taker.situations(&table.rules, judge.game, table.seats(), &[table.seat]);
        match situations.and_then(|situations| taker.odds(&judge.solver, &situations)) {
            // A module compiles nothing, so it can play a game that is too long to check.
            Ok(_) | Err(Error::TooCostly { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
