//! Removing every rule, comparison and `otherwise` that a draft can do without.

use super::draft::Draft;
use crate::message::{Error, Result};
use crate::strategy::keep::clause::Clause;

/// A part must earn at least this to stay.
const WORTHWHILE: f64 = 2e-6;

/// Simplifies until every simpler draft is worse, or it is stopped.
pub(super) fn prune(
    (mut draft, mut merit): (Draft, f64),
    score: impl Fn(&Draft) -> Result<Option<f64>>,
) -> Result<(Draft, f64)> {
    let (mut simpler, mut next, mut failures) = (simplifications(&draft), 0, 0);
    while failures < simpler.len() {
        let candidate = &simpler[next % simpler.len()];
        let scored = match score(candidate) {
            Err(Error::Stopped) => break,
            scored => scored?,
        };
        match scored.filter(|&its_merit| its_merit > merit - WORTHWHILE) {
            Some(its_merit) => {
                (draft, merit, failures) = (candidate.clone(), its_merit, 0);
                simpler = simplifications(&draft);
            }
            None => (next, failures) = (next + 1, failures + 1),
        }
    }
    Ok((draft, merit))
}

fn simplifications(draft: &Draft) -> Vec<Draft> {
    let mut simpler = Vec::new();
    let mut with = |change: &dyn Fn(&mut Draft)| {
        let mut changed = draft.clone();
        change(&mut changed);
        if changed != *draft && !changed.rules.is_empty() {
            simpler.push(changed);
        }
    };
    for rule in 0..draft.rules.len() {
        with(&|draft| drop(draft.rules.remove(rule)));
        with(&|draft| draft.rules[rule].otherwise = false);
        for clause in 0..draft.rules[rule].clauses.len() {
            with(&|draft| _ = draft.rules[rule].clauses.remove(clause));
            with(&|draft| {
                if let Clause::Compare { scale: Some(_), extra, .. } =
                    &mut draft.rules[rule].clauses[clause]
                {
                    *extra = 0;
                }
            });
        }
    }
    simpler
}
