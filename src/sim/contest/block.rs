//! Playing a block of races or matches to their ends, and counting who wins.

use super::boards::Step;
use super::going::Going;
use super::playoff;
use super::start::starters;
use super::table::ContestSimulation;
use super::tally::ContestTally;
use crate::game::{Contest, Ties};
use crate::message::Result;
use crate::sim::Check;
use crate::sim::dealing::{BLOCK, Dealer, Shoe};

const STEPS_BETWEEN_CHECKS: usize = 256;

pub(super) struct ContestBlock<'a> {
    game: &'a ContestSimulation,
    shoe: Shoe,
    going: Going<'a>,
    /// The places of the games that wait for a playoff.
    level: Vec<usize>,
}

impl<'a> ContestBlock<'a> {
    pub fn new(game: &'a ContestSimulation, dealer: Dealer) -> Self {
        let going = Going::new(game, dealer.kernel);
        Self { game, shoe: Shoe::new(dealer), going, level: Vec::new() }
    }

    pub fn play(&mut self, block: u64, tally: &mut ContestTally, check: Check<'_>) -> Result<()> {
        let players = self.game.players.len();
        self.going.boards.start(&starters(self.game, &mut self.shoe, block));
        let starters = self.game.contest.starters(self.game.rotate, players);
        let mut over = [0; BLOCK];
        let mut steps = 0;
        while steps < players || self.going.count > 0 {
            let step = Step { player: steps % players, laps: steps / players };
            if steps < starters {
                self.going.let_in(step.player);
            }
            steps += 1;
            if steps % STEPS_BETWEEN_CHECKS == 0 {
                check()?;
            }
            self.going.take_turns(step, self.shoe.take(self.going.count), check)?;
            if self.going.add_scores(step) {
                let count = self.going.remove_over(&mut over);
                self.settle(&over[..count], steps, tally);
            }
        }
        self.play_off(tally, check)
    }

    /// Counts the games in these places, which are over after so many steps.
    fn settle(&mut self, places: &[u16], steps: usize, tally: &mut ContestTally) {
        let boards = &self.going.boards;
        let contest = self.game.contest;
        if matches!(contest, Contest::Race { .. }) {
            let starters = places.iter().map(|&place| boards.starter(place.into()));
            tally.add_plain_races(steps, starters);
            return;
        }
        if contest.goal().is_some() {
            for &place in places {
                tally.add_races(steps - boards.starter(place.into()), 1);
            }
        } else {
            tally.add_matches(places, |player, place| boards.total(player, place.into()));
        }

        let mut leaders = Vec::new();
        for place in places.iter().map(|&place| usize::from(place) % BLOCK) {
            let starter = boards.starter(place);
            if boards.level[place] == 1 || matches!(contest.ties(), Ties::Earlier | Ties::Later) {
                tally.add_winners(starter, &[boards.picked[place].into()]);
            } else if contest.ties() == Ties::Playoff {
                self.level.push(place);
            } else {
                boards.find_leaders(place, &mut leaders);
                tally.add_winners(starter, &leaders);
            }
        }
    }

    fn play_off(&mut self, tally: &mut ContestTally, check: Check<'_>) -> Result<()> {
        let game = self.game;
        let mut leaders = Vec::new();
        self.level.sort_unstable();
        for place in self.level.drain(..) {
            check()?;
            let starter = self.going.boards.starter(place);
            self.going.boards.find_leaders(place, &mut leaders);
            let winner = playoff::play(game, &mut self.shoe, starter, &leaders, |dealt| {
                dealt.played(&game.rules)
            })?;
            tally.add_winners(starter, &[winner]);
        }
        Ok(())
    }
}
