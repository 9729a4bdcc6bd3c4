//! Any strategy as a decision table.

use std::sync::Arc;

use super::question::common_settings;
use super::{AnyStrategy, Judge, Player, Table};
use crate::error::{Error, Result};
use crate::exact::round::{Probe, TurnNode};
use crate::exact::{Payoff, Solver};
use crate::game::{MOST_SEATS, Situation, Ties};
use crate::strategy::{Policy, table};
use crate::watch::Watch;

/// Play that still changes with more seats to come than this is written for one table only.
const MOST_AFTER: usize = 64;

/// Writes any strategy out, so that another program can play it.
///
/// ```
/// use midnight_sim::{Export, Goal, Player, Rules, Table};
///
/// let chase = Player::built_in("chase")?;
/// let exported = Export::new(Table::new(Rules::default(), Goal::Win, vec![chase.clone()])).run(&chase)?;
/// assert!(exported.complete && exported.text.starts_with("kept,roll,target,after,keep\n"));
/// Player::from_table("copy", &exported.text, &Rules::default())?;
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    table: Table,
    watch: Watch,
}

impl Export {
    /// The table matters only to a strategy that cannot be written for every situation.
    pub fn new(table: Table) -> Self {
        Self { table, watch: Watch::default() }
    }

    common_settings!(watch);

    /// The player as a decision table.
    pub fn run(&self, player: &Player) -> Result<Exported> {
        export(player, &Judge::watched(self.table.clone(), &self.watch)?)
    }
}

/// What an [`Export`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The strategy, written out.
    pub text: String,
    /// Whether it covers every situation, or only those of the table that was asked for.
    pub complete: bool,
}

fn export(player: &Player, judge: &Judge) -> Result<Exported> {
    let (policy, complete) = match policy_everywhere(player, &judge.solver) {
        Ok(Some(policy)) => (policy, true),
        Ok(None) | Err(Error::IllegalKeep { .. } | Error::TooCostly { .. }) => (
            player
                .policy(&judge.solver, &judge.situations)?
                .map_or_else(|| best_policy(judge), Ok)?,
            false,
        ),
        Err(error) => return Err(error),
    };
    Ok(Exported { text: table::export(&policy, &judge.table.rules), complete })
}

/// The policy for every target, and for seats to come up to where more make no difference.
fn policy_everywhere(player: &Player, solver: &Solver) -> Result<Option<Policy>> {
    let with_after = |afters: &[usize]| -> Vec<Situation> {
        let targets = solver.rules().targets().map(Some).chain([None]);
        targets
            .flat_map(|target| afters.iter().map(move |&after| Situation { target, after }))
            .collect()
    };
    // Its weights differ in every situation, which would come to gigabytes.
    let mut members = player.members().iter().map(|member| &member.0).chain([player]);
    if members.any(|member| matches!(member.strategy, AnyStrategy::Human(_) | AnyStrategy::Fit(_)))
    {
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
    let probes: Vec<Probe> = rules
        .targets()
        .filter(|_| seat > 0)
        .map(|target| Probe { seat, target, tied: 1 })
        .collect();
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
    policy.add(solver.solve(&Payoff::merit(rules)).play, [Situation::SOLO]);
    for target in rules.targets() {
        policy.add(
            solver.solve(&Payoff::beating(rules, target, ties)).play,
            [Situation::facing(target)],
        );
    }
}
