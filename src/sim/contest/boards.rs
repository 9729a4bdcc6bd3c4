//! The scoreboards of a block of games, a row of totals for each player.

use super::table::ContestSimulation;
use crate::exact::contest::Spot;
use crate::game::{Contest, Outlook, Scoreboard, Sight, Situation};
use crate::sim::dealing::BLOCK;

/// One player's turn in every game that is going.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub player: usize,
    /// How many times the block has gone round. A game that the player does not begin, and that no
    /// earlier player does, has had one round fewer.
    pub laps: usize,
}

/// A game is known by its *place* in the block.
pub(super) struct Boards<'a> {
    game: &'a ContestSimulation,
    pub starters: Vec<usize>,
    /// For each player, its total in each game.
    pub totals: Vec<[u16; BLOCK]>,
    /// In each game, the best merit among the seats that have played in this round. A plain race
    /// does not keep it.
    best_before: [i32; BLOCK],
}

impl<'a> Boards<'a> {
    pub fn new(game: &'a ContestSimulation) -> Self {
        let totals = vec![[0; BLOCK]; game.players.len()];
        Self { game, starters: Vec::new(), totals, best_before: [0; BLOCK] }
    }

    pub fn start(&mut self, starters: Vec<usize>) {
        self.starters = starters;
        self.totals.fill([0; BLOCK]);
    }

    #[inline(always)]
    fn total(&self, player: usize, place: usize) -> u32 {
        self.totals[player][place % BLOCK].into()
    }

    #[inline(always)]
    fn merit(&self, player: usize, place: usize) -> i32 {
        self.game.rules.merit_of_total(self.total(player, place))
    }

    #[inline(always)]
    fn seat(&self, step: Step, place: usize) -> usize {
        self.game.seat_of(step.player, self.starters[place])
    }

    #[inline(always)]
    fn turns_left(&self, step: Step, place: usize) -> u32 {
        let rounds_played = step.laps - usize::from(step.player < self.starters[place]);
        self.game.contest.turns_after_the_first().saturating_sub(rounds_played as u32)
    }

    /// What a turn faces. Only what is within `sight` is sure to be right.
    #[inline(always)]
    pub fn situation(&self, step: Step, place: usize, sight: Sight) -> Situation {
        let seat = self.seat(step, place);
        let best_before = (seat > 0).then_some(self.best_before[place % BLOCK]);
        let mut best_other = best_before.unwrap_or(0);
        if sight.sees_others() {
            let others = (0..self.totals.len()).filter(|&other| other != step.player);
            best_other = others.map(|other| self.merit(other, place)).max().unwrap_or(0);
        }
        let outlook = Outlook {
            own: self.merit(step.player, place),
            best_other,
            best_before,
            after: self.totals.len() - 1 - seat,
            turns_left: self.turns_left(step, place),
        };
        self.game.contest.situation(&self.game.rules, outlook)
    }

    /// In a game of two.
    #[inline(always)]
    pub fn spot(&self, step: Step, place: usize) -> Spot {
        let starter = self.starters[place];
        Spot {
            totals: [self.total(starter, place), self.total(1 - starter, place)],
            seat: self.seat(step, place),
            turns_left: self.turns_left(step, place),
        }
    }

    pub fn board(&self, step: Step, place: usize) -> Scoreboard {
        let mut totals = Vec::new();
        for seat in 0..self.totals.len() {
            totals.push(self.total(self.game.player_in(seat, self.starters[place]), place));
        }
        let seat = self.seat(step, place);
        Scoreboard::at(self.game.contest, totals, seat, self.turns_left(step, place))
    }

    /// Adds a turn's points in a game that ends with a whole round, and says whether it is over.
    #[inline(always)]
    pub fn add_in_round(&mut self, step: Step, place: usize, points: u16) -> bool {
        self.totals[step.player][place % BLOCK] += points;
        let seat = self.seat(step, place);
        let mut best = self.merit(step.player, place);
        if seat > 0 {
            best = best.max(self.best_before[place % BLOCK]);
        }
        self.best_before[place % BLOCK] = best;

        let is_last_round = match self.game.contest {
            Contest::Race { goal } | Contest::EqualTurns { goal, .. } => best >= goal as i32,
            Contest::Match { .. } => self.turns_left(step, place) == 0,
        };
        is_last_round && seat + 1 == self.totals.len()
    }

    /// Lists the seats with the best total, in such a game that is over.
    pub fn find_leaders(&self, place: usize, leaders: &mut Vec<usize>) {
        leaders.clear();
        for seat in 0..self.totals.len() {
            let player = self.game.player_in(seat, self.starters[place]);
            if self.merit(player, place) == self.best_before[place % BLOCK] {
                leaders.push(seat);
            }
        }
    }
}
