//! Races and matches, a block of them side by side.
//!
//! The block goes round the players, a *step* for each. A game joins in at the step of its starter
//! and leaves when it is over, so at each step one player takes a turn in every game that is going.
//! Level totals are played off once all the games have left.

mod block;
mod boards;
mod going;
mod known;
mod planned;
mod playoff;
mod solved;
mod start;
mod stepped;
mod table;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use solved::SolvedTurns;
pub(crate) use table::ContestSimulation;
pub(crate) use tally::ContestTally;

use super::dealing::{BLOCK, Dealer, Shoe};
use super::dealt::PlayTurn;
use super::raw::WholeGame;
use super::{Check, Control, Simulation};
use crate::game::{Contest, Scoreboard};
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::Stage;
use block::ContestBlock;

/// About how many turns the kernel plays in a microsecond.
const TURNS_A_MICROSECOND: f64 = 100.0;

impl Simulation for ContestSimulation {
    type Tally = ContestTally;

    fn total(&self) -> u64 {
        self.games
    }

    fn blocks(&self) -> u64 {
        self.games.div_ceil(BLOCK as u64)
    }

    fn cost(&self) -> u64 {
        let rounds = match self.contest {
            Contest::Match { rounds, .. } => rounds,
            Contest::Race { goal } | Contest::EqualTurns { goal, .. } => {
                2 + 2 * goal / u32::from(self.rules.most_points())
            }
        };
        let mut a_round = 0;
        for player in 0..self.players.len() {
            a_round += self.solved_for(player).map_or(2, SolvedTurns::cost);
        }
        u64::from(rounds) * a_round
    }

    fn play(&self, dealer: Dealer, blocks: Range<u64>, check: Check<'_>) -> Result<ContestTally> {
        let mut tally = ContestTally::new(self.players.len());
        let mut games = ContestBlock::new(self, dealer);
        for block in blocks {
            games.play(block, &mut tally, check)?;
        }
        Ok(tally)
    }
}

impl ContestSimulation {
    /// A rough count of microseconds, the same on every machine, for budgeting searches.
    pub fn cost_of_a_game(&self) -> f64 {
        self.cost() as f64 / TURNS_A_MICROSECOND
    }

    /// How the games stand before each of one player's turns, less those of playoffs.
    pub fn sample_turns(&self, player: usize, control: &Control) -> Result<Vec<Scoreboard>> {
        Ok(self.sample_games(player, control)?.into_iter().flatten().collect())
    }

    /// The same, game by game.
    pub fn sample_games(&self, player: usize, control: &Control) -> Result<Vec<Vec<Scoreboard>>> {
        let by_block = parallel::try_map(0..self.blocks(), |block| {
            control.watch.check(Stage::Playing, block as usize, self.blocks() as usize)?;
            let mut boards = vec![Vec::new(); BLOCK];
            let games =
                stepped::play(self, &mut Shoe::new(control.dealer()), block, |seated, dealt| {
                    if dealt.player == player {
                        boards[seated.place].extend(seated.board().cloned());
                    }
                    dealt.played(&self.rules)
                })?;
            boards.truncate(games.len());
            Ok(boards)
        })?;
        Ok(by_block.into_iter().flatten().collect())
    }
}

impl WholeGame for ContestSimulation {
    fn columns(&self) -> &'static [&'static str] {
        match self.contest {
            Contest::Race { .. } | Contest::EqualTurns { .. } => &["game", "seat"],
            Contest::Match { .. } => &["match", "round", "seat"],
        }
    }

    fn number(&self, block: u64, place: usize) -> u64 {
        block * BLOCK as u64 + place as u64
    }

    fn round_of(&self, turn: u64) -> Option<u64> {
        let Contest::Match { rounds, .. } = self.contest else { return None };
        // All of a playoff counts as one more round.
        Some(u64::min(turn / self.players.len() as u64, rounds.into()))
    }

    fn replay(&self, dealer: Dealer, block: u64, play_turn: PlayTurn<'_>) -> Result<()> {
        stepped::play(self, &mut Shoe::new(dealer), block, |seated, dealt| {
            // In a race the players keep their seats, whoever starts.
            let first_seat = if self.contest.goal().is_some() { 0 } else { seated.starter };
            play_turn(seated.place, self.seat_of(dealt.player, first_seat), dealt)
        })?;
        Ok(())
    }
}
