//! About how long a contest lasts, for budgeting work.

use crate::exact::{Payoff, Solver};
use crate::game::Contest;

/// Those of a match, or about as many as a race between good players takes.
pub(crate) fn usual_rounds(solver: &Solver, contest: Contest) -> u64 {
    let Some(goal) = contest.goal() else {
        return u64::from(contest.turns_after_the_first()) + 1;
    };
    let points = Payoff::number(solver.rules());
    let best_mean = solver.solve(&points).odds.average(&points);
    (f64::from(goal) / best_mean).ceil() as u64
}
