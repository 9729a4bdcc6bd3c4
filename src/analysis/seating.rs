//! Getting compiled and solved players ready for the kernel.

use std::sync::Arc;

use rayon::prelude::*;

use super::lineup::Entrant;
use crate::exact::round::{Kind, SolvedRound, Turn};
use crate::game::Rules;
use crate::sim::{FixedPlayer, PlayTable, Seat};
use crate::strategy::Play;

/// Each kind's player for the kernel, unless it plays best.
pub(super) fn fixed_players(entrants: &[Entrant], rules: &Rules) -> Vec<Option<Arc<FixedPlayer>>> {
    let ready = |entrant: &Entrant| {
        entrant.policy.as_ref().map(|policy| Arc::new(FixedPlayer::new(policy, rules)))
    };
    entrants.par_iter().map(ready).collect()
}

/// A seat for each player. Those who play best need `solved`, and get their likeliest plays
/// expanded.
pub(super) fn seats(
    rules: &Rules,
    kinds: &[Kind],
    fixed: &[Option<Arc<FixedPlayer>>],
    solved: Option<&Arc<SolvedRound>>,
    orders: usize,
    most_expanded: usize,
) -> Vec<Seat<SolvedRound>> {
    let solutions = solved.iter().flat_map(|solved| solved.solutions());
    let plays: Arc<[Arc<Play>]> = solutions.map(|solution| Arc::clone(&solution.play)).collect();
    let each = most_expanded / kinds.iter().filter(|kind| fixed[kind.0].is_none()).count().max(1);
    let seat = |(player, &kind): (usize, &Kind)| match (&fixed[kind.0], solved) {
        (Some(fixed), _) => Some(Seat::Fixed(Arc::clone(fixed))),
        (None, solved) => {
            let solved = solved?;
            let first_turns =
                (0..orders).flat_map(|moved| solved.turns(moved, (player + moved) % kinds.len()));
            let mut turns: Vec<Turn> = first_turns.collect();
            turns.sort_by(|a, b| b.reach.total_cmp(&a.reach));
            let turns = turns.into_iter().chain(solved.playoff_turns(kind));
            let wanted = turns.take(each).map(|turn| solved.solution_at(turn.node));
            Some(Seat::Best(PlayTable::new(rules, Arc::clone(&plays), wanted), Arc::clone(solved)))
        }
    };
    kinds.par_iter().enumerate().filter_map(seat).collect()
}
