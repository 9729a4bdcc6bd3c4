//! A block of rounds played with [`Round`], turn by turn, from the dice that the kernel would use.

use super::table::{RoundSimulation, Sitting};
use crate::exact::round::Node;
use crate::game::Round;
use crate::message::Result;
use crate::sim::SimPlayer;
use crate::sim::dealing::Shoe;
use crate::sim::dealt::{DealtTurn, PlayTurn};

/// Heat by heat and seat by seat, as the kernel takes its dice.
pub(in crate::sim) fn play(
    game: &RoundSimulation,
    shoe: &mut Shoe,
    sitting: Sitting,
    play_turn: PlayTurn<'_>,
) -> Result<Vec<Round>> {
    let rules = game.rules.clone().with_ties(game.settlement.ties());
    let seats = game.players.len();
    let mut rounds = vec![Round::new(&rules, seats)?; sitting.rounds];
    let start = game.solved.as_ref().map_or(Node::default(), |solved| solved.start(sitting.moved));
    let mut nodes = vec![start; sitting.rounds];
    let mut heat = 0;
    while rounds.iter().any(|round| round.seat().is_some()) {
        for seat in 0..seats {
            let is_due = |round: &Round| round.replays() == heat && round.seat() == Some(seat);
            let due: Vec<usize> =
                (0..rounds.len()).filter(|&place| is_due(&rounds[place])).collect();
            let dice = shoe.take(due.len());
            let player = game.player_in(seat, sitting);
            for (turn, place) in due.into_iter().enumerate() {
                let round = &mut rounds[place];
                let Some(situation) = round.turn().map(|turn| turn.situation) else { continue };
                let play = match &game.players[player] {
                    SimPlayer::Fixed(table) => table.play_in(situation, dice, turn),
                    SimPlayer::Best(_, solved) => {
                        &solved.solutions()[solved.solution_at(nodes[place])].play
                    }
                };
                let dealt = DealtTurn { player, play, situation, dice, turn };
                let ending = play_turn(place, seat, dealt);
                round.end_turn(ending);
                if let Some(solved) = &game.solved {
                    nodes[place] = solved.after(nodes[place], ending);
                }
            }
        }
        heat += 1;
    }
    Ok(rounds)
}
