//! The scoreboards of a block of games, a row of totals for each player.
//!
//! A game is known by its *place* in the block. Vectors work on all the places at once, so what they
//! give for a game that is not going means nothing.

use std::hint::select_unpredictable as select;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16, i32x16};

use super::known::{Keys, Outlooks};
use super::table::ContestSimulation;
use crate::exact::contest::Spot;
use crate::game::{Contest, Outlook, Scoreboard, Sight, Situation, Ties};
use crate::sim::Kernel;
use crate::sim::dealing::BLOCK;

const LANES: usize = 16;

/// One player's turn in every game that is going.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub player: usize,
    /// How many times the block has gone round. A game that the player does not begin, and that no
    /// earlier player does, has had one round fewer.
    pub laps: usize,
}

/// Each array has an item for each place. Totals are merits, so that greater is better.
pub(super) struct Boards<'a> {
    game: &'a ContestSimulation,
    kernel: Kernel,
    /// How many places have a game.
    pub games: usize,
    pub starters: [u16; BLOCK],
    /// For each player.
    pub merits: Vec<[i16; BLOCK]>,
    /// Among the seats that have played in this round: the best total, how many have it, and the one
    /// of those that the tie rule picks. A plain race keeps none of them.
    best: [i16; BLOCK],
    pub level: [u16; BLOCK],
    pub picked: [u16; BLOCK],
    /// The best total of the others, for the player who has [looked](Self::look) last.
    best_other: [i16; BLOCK],
    pub keys: [u32; BLOCK],
    pub is_over: [bool; BLOCK],
}

/// A [`Step`] in the narrow numbers that suit vectors.
#[derive(Clone, Copy)]
struct Seating {
    player: u16,
    seats: u16,
    /// In a match that this player or an earlier one began. In a race it is below 0.
    turns_left: i16,
}

impl Seating {
    fn new(game: &ContestSimulation, step: Step) -> Self {
        let turns_left = game.contest.turns_after_the_first() as isize - step.laps as isize;
        Self {
            player: step.player as u16,
            seats: game.players.len() as u16,
            turns_left: turns_left.max(-1) as i16,
        }
    }

    #[inline(always)]
    fn seat(self, starter: u16) -> u16 {
        self.player + select(self.player < starter, self.seats, 0) - starter
    }

    #[inline(always)]
    fn after(self, starter: u16) -> u16 {
        self.seats - 1 - self.seat(starter)
    }

    #[inline(always)]
    fn turns_left(self, starter: u16) -> u16 {
        (self.turns_left + i16::from(self.player < starter)).max(0) as u16
    }
}

impl<'a> Boards<'a> {
    pub fn new(game: &'a ContestSimulation, kernel: Kernel) -> Self {
        Self {
            game,
            kernel,
            games: 0,
            starters: [0; _],
            merits: vec![[0; BLOCK]; game.players.len()],
            best: [0; _],
            level: [0; _],
            picked: [0; _],
            best_other: [0; _],
            keys: [0; _],
            is_over: [false; _],
        }
    }

    pub fn start(&mut self, starters: &[usize]) {
        self.games = starters.len();
        for (own, &starter) in self.starters.iter_mut().zip(starters) {
            *own = starter as u16;
        }
        self.merits.fill([0; BLOCK]);
        self.best.fill(0);
    }

    #[inline(always)]
    pub fn starter(&self, place: usize) -> usize {
        self.starters[place % BLOCK].into()
    }

    #[inline(always)]
    pub fn total(&self, player: usize, place: usize) -> u32 {
        self.merits[player][place % BLOCK].unsigned_abs().into()
    }

    /// Works out how each game stands for the player, as far as its `sight` goes, and its key.
    pub fn look(&mut self, step: Step, sight: Sight, keys: Keys) {
        dispatch!(self.kernel.level, simd => {
            self.find_best_others(step, sight);
            self.find_keys(simd, step, keys);
        });
    }

    #[inline(always)]
    fn find_best_others(&mut self, step: Step, sight: Sight) {
        if !sight.sees_others() {
            // It matters only once somebody has reached the goal, which has happened in this round.
            self.best_other = self.best;
            return;
        }
        self.best_other.fill(i16::MIN);
        for (player, merits) in self.merits.iter().enumerate() {
            if player != step.player {
                for (best, &merit) in self.best_other.iter_mut().zip(merits) {
                    *best = merit.max(*best);
                }
            }
        }
    }

    #[inline(always)]
    fn find_keys<S: Simd>(&mut self, simd: S, step: Step, keys: Keys) {
        let seating = Seating::new(self.game, step);
        let mut afters = [0; BLOCK];
        let mut turns_left = [0; BLOCK];
        for (place, &starter) in self.starters.iter().enumerate() {
            afters[place] = seating.after(starter).cast_signed();
            turns_left[place] = seating.turns_left(starter).cast_signed();
        }
        let own = &self.merits[step.player];
        for first in (0..BLOCK).step_by(LANES) {
            let outlooks = Outlooks {
                own: widened(simd, own, first),
                best_other: widened(simd, &self.best_other, first),
                best_before: widened(simd, &self.best, first),
                after: widened(simd, &afters, first),
                turns_left: widened(simd, &turns_left, first),
            };
            keys.of(&outlooks).store_slice(&mut self.keys[first..][..LANES]);
        }
    }

    /// What a turn faces, as far as the player has [looked](Self::look).
    pub fn situation(&self, step: Step, place: usize) -> Situation {
        let seating = Seating::new(self.game, step);
        let starter = self.starters[place];
        let outlook = Outlook {
            own: self.merits[step.player][place].into(),
            best_other: self.best_other[place].into(),
            best_before: (seating.seat(starter) > 0).then_some(self.best[place].into()),
            after: seating.after(starter).into(),
            turns_left: seating.turns_left(starter).into(),
        };
        self.game.contest.situation(&self.game.rules, outlook)
    }

    /// In a game of two.
    pub fn spot(&self, step: Step, place: usize) -> Spot {
        let seating = Seating::new(self.game, step);
        let starter = self.starter(place);
        Spot {
            totals: [self.total(starter, place), self.total(1 - starter, place)],
            seat: seating.seat(starter as u16).into(),
            turns_left: seating.turns_left(starter as u16).into(),
        }
    }

    pub fn board(&self, step: Step, place: usize) -> Scoreboard {
        let seating = Seating::new(self.game, step);
        let starter = self.starters[place];
        let mut totals = Vec::with_capacity(self.merits.len());
        for seat in 0..self.merits.len() {
            totals.push(self.total(self.game.player_in(seat, starter.into()), place));
        }
        let turns_left = seating.turns_left(starter).into();
        Scoreboard::at(self.game.contest, totals, seating.seat(starter).into(), turns_left)
    }

    /// Finds which games are over, once the step's scores have been added.
    pub fn end_step(&mut self, step: Step) {
        let seating = Seating::new(self.game, step);
        let merits = self.merits[step.player];
        self.kernel.run(
            #[inline(always)]
            || match self.game.contest {
                Contest::Race { goal } => {
                    for (is_over, &merit) in self.is_over.iter_mut().zip(&merits) {
                        *is_over = merit >= goal as i16;
                    }
                }
                Contest::EqualTurns { goal, .. } => {
                    self.follow_the_lead(seating, &merits);
                    for place in 0..BLOCK {
                        let ends_round = seating.after(self.starters[place]) == 0;
                        self.is_over[place] = ends_round & (self.best[place] >= goal as i16);
                    }
                }
                Contest::Match { .. } => {
                    self.follow_the_lead(seating, &merits);
                    for (is_over, &starter) in self.is_over.iter_mut().zip(&self.starters) {
                        *is_over = seating.after(starter) + seating.turns_left(starter) == 0;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn follow_the_lead(&mut self, seating: Seating, merits: &[i16; BLOCK]) {
        let last_is_picked = self.game.contest.ties() == Ties::Later;
        for (place, &merit) in merits.iter().enumerate() {
            let seat = seating.seat(self.starters[place]);
            let best = select(seat == 0, i16::MIN, self.best[place]);
            let is_picked = (merit > best) | ((merit == best) & last_is_picked);
            let level = self.level[place].wrapping_add(u16::from(merit == best));
            self.level[place] = select(merit > best, 1, level);
            self.picked[place] = select(is_picked, seat, self.picked[place]);
            self.best[place] = best.max(merit);
        }
    }

    /// Lists the seats with the best total.
    pub fn find_leaders(&self, place: usize, leaders: &mut Vec<usize>) {
        let best = self.merits.iter().map(|merits| merits[place]).max();
        leaders.clear();
        for seat in 0..self.merits.len() {
            let player = self.game.player_in(seat, self.starter(place));
            if Some(self.merits[player][place]) == best {
                leaders.push(seat);
            }
        }
    }
}

/// The numbers of some places, from the `first`.
#[inline(always)]
fn widened<S: Simd>(simd: S, numbers: &[i16; BLOCK], first: usize) -> i32x16<S> {
    let (front, back) = simd.widen_i16x16(i16x16::from_slice(simd, &numbers[first..][..LANES]));
    front.combine(back)
}
