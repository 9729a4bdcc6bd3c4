//! The games of a block that are going, and one player's turn in all of them at once.

use super::boards::{Boards, Step};
use super::solved::SolvedTurns;
use super::table::ContestSimulation;
use crate::game::{Contest, MOST_RANKS, Rank, Sight, Situation};
use crate::message::Result;
use crate::sim::dealing::{BLOCK, Throws};
use crate::sim::{Check, Kernel, Leads, PolicyTable, reference};
use crate::work::parallel;

pub(super) struct Going<'a> {
    game: &'a ContestSimulation,
    kernel: Kernel,
    /// For each total in a plain race, the target that it gives.
    target_for: Vec<Rank>,
    points_of: [u16; MOST_RANKS],
    pub boards: Boards<'a>,
    /// The places of the games, and room for one more to be written without a branch.
    places: [u16; BLOCK + 1],
    pub count: usize,
    // These have an item for each of them, in that order.
    targets: [Rank; BLOCK],
    scores: [Rank; BLOCK],
    is_over: [bool; BLOCK],
}

impl<'a> Going<'a> {
    pub fn new(game: &'a ContestSimulation, kernel: Kernel) -> Self {
        let rules = &game.rules;
        let mut target_for = Vec::new();
        if let Contest::Race { goal } = game.contest {
            for total in 0..goal {
                let target = Situation::in_race(rules, goal - total).target;
                target_for.push(target.unwrap_or(Leads::NO_TARGET));
            }
        }
        let mut points_of = [0; MOST_RANKS];
        for rank in rules.ranks() {
            points_of[rank.index()] = rules.number(rank).into();
        }
        Self {
            game,
            kernel,
            target_for,
            points_of,
            boards: Boards::new(game),
            places: [0; _],
            count: 0,
            targets: [Rank::BUST; _],
            scores: [Rank::BUST; _],
            is_over: [false; _],
        }
    }

    /// Lists the games that this player starts.
    pub fn let_in(&mut self, player: usize) {
        let mut count = self.count;
        for (place, &starter) in self.boards.starters.iter().enumerate() {
            self.places[count] = place as u16;
            count += usize::from(starter == player);
        }
        self.count = count;
    }

    pub fn take_turns(&mut self, step: Step, dice: Throws<'_>, check: Check<'_>) -> Result<()> {
        let game = self.game;
        if let Some(table) = &game.players[step.player] {
            self.play_by_policy(table, step, dice);
        }
        match game.solved_for(step.player) {
            Some(solved) => self.play_solved(solved, step, dice, check),
            None => Ok(()),
        }
    }

    fn play_by_policy(&mut self, table: &PolicyTable, step: Step, dice: Throws<'_>) {
        let contest = self.game.contest;
        let places = &self.places[..self.count];
        let scores = &mut self.scores[..self.count];
        let sight = table.sight();
        let may_be_last_round = match contest.goal() {
            Some(goal) => {
                (step.laps + 1) * usize::from(self.game.rules.most_points()) >= goal as usize
            }
            None => step.laps >= contest.turns_after_the_first() as usize,
        };

        if sight == Sight::NONE && !may_be_last_round {
            table.play(self.kernel, dice, None, 0, scores);
        } else if sight == Sight::NONE && matches!(contest, Contest::Race { .. }) {
            let totals = &self.boards.totals[step.player];
            for (target, &place) in self.targets.iter_mut().zip(places) {
                *target = self.target_for[usize::from(totals[usize::from(place) % BLOCK])];
            }
            let leads = Leads { targets: &self.targets, caps: None };
            table.play(self.kernel, dice, Some(leads), 0, scores);
        } else {
            let situation = |turn: usize| self.boards.situation(step, places[turn].into(), sight);
            table.play_each(self.kernel, dice, situation, scores);
        }
    }

    /// In a crowd, these scores replace those of the turns for which `planner` is drawn.
    fn play_solved(
        &mut self,
        solved: &SolvedTurns,
        step: Step,
        dice: Throws<'_>,
        check: Check<'_>,
    ) -> Result<()> {
        let game = self.game;
        let boards = &self.boards;
        let place_of = |turn: usize| usize::from(self.places[turn]);
        let turns = (0..self.count).filter(|&turn| game.is_solved(step.player, dice, turn));
        match solved {
            SolvedTurns::Ahead(plays) => {
                let play = |turn: usize| {
                    let place = place_of(turn);
                    plays.number(boards.starters[place], boards.spot(step, place))
                };
                let mut scores = [Rank::BUST; BLOCK];
                plays.table.play_each(self.kernel, dice, play, &mut scores[..self.count]);
                for turn in turns {
                    self.scores[turn] = scores[turn];
                }
            }
            SolvedTurns::Planned(planner) => {
                check()?;
                let played = parallel::map(Vec::from_iter(turns), |turn| {
                    let play = planner.play(&boards.board(step, place_of(turn)));
                    (turn, reference::ending(&play, &game.rules, dice, turn).rank)
                });
                for (turn, score) in played {
                    self.scores[turn] = score;
                }
            }
        }
        Ok(())
    }

    /// Adds the scores to the player's totals, and says whether that has ended any game.
    pub fn add_scores(&mut self, step: Step) -> bool {
        let count = self.count.min(BLOCK);
        let points = |turn: usize| self.points_of[self.scores[turn].index() % MOST_RANKS];
        let mut any_is_over = false;
        if let Contest::Race { goal } = self.game.contest {
            let totals = &mut self.boards.totals[step.player];
            for turn in 0..count {
                let total = &mut totals[usize::from(self.places[turn]) % BLOCK];
                *total += points(turn);
                self.is_over[turn] = *total >= goal as u16;
                any_is_over |= *total >= goal as u16;
            }
        } else {
            for turn in 0..count {
                let is_over =
                    self.boards.add_in_round(step, self.places[turn].into(), points(turn));
                self.is_over[turn] = is_over;
                any_is_over |= is_over;
            }
        }
        any_is_over
    }

    /// Moves the games that are over to `over`, and counts them.
    pub fn remove_over(&mut self, over: &mut [u16; BLOCK]) -> usize {
        // Reading from a copy spares each read a wait for the write before it.
        let were_going = self.places;
        let mut removed = 0;
        // Which games end cannot be predicted, so both lists are written without a branch.
        for (turn, &place) in were_going[..self.count.min(BLOCK)].iter().enumerate() {
            self.places[(turn - removed) % BLOCK] = place;
            over[removed % BLOCK] = place;
            removed += usize::from(self.is_over[turn]);
        }
        self.count -= removed;
        removed
    }
}
