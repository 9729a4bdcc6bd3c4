//! Playing off level totals. Few games need it, so it goes a turn at a time.

use super::table::ContestSimulation;
use crate::game::{Ending, Round, Settlement, Ties};
use crate::message::Result;
use crate::sim::dealing::Shoe;
use crate::sim::dealt::DealtTurn;

/// Players who tie this often in a row are taken to tie for ever.
const MOST_REPLAYS: usize = 100_000;

/// Gives the one of these `level` seats that wins. `play_turn` plays each turn.
pub(super) fn play(
    game: &ContestSimulation,
    shoe: &mut Shoe,
    starter: usize,
    level: &[usize],
    mut play_turn: impl FnMut(DealtTurn<'_>) -> Ending,
) -> Result<usize> {
    let mut round = Round::new(&game.rules, level.len())?;
    let solved = game.solved.as_ref().and_then(|solved| solved.playoff(starter));
    let mut standing = solved.map(|solved| (solved, solved.start(0)));
    while let (Some(seat), Some(turn)) = (round.seat(), round.turn()) {
        let player = game.player_in(level[seat], starter);
        let situation = turn.situation;
        let dice = shoe.take(1);
        let play = match (&game.players[player], standing) {
            (Some(table), _) => table.play_in(situation, dice, 0),
            (None, Some((solved, node))) => &solved.solutions()[solved.solution_at(node)].play,
            (None, None) => unreachable!("best play is simulated only once its duel is solved"),
        };
        let ending = play_turn(DealtTurn { player, play, situation, dice, turn: 0 });
        round.end_turn(ending);
        standing = standing.map(|(solved, node)| (solved, solved.after(node, ending)));
        if round.replays() > MOST_REPLAYS {
            return Err(Settlement::new(&game.rules, Ties::Playoff)?.endless());
        }
    }
    Ok(level[round.holders()[0]])
}
