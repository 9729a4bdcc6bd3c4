//! Any strategy as a decision table.

use std::sync::Arc;

use crate::advice::forecast::have_more_choices;
use crate::exact::round::{Probe, TurnNode};
use crate::exact::{Payoff, Solver};
use crate::game::{MOST_SEATS, Situation, Ties};
use crate::judge::Judge;
use crate::message::{Error, Result};
use crate::player::{AnyStrategy, Player};
use crate::strategy::{Policy, table};

/// Play that still changes with more seats to come than this is written for one table only.
const MOST_AFTER: usize = 64;
/// About what a row with a weight takes, besides the dice kept and rolled.
const BYTES_A_ROW: usize = 28;

/// The table, and whether it covers every situation.
pub(super) fn export(player: &Player, judge: &Judge) -> Result<(String, bool)> {
    check_forecast(player, judge)?;
    let (policy, complete) = match policy_everywhere(player, &judge.solver) {
        Ok(Some(policy)) => (policy, true),
        Ok(None) | Err(Error::IllegalKeep { .. } | Error::TooCostly { .. }) => {
            (policy_at(player, judge)?, false)
        }
        Err(error) => return Err(error),
    };
    Ok((table::export(&policy, &judge.table.rules)?, complete))
}

/// A crowd's table has every keep of each of its members.
fn check_forecast(player: &Player, judge: &Judge) -> Result<()> {
    let rules = &judge.table.rules;
    let most_rows = table::SIZE_LIMIT.bytes() as usize / (rules.dice() + BYTES_A_ROW);
    for person in player.people() {
        if have_more_choices(&[person], rules, &judge.situations, most_rows)? {
            return Err(table::too_large());
        }
    }
    Ok(())
}

/// The policy for the judged seat alone.
pub(super) fn policy_at(player: &Player, judge: &Judge) -> Result<Policy> {
    player.policy(&judge.solver, &judge.situations)?.map_or_else(|| best_policy(judge), Ok)
}

/// The policy for every target, and for seats to come up to where more make no difference.
pub(super) fn policy_everywhere(player: &Player, solver: &Solver) -> Result<Option<Policy>> {
    let with_after = |afters: &[usize]| Situation::all(solver.rules(), afters);
    // Its weights differ in every situation, which would come to gigabytes.
    if !player.people().is_empty() {
        return Ok(None);
    }
    if let AnyStrategy::Written(written) = &player.strategy {
        written.classes(
            &player.label,
            solver.rules(),
            &with_after(&Vec::from_iter(0..MOST_SEATS)),
        )?;
    }
    // The largest tables come first: play that changes at all beyond the limit shows it there.
    let larger: Vec<usize> = (MOST_AFTER + 1..MOST_SEATS).rev().collect();
    for afters in [&larger[..1], &larger[..]].into_iter().flat_map(|afters| afters.chunks(128)) {
        let situations = with_after(&[afters, &[MOST_AFTER]].concat());
        let Some(policy) = player.policy(solver, &situations)? else { return Ok(None) };
        let play = |situation| policy.play_of()[&situation];
        if situations.iter().any(|&own| play(own) != play(Situation { after: MOST_AFTER, ..own })) {
            return Ok(None);
        }
    }
    let situations = with_after(&Vec::from_iter(0..=MOST_AFTER));
    let Some(mut policy) = player.policy(solver, &situations)? else { return Ok(None) };
    let changes = |pair: &&[Situation]| {
        pair[1].after > 0 && policy.play_of()[&pair[0]] != policy.play_of()[&pair[1]]
    };
    let most = situations.windows(2).filter(changes).map(|pair| pair[1].after).max().unwrap_or(0);
    policy.retain(|situation| situation.after <= most);
    Ok(Some(policy))
}

/// Best play in the judged seat and its playoffs, taking one seat to hold the lead.
fn best_policy(judge: &Judge) -> Result<Policy> {
    if let Some(policy) = judge.best_policy() {
        return Ok(policy);
    }
    if judge.table.race || judge.table.rotate {
        let problem = "best play can be exported only for one seat of a round";
        return Err(Error::input(problem, "choose a seat, or export `best-mean`"));
    }
    let (rules, seat) = (&judge.table.rules, judge.table.seat);
    let under = |cap| rules.targets().map(move |target| Probe { seat, target, cap, tied: 1 });
    let probes: Vec<Probe> = rules.caps().filter(|_| seat > 0).flat_map(under).collect();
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
        let payoff = situation
            .target
            .map_or_else(|| Payoff::merit(rules), |target| Payoff::beating(rules, target, ties));
        policy.add(solver.under(situation.cap).solve(&payoff).play, [situation]);
    }
}
