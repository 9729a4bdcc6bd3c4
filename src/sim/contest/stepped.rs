//! A block of games played with [`SteppedContest`], turn by turn, from the dice that the kernel
//! would use.

use std::sync::Arc;

use super::playoff;
use super::start::starters;
use super::table::ContestSimulation;
use crate::game::{Ending, Scoreboard, SteppedContest};
use crate::message::Result;
use crate::sim::dealing::{Shoe, Throws};
use crate::sim::dealt::DealtTurn;
use crate::strategy::Play;

/// A game in which seat 0 is the player who started.
pub(super) struct SeatedGame {
    /// In its block.
    pub place: usize,
    pub starter: usize,
    pub stepped: SteppedContest,
}

impl SeatedGame {
    /// Until its last turn, before any playoff.
    pub fn board(&self) -> Option<&Scoreboard> {
        self.stepped.turn()?.scoreboard()
    }
}

/// Step by step and then the playoffs, as the kernel takes its dice. `play_turn` plays each turn.
pub(super) fn play(
    game: &ContestSimulation,
    shoe: &mut Shoe,
    block: u64,
    mut play_turn: impl FnMut(&SeatedGame, DealtTurn<'_>) -> Ending,
) -> Result<Vec<SeatedGame>> {
    let players = game.players.len();
    let fresh = SteppedContest::new(&game.rules, game.contest, players)?;
    let mut games = Vec::new();
    for (place, starter) in starters(game, shoe, block).into_iter().enumerate() {
        games.push(SeatedGame { place, starter, stepped: fresh.clone() });
    }

    let mut going = Vec::new();
    let mut step = 0;
    while step < players || !going.is_empty() {
        going.extend((0..games.len()).filter(|&place| games[place].starter == step));
        let player = step % players;
        let dice = shoe.take(going.len());
        for (turn, &place) in going.iter().enumerate() {
            let seated = &mut games[place];
            let Some(play) = play_of(game, seated, player, dice, turn) else { continue };
            let Some(situation) = seated.stepped.turn().map(|turn| turn.situation) else {
                continue;
            };
            let ending =
                play_turn(seated, DealtTurn { player, play: &play, situation, dice, turn });
            seated.stepped.end_turn(ending);
        }
        going.retain(|&place| games[place].board().is_some());
        step += 1;
    }

    for seated in &mut games {
        let Some(level) = seated.stepped.playing_off().map(<[usize]>::to_vec) else { continue };
        playoff::play(game, shoe, seated.starter, &level, |dealt| {
            let ending = play_turn(seated, dealt);
            seated.stepped.end_turn(ending);
            ending
        })?;
    }
    Ok(games)
}

fn play_of(
    game: &ContestSimulation,
    seated: &SeatedGame,
    player: usize,
    dice: Throws<'_>,
    turn: usize,
) -> Option<Arc<Play>> {
    if game.is_solved(player, dice, turn) {
        return Some(game.solved.as_ref()?.play(seated.starter, seated.board()?));
    }
    let situation = seated.stepped.turn()?.situation;
    Some(Arc::clone(game.players[player].as_ref()?.play_in(situation, dice, turn)))
}
