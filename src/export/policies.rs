//! The policy that an export stands for: one for every situation, or else for a single seat.

use std::sync::Arc;

use crate::exact::round::{Probe, TurnNode};
use crate::exact::{Payoff, Solver};
use crate::game::{Game, MOST_SEATS, Rank, Situation, Ties};
use crate::judge::Judge;
use crate::message::{Error, Result};
use crate::player::{Needs, Player};
use crate::strategy::Policy;

/// Play that still changes with more seats to come than this is written for one table only.
const MOST_AFTER: usize = 64;
/// How many numbers of seats to come are compiled together, to see whether play changes.
const AFTERS_AT_ONCE: usize = 128;

/// Whether a module of this player is right in every situation. It refuses a strategy that cannot
/// even play at the judged table.
pub(super) fn is_complete(player: &Player, judge: &Judge) -> Result<bool> {
    match policy_everywhere(player, &judge.solver) {
        Err(Error::IllegalKeep { .. }) => {
            player.policy(&judge.solver, &judge.situations)?;
            Ok(false)
        }
        Ok(_) | Err(Error::TooCostly { .. }) => Ok(player.kind.needs() != Needs::Company),
        Err(error) => Err(error),
    }
}

/// The policy for the judged seat alone.
pub(super) fn policy_at(player: &Player, judge: &Judge) -> Result<Policy> {
    match player.policy(&judge.solver, &judge.situations)? {
        Some(policy) => Ok(policy),
        None => best_policy(judge),
    }
}

/// The policy for every target, and for seats to come up to where more make no difference.
pub(super) fn policy_everywhere(player: &Player, solver: &Solver) -> Result<Option<Policy>> {
    // Weights that differ in every situation would come to gigabytes.
    if player.kind.needs() != Needs::Nothing {
        return Ok(None);
    }
    let rules = solver.rules();
    let every_after = Vec::from_iter(0..MOST_SEATS);
    player.kind.check_effort(player.label(), rules, &Situation::all(rules, &every_after))?;

    // The largest table comes first: play that changes at all beyond the limit shows it there.
    let larger: Vec<usize> = (MOST_AFTER + 1..MOST_SEATS).rev().collect();
    for afters in [&larger[..1]].into_iter().chain(larger.chunks(AFTERS_AT_ONCE)) {
        if !plays_as_at_the_limit(player, solver, afters)? {
            return Ok(None);
        }
    }

    let situations = Situation::all(rules, &every_after[..=MOST_AFTER]);
    let Some(mut policy) = player.policy(solver, &situations)? else { return Ok(None) };
    let mut last_change = 0;
    for &situation in situations.iter().filter(|situation| situation.after > 0) {
        if !policy.shares_play(situation, Situation { after: situation.after - 1, ..situation }) {
            last_change = last_change.max(situation.after);
        }
    }
    policy.retain(|situation| situation.after <= last_change);
    Ok(Some(policy))
}

/// Whether it plays with each of these numbers of seats to come as it does with [`MOST_AFTER`].
fn plays_as_at_the_limit(player: &Player, solver: &Solver, afters: &[usize]) -> Result<bool> {
    let situations = Situation::all(solver.rules(), &[afters, &[MOST_AFTER]].concat());
    let Some(policy) = player.policy(solver, &situations)? else { return Ok(false) };
    let at_the_limit = |situation| Situation { after: MOST_AFTER, ..situation };
    Ok(situations.iter().all(|&situation| policy.shares_play(situation, at_the_limit(situation))))
}

/// Best play in the judged seat and its playoffs, taking one seat to hold the lead.
fn best_policy(judge: &Judge) -> Result<Policy> {
    if let Some(policy) = judge.best_policy() {
        return Ok(policy);
    }
    if !matches!(judge.game, Game::Round { rotate: false, .. }) {
        let problem = "best play can be exported only for one seat of a round";
        return Err(Error::input(problem, "choose a seat, or export `best-mean`"));
    }
    let rules = &judge.table.rules;
    let seat = judge.table.seat;
    let targets: Vec<Rank> = rules.targets().collect();
    let probes = Probe::each(rules, seat, &targets, 1);
    let round = judge.solve_round(&judge.best_player(), &probes)?;
    let turns = round
        .probed_turns(seat)
        .chain(round.turns(0, seat))
        .chain(round.playoff_turns(judge.own_id));
    let mut policy = Policy::default();
    for TurnNode { situation, node, .. } in turns.filter(|turn| turn.tied <= 1) {
        policy.add(Arc::clone(&round.solutions()[round.solution_at(node)].play), [situation]);
    }
    add_last_seat(&mut policy, &judge.solver, judge.table.ties());
    Ok(policy)
}

/// Lets the table be used solo and in the last seat too, where it does not say so already.
fn add_last_seat(policy: &mut Policy, solver: &Solver, ties: Ties) {
    let rules = solver.rules();
    for situation in Situation::all(rules, &[0]) {
        let payoff = match situation.target {
            Some(target) => Payoff::beating(rules, target, ties),
            None => Payoff::merit(rules),
        };
        policy.add(solver.under(situation.cap).solve(&payoff).play, [situation]);
    }
}
