//! A block of races played with [`Race`], turn by turn, from the dice that the kernel would use.

use super::field::RaceSimulation;
use super::start::starters;
use crate::game::{Contest, SteppedContest};
use crate::message::Result;
use crate::sim::SimPlayer;
use crate::sim::dealing::Shoe;
use crate::sim::dealt::{DealtTurn, PlayTurn};

/// A race in which seat 0 is the player who started.
pub(super) struct SeatedRace {
    pub starter: usize,
    pub race: SteppedContest,
}

impl SeatedRace {
    fn to_go(&self, goal: u32, player: usize) -> usize {
        let players = self.race.totals().len();
        (goal - self.race.totals()[(player + players - self.starter) % players]) as usize
    }
}

/// Step by step, as the kernel takes its dice. A player's seat is its place among the players.
pub(super) fn play(
    game: &RaceSimulation,
    shoe: &mut Shoe,
    block: u64,
    play_turn: PlayTurn<'_>,
) -> Result<Vec<SeatedRace>> {
    let players = game.players.len();
    let fresh = SteppedContest::new(&game.rules, Contest::race(&game.rules), players)?;
    let mut races = Vec::new();
    for starter in starters(game, shoe, block) {
        races.push(SeatedRace { starter, race: fresh.clone() });
    }
    let mut going = Vec::new();
    let mut step = 0;
    while step < players || !going.is_empty() {
        going.extend((0..races.len()).filter(|&place| races[place].starter == step));
        let player = step % players;
        let dice = shoe.take(going.len());
        for (turn, &place) in going.iter().enumerate() {
            let seated = &mut races[place];
            let Some(situation) = seated.race.turn().map(|turn| turn.situation) else { continue };
            let play = match &game.players[player] {
                SimPlayer::Fixed(table) => table.play_in(situation, dice, turn),
                SimPlayer::Best(table, duel) => {
                    &table.plays[duel.index([
                        seated.to_go(game.rules.race_to(), 0),
                        seated.to_go(game.rules.race_to(), 1),
                    ])]
                }
            };
            let dealt = DealtTurn { player, play, situation, dice, turn };
            seated.race.end_turn(play_turn(place, player, dealt));
        }
        going.retain(|&place| races[place].race.seat().is_some());
        step += 1;
    }
    Ok(races)
}
