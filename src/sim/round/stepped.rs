//! A block of rounds played with [`Round`], die by die, from the dice that the kernel would use.

use super::table::{RoundGame, Sitting};
use crate::exact::round::Node;
use crate::game::{Ending, Round};
use crate::message::Result;
use crate::sim::SimPlayer;
use crate::sim::dealing::Shoe;
use crate::sim::raw::DealtTurn;

/// Heat by heat and seat by seat, as the kernel takes its dice.
pub(in crate::sim) fn play(
    game: &RoundGame,
    shoe: &mut Shoe,
    sitting: Sitting,
    visit: &mut dyn FnMut(usize, usize, DealtTurn<'_>),
) -> Result<Vec<Round>> {
    let (rules, seats) = (game.rules.clone().with_ties(game.settlement.ties()), game.players.len());
    let mut rounds = vec![Round::new(&rules, seats)?; sitting.rounds];
    let start = game.solved.as_ref().map_or(Node::default(), |solved| solved.start(sitting.moved));
    let mut nodes = vec![start; sitting.rounds];
    for (heat, seat) in (0..).flat_map(|heat| (0..seats).map(move |seat| (heat, seat))) {
        if rounds.iter().all(|round| round.seat().is_none()) {
            break;
        }
        let is_due = |round: &Round| (round.replays(), round.seat()) == (heat, Some(seat));
        let due: Vec<usize> = (0..rounds.len()).filter(|&place| is_due(&rounds[place])).collect();
        let (throws, player) = (shoe.take(due.len()), game.player_in(seat, sitting));
        for (turn, place) in due.into_iter().enumerate() {
            let (round, node) = (&mut rounds[place], &mut nodes[place]);
            let Some(situation) = round.turn().map(|turn| turn.situation) else { continue };
            let play = match &game.players[player] {
                SimPlayer::Fixed(table) => table.play_in(situation, throws, turn),
                SimPlayer::Best(_, solved) => &solved.solutions()[solved.solution_at(*node)].play,
            };
            visit(place, seat, DealtTurn { player, play, situation, dice: throws, turn });
            let ending = loop {
                let holding = round.turn().map(|turn| turn.holding).unwrap_or_default();
                let (throw, draw) = throws.next_roll(turn, &rules, holding);
                round.roll(throw.dice())?;
                if let Some(score) =
                    round.keep(play.draw(holding, throw.dice(), draw).minus(holding.kept))?
                {
                    let sets_cap = rules.leader_caps() && situation.target.is_none();
                    break Ending {
                        rank: rules.rank(score),
                        cap: if sets_cap { holding.rolls + 1 } else { 0 },
                    };
                }
            };
            game.solved.iter().for_each(|solved| *node = solved.after(*node, ending));
        }
    }
    Ok(rounds)
}
