//! Getting compiled and solved players ready for the kernel.

use std::sync::Arc;

use crate::exact::round::{PlayerId, SolvedRound, TurnNode};
use crate::game::Rules;
use crate::judge::lineup::CompiledPlayer;
use crate::sim::{PlayTable, Plays, PolicyTable, SimPlayer};
use crate::work::parallel;

/// A first turn that comes up less often than this is expanded only after those of playoffs.
const RARE: f64 = 0.0015;

/// Each player's table for the kernel, unless it plays best.
pub(super) fn policy_tables(
    compiled: &[CompiledPlayer],
    rules: &Rules,
) -> Vec<Option<Arc<PolicyTable>>> {
    let ready = |player: &CompiledPlayer| {
        player.policy.as_ref().map(|policy| Arc::new(PolicyTable::new(policy, rules)))
    };
    parallel::map(compiled, ready)
}

/// A seat for each player. Those who play best need `solved`, and get their likeliest plays
/// expanded.
pub(super) fn seats(
    rules: &Rules,
    ids: &[PlayerId],
    fixed: &[Option<Arc<PolicyTable>>],
    solved: Option<&Arc<SolvedRound>>,
    orders: usize,
    most_expanded: usize,
) -> Vec<SimPlayer<SolvedRound>> {
    let solutions = solved.iter().flat_map(|solved| solved.solutions());
    let plays = Plays::new(rules, solutions.map(|solution| Arc::clone(&solution.play)));
    let each = most_expanded / ids.iter().filter(|id| fixed[id.0].is_none()).count().max(1);
    let seat = |(player, &id): (usize, &PlayerId)| match (&fixed[id.0], solved) {
        (Some(fixed), _) => Some(SimPlayer::Fixed(Arc::clone(fixed))),
        (None, solved) => {
            let solved = solved?;
            let first_turns =
                (0..orders).flat_map(|moved| solved.turns(moved, (player + moved) % ids.len()));
            let mut turns: Vec<TurnNode> = first_turns.collect();
            turns.sort_by(|a, b| b.reach.total_cmp(&a.reach));
            let rare = turns.split_off(turns.partition_point(|turn| turn.reach >= RARE));
            let turns = turns.into_iter().chain(solved.playoff_turns(id)).chain(rare);
            let wanted = turns.take(each).map(|turn| solved.solution_at(turn.node));
            Some(SimPlayer::Best(Box::new(PlayTable::new(&plays, wanted)), Arc::clone(solved)))
        }
    };
    parallel::map(ids.iter().enumerate(), seat).into_iter().flatten().collect()
}
