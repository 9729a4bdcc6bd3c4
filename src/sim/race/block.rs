//! Playing a block of races, with one player's turn in all of them at once.

use super::field::RaceSimulation;
use super::start::starters;
use super::tally::RaceTally;
use crate::game::{MOST_RANKS, Rank, Situation};
use crate::message::Result;
use crate::sim::dealing::{BLOCK, Dealer, Shoe};
use crate::sim::{Check, Kernel, Leads, SimPlayer};

const STEPS_BETWEEN_CHECKS: usize = 256;

pub(super) struct RaceBlock<'a> {
    game: &'a RaceSimulation,
    kernel: Kernel,
    shoe: Shoe,
    /// For each number of points to go, the target that it gives.
    target_for: Vec<Rank>,
    points_of: [u16; MOST_RANKS],
    /// For each player, its points to go in each race.
    to_go: Vec<[u16; BLOCK]>,
    /// The races that are going, and room for one more to be written without a branch.
    going: [u16; BLOCK + 1],
    count: usize,
    // These have an item for each race that is going, in that order.
    targets: [Rank; BLOCK],
    scores: [Rank; BLOCK],
    is_won: [bool; BLOCK],
}

impl<'a> RaceBlock<'a> {
    pub fn new(game: &'a RaceSimulation, dealer: Dealer) -> Self {
        let rules = &game.rules;
        let mut target_for = Vec::new();
        for to_go in 0..=rules.race_to() {
            let target = Situation::in_race(rules, to_go.max(1)).target;
            target_for.push(target.unwrap_or(Leads::NO_TARGET));
        }
        let mut points_of = [0; MOST_RANKS];
        for rank in rules.ranks() {
            points_of[rank.index()] = rules.number(rank).into();
        }
        Self {
            game,
            kernel: dealer.kernel,
            shoe: Shoe::new(dealer),
            target_for,
            points_of,
            to_go: vec![[0; BLOCK]; game.players.len()],
            going: [0; _],
            count: 0,
            targets: [Rank::BUST; _],
            scores: [Rank::BUST; _],
            is_won: [false; _],
        }
    }

    pub fn play(&mut self, block: u64, tally: &mut RaceTally, check: Check<'_>) -> Result<()> {
        let players = self.game.players.len();
        let starters = starters(self.game, &mut self.shoe, block);
        self.to_go.fill([self.game.rules.race_to() as u16; BLOCK]);
        self.count = 0;
        let mut won = [0; BLOCK];
        let mut step = 0;
        while step < players || self.count > 0 {
            if step < players {
                self.let_in(&starters, step);
            }
            if (step + 1) % STEPS_BETWEEN_CHECKS == 0 {
                check()?;
            }
            let player = step % players;
            self.take_turns(player, step / players);
            if self.add_scores(player) {
                let wins = self.remove_won(&mut won);
                tally.add_wins(step, won[..wins].iter().map(|&race| starters[usize::from(race)]));
            }
            step += 1;
        }
        Ok(())
    }

    /// Lists the races that this player starts.
    fn let_in(&mut self, starters: &[usize], player: usize) {
        let mut count = self.count;
        for (race, &starter) in starters.iter().enumerate() {
            self.going[count] = race as u16;
            count += usize::from(starter == player);
        }
        self.count = count;
    }

    /// In no race has the player had more than `turns_so_far`.
    fn take_turns(&mut self, player: usize, turns_so_far: usize) {
        let rules = &self.game.rules;
        let going = &self.going[..self.count];
        let dice = self.shoe.take(self.count);
        let scores = &mut self.scores[..self.count];
        match &self.game.players[player] {
            SimPlayer::Fixed(fixed) => {
                let most_scored = turns_so_far * usize::from(rules.most_points());
                let least_to_go = (rules.race_to() as usize).saturating_sub(most_scored);
                // Until somebody is within one turn of the goal, nobody has a target.
                let mut leads = None;
                if self.target_for[least_to_go] != Leads::NO_TARGET {
                    let to_go = &self.to_go[player];
                    for (target, &race) in self.targets.iter_mut().zip(going) {
                        *target = self.target_for[usize::from(to_go[usize::from(race) % BLOCK])];
                    }
                    leads = Some(Leads { targets: &self.targets, caps: None });
                }
                fixed.play(self.kernel, dice, leads, 0, scores);
            }
            SimPlayer::Best(table, duel) => {
                let play = |turn: usize| {
                    let race = usize::from(going[turn]) % BLOCK;
                    duel.index([self.to_go[0][race].into(), self.to_go[1][race].into()])
                };
                table.play_each(self.kernel, dice, play, scores);
            }
        }
    }

    /// Takes the scores off the player's points to go, and says whether that has won any race.
    fn add_scores(&mut self, player: usize) -> bool {
        let to_go = &mut self.to_go[player];
        let mut any_is_won = false;
        for turn in 0..self.count.min(BLOCK) {
            let to_go = &mut to_go[usize::from(self.going[turn]) % BLOCK];
            *to_go = to_go.saturating_sub(self.points_of[self.scores[turn].index() % MOST_RANKS]);
            self.is_won[turn] = *to_go == 0;
            any_is_won |= *to_go == 0;
        }
        any_is_won
    }

    /// Moves the races that are won to `won`, and counts them.
    fn remove_won(&mut self, won: &mut [u16; BLOCK]) -> usize {
        // Reading from a copy spares each read a wait for the write before it.
        let were_going = self.going;
        let mut wins = 0;
        // Which races end cannot be predicted, so both lists are written without a branch.
        for (turn, &race) in were_going[..self.count.min(BLOCK)].iter().enumerate() {
            self.going[(turn - wins) % BLOCK] = race;
            won[wins % BLOCK] = race;
            wins += usize::from(self.is_won[turn]);
        }
        self.count -= wins;
        wins
    }
}
