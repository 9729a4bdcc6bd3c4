//! Getting compiled and solved players ready for the kernel.

use std::sync::Arc;

use crate::exact::PlayerId;
use crate::exact::round::{SolvedRound, TurnNode};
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
) -> Vec<SimPlayer> {
    let solutions = solved.iter().flat_map(|solved| solved.solutions());
    let plays = Plays::new(rules, solutions.map(|solution| Arc::clone(&solution.play)));
    let playing_best = ids.iter().filter(|id| fixed[id.0].is_none()).count();
    let expanded_each = most_expanded / playing_best.max(1);
    let seats = parallel::map(0..ids.len(), |player| {
        if let Some(fixed) = &fixed[ids[player].0] {
            return Some(SimPlayer::Fixed(Arc::clone(fixed)));
        }
        let solved = solved?;
        let turns = likeliest_first(solved, ids, player, orders).take(expanded_each);
        let table = PlayTable::new(&plays, turns.map(|turn| solved.solution_at(turn.node)));
        Some(SimPlayer::Best(Box::new(table), Arc::clone(solved)))
    });
    seats.into_iter().flatten().collect()
}

/// The turns that a player can have, roughly in the order of how often they come up.
fn likeliest_first<'a>(
    solved: &'a SolvedRound,
    ids: &[PlayerId],
    player: usize,
    orders: usize,
) -> impl Iterator<Item = TurnNode> + use<'a> {
    let mut first_turns = Vec::new();
    for moved in 0..orders {
        first_turns.extend(solved.turns(moved, (player + moved) % ids.len()));
    }
    first_turns.sort_by(|a, b| b.reach.total_cmp(&a.reach));
    let rare = first_turns.split_off(first_turns.partition_point(|turn| turn.reach >= RARE));
    first_turns.into_iter().chain(solved.playoff_turns(ids[player])).chain(rare)
}
