//! Any strategy as a decision table.

use std::sync::Arc;

use super::{Judge, Player, Style, Table};
use crate::error::{Error, Result};
use crate::exact::round::{Probe, Turn};
use crate::exact::{Payoff, Solver};
use crate::game::{MOST_SEATS, Rules, Situation, Ties};
use crate::strategy::{Policy, Source, table};

/// Play that still changes with more seats to come than this is written for one table only.
const MOST_AFTER: usize = 40;

pub(crate) struct Export {
    pub csv: String,
    /// Whether it covers every situation, or only those of the table that was asked for.
    pub complete: bool,
}

pub(crate) fn export(player: &Player, table: Table) -> Result<Export> {
    let rules = table.rules.clone();
    let judge = Judge::new(table)?;
    let everywhere = match &player.style {
        Style::Written(source) => {
            telling_seats(source, &rules).map(|most| situations(&rules, most))
        }
        Style::BestMean | Style::Optimal => Some(situations(&rules, 0)),
    };
    let (policy, complete) =
        match everywhere.map(|situations| player.policy(&judge.solver, &situations)) {
            Some(Ok(Some(policy))) => (policy, true),
            Some(Ok(None)) => (best_policy(&judge)?, false),
            None | Some(Err(Error::IllegalKeep { .. })) => {
                (player.policy(&judge.solver, &judge.situations)?.unwrap_or_default(), false)
            }
            Some(Err(error)) => return Err(error),
        };
    Ok(Export { csv: table::export(&policy, &rules), complete })
}

fn situations(rules: &Rules, most_after: usize) -> Vec<Situation> {
    let targets = rules.ranks().map(Some).chain([None]);
    targets
        .flat_map(|target| (0..=most_after).map(move |after| Situation { target, after }))
        .collect()
}

/// The number of seats to come past which play no longer changes.
fn telling_seats(source: &Source, rules: &Rules) -> Option<usize> {
    let situations = situations(rules, MOST_SEATS - 1);
    let class_of = source.classes(rules, &situations).class_of;
    let changes =
        |pair: &&[Situation]| pair[1].after > 0 && class_of[&pair[0]] != class_of[&pair[1]];
    let last_change = situations.windows(2).filter(changes).map(|pair| pair[1].after).max();
    Some(last_change.unwrap_or(0)).filter(|&most| most <= MOST_AFTER)
}

/// Best play in the judged seat and its playoffs, taking one seat to hold the lead.
fn best_policy(judge: &Judge) -> Result<Policy> {
    if let Some(policy) = judge.best_policy() {
        return Ok(policy);
    }
    let (rules, seat) = (&judge.table.rules, judge.table.seat);
    let probes: Vec<Probe> =
        rules.ranks().filter(|_| seat > 0).map(|target| Probe { seat, target, tied: 1 }).collect();
    let round = judge.solve_round(&judge.best_contestant(), &probes)?;
    let turns = round
        .probed_turns(seat)
        .chain(round.turns(0, seat))
        .chain(round.playoff_turns(judge.own_kind));
    let mut policy = Policy::default();
    for Turn { situation, node, .. } in turns.filter(|turn| turn.tied <= 1) {
        policy.add(Arc::clone(&round.solutions()[round.solution_at(node)].play), [situation]);
    }
    add_last_seat(&mut policy, &judge.solver, judge.table.ties());
    Ok(policy)
}

/// Lets the table be used solo and in the last seat too, where it does not say so already.
fn add_last_seat(policy: &mut Policy, solver: &Solver, ties: Ties) {
    let rules = solver.rules();
    policy.add(solver.solve(&Payoff::merit(rules)).play, [Situation::SOLO]);
    for target in rules.ranks() {
        policy.add(
            solver.solve(&Payoff::beating(rules, target, ties)).play,
            [Situation::facing(target)],
        );
    }
}
