//! Removing every rule, comparison and `otherwise` that a draft can do without.

use super::draft::{Draft, DraftRule, Scored};
use super::plan::DistillPlan;
use crate::message::{Error, Result};
use crate::strategy::keep::clause::Clause;

/// A part must earn at least this to stay.
const WORTHWHILE: f64 = 2e-6;

/// Simplifies until every simpler draft is worse, or it is stopped.
pub(super) fn prune(mut best: Scored, plan: &DistillPlan) -> Result<Scored> {
    let mut simpler = simplifications(&best.draft);
    // After a success it goes on from the same place in the list, and round to the start.
    let mut next = 0;
    let mut failures_in_a_row = 0;
    while failures_in_a_row < simpler.len() {
        let candidate = &simpler[next % simpler.len()];
        match plan.merit_if_playable(candidate) {
            Ok(Some(merit)) if merit > best.merit - WORTHWHILE => {
                best = Scored { draft: candidate.clone(), merit };
                simpler = simplifications(&best.draft);
                failures_in_a_row = 0;
            }
            Ok(_) => {
                next += 1;
                failures_in_a_row += 1;
            }
            Err(Error::Stopped) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(best)
}

/// Every draft that is one step simpler.
fn simplifications(draft: &Draft) -> Vec<Draft> {
    let mut simpler = Vec::new();
    for (index, rule) in draft.rules.iter().enumerate() {
        if draft.rules.len() > 1 {
            simpler.push(draft.without(index));
        }
        for rule in simpler_rules(rule) {
            let mut changed = draft.clone();
            changed.rules[index] = rule;
            simpler.push(changed);
        }
    }
    simpler
}

/// The rule without its `otherwise`, without a clause, or without what a clause adds to a multiple.
fn simpler_rules(rule: &DraftRule) -> Vec<DraftRule> {
    let mut simpler = Vec::new();
    if rule.otherwise {
        simpler.push(DraftRule { otherwise: false, ..rule.clone() });
    }
    for index in 0..rule.clauses.len() {
        let mut shorter = rule.clone();
        shorter.clauses.remove(index);
        simpler.push(shorter);

        let mut rounder = rule.clone();
        if let Clause::Compare { scale: Some(_), extra, .. } = &mut rounder.clauses[index]
            && *extra != 0
        {
            *extra = 0;
            simpler.push(rounder);
        }
    }
    simpler
}
