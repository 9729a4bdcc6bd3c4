//! Matches, and races with equal turns, between strategies that look only at their own total.
//!
//! Until the [last round](super::last_round) no turn depends on another player's, so each player's
//! total is followed alone. Any round of a race may turn out to be its last.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::last_round::{Arrival, LastRound};
use super::odds::ContestOdds;
use super::playoff;
use super::spread::{NEGLIGIBLE, Spread};
use crate::exact::{ExactPlayer, PolicyOdds, Solver};
use crate::game::{Contest, Outlook, Ties};
use crate::message::{Error, Result};

/// A step is about one multiplication.
const MOST_STEPS: f64 = 1e9;
const STEPS_A_MICROSECOND: f64 = 400.0;

/// Any of the seats may meet in a playoff, and each such round is solved.
const MOST_IN_PLAYOFFS: usize = 6;

pub(super) fn match_odds(
    solver: &Solver,
    contest: Contest,
    rotate: bool,
    players: &[&Arc<PolicyOdds>],
) -> Result<ContestOdds> {
    let mut game = Apart::new(solver, contest, players, contest.starters(rotate, players.len()))?;
    for turns_left in (1..=contest.turns_after_the_first()).rev() {
        game.play_round(turns_left)?;
    }
    game.play_last_round()?;
    Ok(game.into_odds())
}

pub(super) fn race_odds(
    solver: &Solver,
    contest: Contest,
    goal: u32,
    players: &[&Arc<PolicyOdds>],
) -> Result<ContestOdds> {
    let mut game = Apart::new(solver, contest, players, players.len())?;
    let within_reach = goal as i32 - i32::from(solver.rules().most_points());
    let mut turns = 0;
    while game.totals.iter().map(Spread::sum).product::<f64>() > NEGLIGIBLE {
        turns += players.len();
        if game.totals.iter().any(|total| total.range().end > within_reach) {
            let ends = game.play_last_round()?;
            game.odds.add_length(turns, ends);
        }
        game.play_round(0)?;
    }
    Ok(game.into_odds())
}

struct Apart<'a> {
    solver: &'a Solver,
    contest: Contest,
    players: &'a [&'a Arc<PolicyOdds>],
    /// How many of the first players may start.
    starters: usize,
    /// Each player's merit between rounds. In a race, those that have reached the goal are left out.
    totals: Vec<Spread>,
    /// Each one's share, for each list of players that has been played off.
    playoffs: FxHashMap<Vec<usize>, Vec<f64>>,
    steps: f64,
    odds: ContestOdds,
}

impl<'a> Apart<'a> {
    fn new(
        solver: &'a Solver,
        contest: Contest,
        players: &'a [&'a Arc<PolicyOdds>],
        starters: usize,
    ) -> Result<Self> {
        if contest.ties() == Ties::Playoff && players.len() > MOST_IN_PLAYOFFS {
            let problem =
                format!("a {} with playoffs is solved for up to 6 players", contest.noun());
            return Err(Error::too_costly(problem, "use fewer players, or split ties"));
        }
        Ok(Self {
            solver,
            contest,
            players,
            starters,
            totals: vec![Spread::certain(0); players.len()],
            playoffs: FxHashMap::default(),
            steps: 0.0,
            odds: ContestOdds::empty(players.len()),
        })
    }

    fn into_odds(self) -> ContestOdds {
        ContestOdds { effort: (self.steps / STEPS_A_MICROSECOND) as usize, ..self.odds }
    }

    /// Counts steps before they are taken.
    fn afford(&mut self, steps: f64) -> Result<()> {
        self.steps += steps;
        if self.steps > MOST_STEPS {
            let noun = self.contest.noun();
            let problem = format!("this {noun} has too many players and turns to work out exactly");
            return Err(Error::too_costly(problem, "use fewer players or a shorter game"));
        }
        self.odds.check_in(&self.solver.watch)
    }

    /// A round that does not end the game.
    fn play_round(&mut self, turns_left: u32) -> Result<()> {
        let rules = self.solver.rules();
        let totals_held: usize = self.totals.iter().map(|total| total.range().len()).sum();
        self.afford((totals_held * rules.ranks().len()) as f64)?;

        let goal = self.contest.goal().map_or(i32::MAX, |goal| goal as i32);
        for (player, total) in self.players.iter().zip(&mut self.totals) {
            let mut next = Spread::default();
            for (own, reached) in total.iter() {
                let outlook = Outlook { own, turns_left, ..Outlook::START };
                for (rank, chance) in player.odds(self.contest.situation(rules, outlook)).iter() {
                    if own + rules.merit(rank) < goal {
                        next.add(own + rules.merit(rank), reached * chance);
                    }
                }
            }
            next.trim();
            *total = next;
        }
        Ok(())
    }

    /// Adds up the games that end with the next round, and gives their chance.
    fn play_last_round(&mut self) -> Result<f64> {
        let rules = self.solver.rules();
        self.afford(self.starters as f64 * LastRound::steps(rules, self.contest, &self.seated(0)))?;

        let weight = 1.0 / self.starters as f64;
        let mut ends = 0.0;
        for starter in 0..self.starters {
            let round = LastRound::play(rules, self.contest, &self.seated(starter));
            for (leaders, best) in &round.leaders {
                let chance = weight * best.sum();
                ends += chance;
                let shares = self.shares(starter, &leaders.seats, chance)?;
                for (&seat, share) in leaders.seats.iter().zip(shares) {
                    self.odds.add_wins(starter, seat, chance * share);
                }
            }
            if self.contest.goal().is_none() {
                self.add_totals(starter, &round.totals, weight);
            }
        }
        Ok(ends)
    }

    fn player_in(&self, seat: usize, starter: usize) -> usize {
        (starter + seat) % self.players.len()
    }

    fn seated(&self, starter: usize) -> Vec<Arrival<'_>> {
        let mut seated = Vec::new();
        for seat in 0..self.players.len() {
            let player = self.player_in(seat, starter);
            seated.push(Arrival { player: self.players[player], total: &self.totals[player] });
        }
        seated
    }

    /// Of the win, for each of the seats that play off with this `chance`.
    fn shares(&mut self, starter: usize, level: &[usize], chance: f64) -> Result<Vec<f64>> {
        if level.len() == 1 || chance <= NEGLIGIBLE {
            return Ok(vec![1.0 / level.len() as f64; level.len()]);
        }
        let players: Vec<usize> = level.iter().map(|&seat| self.player_in(seat, starter)).collect();
        if let Some(known) = self.playoffs.get(&players) {
            return Ok(known.clone());
        }
        let mut seated = Vec::new();
        for &player in &players {
            seated.push(ExactPlayer::Fixed(Arc::clone(self.players[player])));
        }
        let round = playoff::solve(self.solver, &seated)?;
        self.afford(round.effort() as f64 * STEPS_A_MICROSECOND)?;
        let shares = playoff::shares(&round);
        self.playoffs.insert(players, shares.clone());
        Ok(shares)
    }

    fn add_totals(&mut self, starter: usize, merits: &[Spread], weight: f64) {
        for (seat, merits) in merits.iter().enumerate() {
            let player = self.player_in(seat, starter);
            for (merit, chance) in merits.iter() {
                self.odds.totals[player].add(merit.abs(), weight * chance);
            }
        }
    }
}
