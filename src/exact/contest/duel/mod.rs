//! A race or a match of any two players, who may read both totals, plan or play best.
//!
//! Each way that the game can stand is a `spot`. The `table` has the chance of winning from each,
//! and `follow` goes through it forwards.

mod follow;
mod spot;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::odds::ContestOdds;
use crate::exact::round::SolvedRound;
use crate::exact::{ExactPlayer, Payoff, Solution, Solver};
use crate::game::{Contest, MOST_ROUNDS, Rules, Scoreboard};
use crate::message::words::grouped;
use crate::message::{Error, Result};
use crate::strategy::Play;
use crate::work::watch::Watch;
use follow::Follower;
pub(crate) use spot::Spot;
use spot::Spots;
use table::Table;

/// The longest race in which a turn is solved for every pair of totals.
pub(crate) const LONGEST_SOLVED_RACE: u32 = 300;

/// Rough rates, the same on every machine.
const SPOTS_A_MICROSECOND: usize = 14;
const MICROSECONDS_A_SOLUTION: usize = 100;

/// A solved game of two, which seat 0 starts.
#[derive(Clone)]
pub(crate) struct Duel {
    table: Arc<Table>,
    /// Whether the table has each player in the other's seat. In a plain race that changes nothing
    /// but who starts, so one table serves for both.
    is_swapped: bool,
}

/// A turn that can come up in a duel.
pub(crate) struct DuelTurn {
    /// In a match it stands for all with the same lead, and the lower total is 0.
    pub board: Scoreboard,
    /// How often it comes up in a game.
    pub reach: f64,
}

impl Duel {
    /// `players` are in seat order.
    pub fn new(solver: &Solver, contest: Contest, players: [ExactPlayer; 2]) -> Result<Self> {
        if let Some(goal) = contest.goal().filter(|&goal| goal > LONGEST_SOLVED_RACE)
            && players.iter().any(ExactPlayer::solves_turns)
        {
            let anybody_plays_best = players.iter().any(ExactPlayer::plays_best);
            let solved = if anybody_plays_best { "best play" } else { "solving `planner`" };
            return Err(Error::too_costly(
                format!("{solved} in a race to {goal} is past the limit of a race to 300"),
                "race to a lower total; `planner` can be simulated in longer races",
            ));
        }
        contest.check_watched()?;
        Ok(Self { table: Arc::new(Table::new(solver, contest, players)?), is_swapped: false })
    }

    /// One for each player who may start, with that player in seat 0.
    pub fn seatings(
        solver: &Solver,
        contest: Contest,
        rotate: bool,
        players: &[ExactPlayer],
    ) -> Result<Vec<Self>> {
        let [first, second] = players else {
            if players.iter().any(ExactPlayer::plays_best) {
                return Err(Self::no_best_play(contest, players.len()));
            }
            let anybody_plans = players.iter().any(ExactPlayer::plans);
            let reader = if anybody_plans { "`planner`" } else { "a strategy" };
            let problem = format!(
                "a {} in which {reader} reads the others' totals is solved for 2 players, not {}",
                contest.noun(),
                players.len()
            );
            return Err(Error::too_costly(problem, "use two players, or simulate it"));
        };
        let in_order = Self::new(solver, contest, [first.clone(), second.clone()])?;
        if contest.starters(rotate, 2) == 1 {
            return Ok(vec![in_order]);
        }
        let swapped = if matches!(contest, Contest::Race { .. }) {
            in_order.swapped()
        } else if first.plays_like(second) {
            in_order.clone()
        } else {
            Self::new(solver, contest, [second.clone(), first.clone()])?
        };
        Ok(vec![in_order, swapped])
    }

    /// The same plain race, with each player in the other's seat.
    pub fn swapped(&self) -> Self {
        Self { table: Arc::clone(&self.table), is_swapped: !self.is_swapped }
    }

    /// The same with another player in `seat`, for its chances and payoffs. The other seat's play
    /// and the worth of level totals stay as they are.
    pub fn with_substitute(
        &self,
        solver: &Solver,
        seat: usize,
        substitute: ExactPlayer,
    ) -> Result<Self> {
        let seat = if self.is_swapped { 1 - seat } else { seat };
        let table = self.table.with_substitute(solver, seat, substitute)?;
        Ok(Self { table: Arc::new(table), is_swapped: self.is_swapped })
    }

    /// The error for best play among so many players, who are not two.
    pub fn no_best_play(contest: Contest, players: usize) -> Error {
        Error::too_costly(
            format!("best play in a {} is solved for 2 players, not {players}", contest.noun()),
            "use two players, or `planner` in place of `optimal`",
        )
    }

    /// The shortest game whose duel [covers](Self::covers) a scoreboard of two. Only the points
    /// still needed matter in a race, so one near its end is a short one.
    pub fn shortest_game(rules: &Rules, board: &Scoreboard) -> Result<Contest> {
        let spot = spot_of(board);
        let lower_total = spot.totals[0].min(spot.totals[1]);
        if let Some(to_go) = board.contest().goal().map(|goal| goal - lower_total)
            && to_go > LONGEST_SOLVED_RACE
        {
            let problem = format!(
                "best play with {} points still to race for is past the limit of 300",
                grouped(to_go.into())
            );
            return Err(Error::too_costly(problem, "race to a lower total"));
        }
        let ties = match board.contest() {
            Contest::Race { goal } => return Ok(Contest::Race { goal: goal - lower_total }),
            Contest::EqualTurns { goal, ties } => {
                return Ok(Contest::EqualTurns { goal: goal - lower_total, ties });
            }
            Contest::Match { ties, .. } => ties,
        };
        for rounds in spot.turns_left + 1..=MOST_ROUNDS {
            let contest = Contest::Match { rounds, ties };
            if Spots::new(rules, contest).cover(spot) {
                return Ok(contest);
            }
        }
        let problem = "no match within the limit of 100 rounds comes to such a lead so early";
        Err(Error::input(problem, "check the totals, and the turns that are left"))
    }

    /// Whether it has the chances for a scoreboard of two, which may be of a game of another length.
    pub fn covers(&self, board: &Scoreboard) -> bool {
        let own = self.table.spots.contest;
        if !own.is_like(board.contest()) {
            return false;
        }
        match own.goal().zip(board.contest().goal()) {
            Some((own_goal, goal)) => board.totals().iter().all(|total| total + own_goal >= goal),
            None => self.table.spots.cover(spot_of(board)),
        }
    }

    /// Where a scoreboard that it covers is in the table.
    fn spot(&self, board: &Scoreboard) -> Spot {
        let mut spot = spot_of(board);
        if let Some((own_goal, goal)) = self.table.spots.contest.goal().zip(board.contest().goal())
        {
            spot.totals = spot.totals.map(|total| total + own_goal - goal);
        }
        self.as_seated(spot)
    }

    /// From this duel's seats to the table's, or back.
    #[inline]
    fn as_seated(&self, spot: Spot) -> Spot {
        if self.is_swapped { spot.swapped() } else { spot }
    }

    fn start(&self) -> Spot {
        let turns_left = self.table.spots.contest.turns_after_the_first();
        self.as_seated(Spot { totals: [0, 0], seat: 0, turns_left })
    }

    /// The share of the win after each score, for the seat that is about to roll.
    pub fn payoff(&self, board: &Scoreboard) -> Payoff {
        self.table.payoff(self.spot(board))
    }

    pub fn win_rate(&self, seat: usize) -> f64 {
        let chances = self.table.chances(self.start());
        if seat == 0 { chances.win } else { chances.lose }
    }

    /// The play of the seat that is about to roll, which must be one that plays best or plans.
    pub fn play(&self, board: &Scoreboard) -> Arc<Play> {
        Arc::clone(&self.table.solutions[self.table.solution_at(self.spot(board))].play)
    }

    /// Every such solution.
    pub fn solutions(&self) -> &[Arc<Solution>] {
        &self.table.solutions
    }

    /// The place among those of the play for a spot of this very game.
    #[inline]
    pub fn play_number(&self, spot: Spot) -> usize {
        self.table.solution_at(self.as_seated(spot))
    }

    /// The round that settles level totals, if one does.
    pub fn playoff(&self) -> Option<&SolvedRound> {
        self.table.playoff.as_ref()
    }

    /// The turns that a seat can have while the game is open, less those of playoffs.
    pub fn turns(&self, seat: usize) -> Vec<DuelTurn> {
        let mut by_place: BTreeMap<usize, DuelTurn> = BTreeMap::new();
        let mut follower = Follower::new(&self.table, self.start());
        while !follower.going.is_empty() {
            for &(in_the_table, reach) in &follower.going {
                let spot = self.as_seated(in_the_table);
                if spot.seat == seat {
                    let place = self.table.spots.place(in_the_table);
                    let unreached = || DuelTurn { board: self.board(spot), reach: 0.0 };
                    by_place.entry(place).or_insert_with(unreached).reach += reach;
                }
            }
            follower.take_turn();
        }
        by_place.into_values().collect()
    }

    fn board(&self, mut spot: Spot) -> Scoreboard {
        if self.table.spots.contest.goal().is_none() {
            spot.totals = Spot::totals_apart_by(spot.gap());
        }
        self.table.board(spot)
    }

    /// Adds its results, as those of the `weight` of all games that `starter` begins.
    pub(super) fn add_to(
        &self,
        odds: &mut ContestOdds,
        starter: usize,
        weight: f64,
        watch: &Watch,
    ) -> Result<()> {
        for seat in 0..2 {
            odds.add_wins(starter, seat, weight * self.win_rate(seat));
        }
        if self.table.spots.contest.goal().is_some() {
            let lengths = follow::lengths(&self.table, self.start(), watch)?;
            for (turns, chance) in lengths.into_iter().enumerate() {
                odds.add_length(turns, weight * chance);
            }
        } else {
            let totals = follow::totals(&self.table, self.start(), watch)?;
            for (seat, total) in totals.iter().enumerate() {
                odds.totals[(starter + seat) % 2].add_shifted(total, 0, weight);
            }
        }
        Ok(())
    }

    /// A rough count of microseconds, the same on every machine. A shared table counts once.
    pub(super) fn effort(&self) -> usize {
        if self.is_swapped {
            return 0;
        }
        let to_solve = MICROSECONDS_A_SOLUTION * self.table.solutions.len();
        self.table.spots.count() / SPOTS_A_MICROSECOND + to_solve
    }
}

fn spot_of(board: &Scoreboard) -> Spot {
    let totals = [board.totals()[0], board.totals()[1]];
    Spot { totals, seat: board.seat(), turns_left: board.turns_left() }
}
