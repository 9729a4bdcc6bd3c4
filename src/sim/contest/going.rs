//! The games of a block that are going, and one player's turn in all of them at once.

use super::boards::{Boards, Step};
use super::planned::{LANES, PlannedTurn};
use super::solved::{DuelPlays, SolvedTurns};
use super::table::ContestSimulation;
use crate::game::{Contest, MOST_RANKS, Rank, Sight, Situation};
use crate::message::Result;
use crate::sim::dealing::{BLOCK, Throws};
use crate::sim::{Check, Kernel, Leads, PolicyTable};
use crate::work::parallel;

pub(super) struct Going<'a> {
    game: &'a ContestSimulation,
    kernel: Kernel,
    /// For each total in a plain race, the target that it gives.
    target_for: Vec<Rank>,
    merit_of: [i16; MOST_RANKS],
    pub boards: Boards<'a>,
    /// The places of the games, and room for one more to be written without a branch.
    places: [u16; BLOCK + 1],
    pub count: usize,
    // These have an item for each of them, in that order.
    targets: [Rank; BLOCK],
    scores: [Rank; BLOCK],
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
        let mut merit_of = [0; MOST_RANKS];
        for rank in rules.ranks() {
            merit_of[rank.index()] = rules.merit(rank) as i16;
        }
        Self {
            game,
            kernel,
            target_for,
            merit_of,
            boards: Boards::new(game, kernel),
            places: [0; _],
            count: 0,
            targets: [Rank::BUST; _],
            scores: [Rank::BUST; _],
        }
    }

    /// Lists the games that this player starts.
    pub fn let_in(&mut self, player: usize) {
        let mut count = self.count;
        for (place, &starter) in self.boards.starters[..self.boards.games].iter().enumerate() {
            self.places[count] = place as u16;
            count += usize::from(usize::from(starter) == player);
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
            let totals = &self.boards.merits[step.player];
            for (target, &place) in self.targets.iter_mut().zip(places) {
                *target = self.target_for[totals[usize::from(place) % BLOCK] as usize];
            }
            let leads = Leads { targets: &self.targets, caps: None };
            table.play(self.kernel, dice, Some(leads), 0, scores);
        } else {
            let known = self.game.known_by_policy(step.player, table);
            self.boards.look(step, sight, known.keys);
            let members = table.draw_members(self.kernel, dice);
            let plays = known.plays(&self.boards.keys, places, &members, |turn| {
                let situation = self.boards.situation(step, places[turn].into());
                table.play_number(members[turn].into(), situation)
            });
            table.play_numbered(self.kernel, dice, &plays, scores);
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
        let turns = (0..self.count).filter(|&turn| game.is_solved(step.player, dice, turn));
        match solved {
            SolvedTurns::Ahead(plays) => {
                let scores = self.play_in_duel(plays, step, dice);
                for turn in turns {
                    self.scores[turn] = scores[turn];
                }
            }
            SolvedTurns::Planned(planned) => {
                check()?;
                let turns = Vec::from_iter(turns);
                let scores = parallel::map(turns.chunks(LANES), |turns| {
                    let board = |turn: usize| self.boards.board(step, self.places[turn].into());
                    let to_plan =
                        turns.iter().map(|&turn| PlannedTurn { turn, board: board(turn) });
                    planned.play(self.kernel, dice, &Vec::from_iter(to_plan))
                });
                for (&turn, score) in turns.iter().zip(scores.concat()) {
                    self.scores[turn] = score;
                }
            }
        }
        Ok(())
    }

    fn play_in_duel(&mut self, plays: &DuelPlays, step: Step, dice: Throws<'_>) -> [Rank; BLOCK] {
        let known = self.game.known_in_duel(step.player);
        self.boards.look(step, Sight::ALL, known.keys);
        let places = &self.places[..self.count];
        let numbers = known.plays(&self.boards.keys, places, &[0; BLOCK], |turn| {
            let place = places[turn].into();
            plays.number(self.boards.starter(place), self.boards.spot(step, place))
        });
        let mut scores = [Rank::BUST; BLOCK];
        plays.table.play_numbered(self.kernel, dice, &numbers, &mut scores[..self.count]);
        scores
    }

    /// Adds the scores to the player's totals, and says whether that may have ended any game.
    pub fn add_scores(&mut self, step: Step) -> bool {
        let merits = &mut self.boards.merits[step.player];
        for (&place, score) in self.places[..self.count].iter().zip(&self.scores) {
            merits[usize::from(place) % BLOCK] += self.merit_of[score.index() % MOST_RANKS];
        }
        self.boards.end_step(step);
        self.boards.is_over != [false; BLOCK]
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
            removed += usize::from(self.boards.is_over[usize::from(place) % BLOCK]);
        }
        self.count -= removed;
        removed
    }
}
