//! The chance of winning from every spot of a duel, solved from the end backwards.
//!
//! In a race, a turn that scores nothing comes back to the same pair of totals. Say that both players
//! need one point, and bust a tenth of the time. The one about to roll wins at once 0.9 of the time,
//! and loses after a bust 0.1 x 0.9 of it. Two busts change nothing, so the chance of winning is
//! 0.9 / (0.9 + 0.09). Best play depends on that chance in turn, so it is improved until it stays.

use std::cmp::Ordering;
use std::sync::Arc;

use super::spot::{Next, Spot, Spots};
use crate::exact::contest::planner::Planner;
use crate::exact::contest::playoff;
use crate::exact::round::SolvedRound;
use crate::exact::{ExactPlayer, Payoff, Solution, Solver};
use crate::game::{Contest, Rank, Rules, Scoreboard, Ties};
use crate::message::Result;
use crate::work::parallel;
use crate::work::watch::Stage;

const MOST_PASSES: usize = 20;

/// The number of the solution for the best mean score, which is played where nothing is at stake.
const BEST_MEAN: u32 = 0;

/// Shares of the win. Both are kept, since 1 less a near certainty is noise.
#[derive(Clone, Copy, Default)]
pub(super) struct Chances {
    pub win: f64,
    pub lose: f64,
}

impl Chances {
    const WON: Self = Self { win: 1.0, lose: 0.0 };

    fn of_the_other(self) -> Self {
        Self { win: self.lose, lose: self.win }
    }

    fn add(&mut self, chance: f64, then: Self) {
        self.win += chance * then.win;
        self.lose += chance * then.lose;
    }

    /// Given that the game is ever won or lost.
    fn in_the_end(self) -> Self {
        let ends = self.win + self.lose;
        Self { win: self.win / ends, lose: self.lose / ends }
    }
}

/// One spot, solved for the seat that is about to roll.
struct Solved {
    spot: Spot,
    chances: Chances,
    /// Set if that seat plays best or plans, and its score matters.
    solution: Option<Arc<Solution>>,
}

/// One turn of a race, short of what follows if it scores nothing.
#[derive(Default)]
struct RaceTurn {
    scores_nothing: f64,
    by_scoring: Chances,
}

pub(super) struct Table {
    pub rules: Rules,
    pub spots: Spots,
    /// In seat order.
    pub players: [ExactPlayer; 2],
    pub playoff: Option<SolvedRound>,
    pub solutions: Vec<Arc<Solution>>,
    planner: Option<Arc<Planner>>,
    held: Option<Held>,
    /// Seat 0's, when the totals end level.
    level: Chances,
    // These have an item for each spot.
    chances: Vec<Chances>,
    solution_at: Vec<u32>,
}

/// A seat that plays as it does in another table, and does not adapt to this one.
struct Held {
    seat: usize,
    table: Arc<Table>,
}

impl Table {
    pub fn new(solver: &Solver, contest: Contest, players: [ExactPlayer; 2]) -> Result<Self> {
        let has_playoff = contest.ties() == Ties::Playoff;
        let playoff = has_playoff.then(|| playoff::solve(solver, &players)).transpose()?;
        let shares = match &playoff {
            Some(round) => playoff::shares(round),
            None => vec![contest.share(0, 2), contest.share(1, 2)],
        };
        let level = Chances { win: shares[0], lose: shares[1] };
        let mut table = Self { playoff, ..Self::unsolved(solver, contest, players, level)? };
        table.fill(solver)?;
        Ok(table)
    }

    /// The same with another player in `seat`. The other seat's play and the worth of level totals
    /// stay as they are, so it has no playoff of its own.
    pub fn with_substitute(
        self: &Arc<Self>,
        solver: &Solver,
        seat: usize,
        substitute: ExactPlayer,
    ) -> Result<Self> {
        let mut players = self.players.clone();
        players[seat] = substitute;
        let mut table = Self::unsolved(solver, self.spots.contest, players, self.level)?;
        table.held = Some(Held { seat: 1 - seat, table: Arc::clone(self) });
        table.fill(solver)?;
        Ok(table)
    }

    fn unsolved(
        solver: &Solver,
        contest: Contest,
        players: [ExactPlayer; 2],
        level: Chances,
    ) -> Result<Self> {
        let rules = solver.rules();
        let anybody_plans = players.iter().any(ExactPlayer::plans);
        let spots = Spots::new(rules, contest);
        Ok(Self {
            rules: rules.clone(),
            players,
            playoff: None,
            solutions: vec![Arc::new(solver.solve(&Payoff::merit(rules)))],
            planner: anybody_plans.then(|| Planner::shared(rules, contest)).transpose()?,
            held: None,
            level,
            chances: vec![Chances::default(); spots.count()],
            solution_at: vec![BEST_MEAN; spots.count()],
            spots,
        })
    }

    /// Whether a seat's play is the best for this very table.
    fn adapts(&self, seat: usize) -> bool {
        self.players[seat].plays_best() && self.held.as_ref().is_none_or(|held| held.seat != seat)
    }

    fn fill(&mut self, solver: &Solver) -> Result<()> {
        let mut done = 0;
        for stage in self.spots.stages_without_return() {
            solver.watch.check(Stage::Solving, done, self.spots.count())?;
            done += stage.len();
            for solved in self.each(&stage, |spot| self.solve(solver, spot)) {
                self.store(solved);
            }
        }

        let Some(goal) = self.spots.contest.goal() else { return Ok(()) };
        // Pairs with one sum cannot lead to each other, so they are solved side by side.
        for sum in (0..=2 * (goal - 1)).rev() {
            solver.watch.check(Stage::Solving, done, self.spots.count())?;
            let firsts = sum.saturating_sub(goal - 1)..=sum.min(goal - 1);
            let mut pairs: Vec<[u32; 2]> = firsts.map(|first| [first, sum - first]).collect();
            done += 2 * pairs.len();
            if self.is_symmetric() {
                pairs.retain(|[first, second]| first <= second);
            }
            for both in self.each(&pairs, |totals| self.solve_pair(solver, totals)) {
                for solved in both {
                    self.store(solved);
                }
            }
        }
        Ok(())
    }

    /// Threads pay only where turns are solved.
    fn each<T: Copy + Send, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        if self.players.iter().any(ExactPlayer::solves_turns) {
            parallel::map(items.iter().copied(), work)
        } else {
            items.iter().copied().map(work).collect()
        }
    }

    /// Whether each spot has the chances and the play of the one with the seats swapped.
    fn is_symmetric(&self) -> bool {
        matches!(self.spots.contest, Contest::Race { .. })
            && self.held.is_none()
            && self.players[0].plays_like(&self.players[1])
    }

    fn store(&mut self, Solved { spot, chances, solution }: Solved) {
        let mut number = BEST_MEAN;
        if let Some(solution) = solution {
            number = self.solutions.len() as u32;
            self.solutions.push(solution);
        }
        let twin = if self.is_symmetric() { spot.swapped() } else { spot };
        for place in [self.spots.place(spot), self.spots.place(twin)] {
            self.chances[place] = chances;
            self.solution_at[place] = number;
        }
    }

    fn solve(&self, solver: &Solver, spot: Spot) -> Solved {
        let mut solution = self.planned(solver, spot);
        if self.adapts(spot.seat) {
            solution = solve_if_at_stake(solver, &self.payoff(spot), None);
        }
        let mut chances = Chances::default();
        self.each_score(spot, self.or_best_mean(solution.as_ref()), |rank, chance| {
            chances.add(chance, self.after(spot, rank));
        });
        Solved { spot, chances: chances.in_the_end(), solution }
    }

    /// The play of a seat that is held or that plans, which does not depend on this table.
    fn planned(&self, solver: &Solver, spot: Spot) -> Option<Arc<Solution>> {
        if let Some(Held { seat, table }) = &self.held
            && *seat == spot.seat
        {
            let number = table.solution_at(spot);
            return (number != BEST_MEAN as usize).then(|| Arc::clone(&table.solutions[number]));
        }
        let planner = self.planner.as_ref().filter(|_| self.players[spot.seat].plans())?;
        solve_if_at_stake(solver, &planner.payoff(&self.board(spot)), None)
    }

    /// A pair of totals in a race, with each seat about to roll.
    fn solve_pair(&self, solver: &Solver, totals: [u32; 2]) -> [Solved; 2] {
        let mut pair = [0, 1].map(|seat| {
            let spot = Spot { totals, seat, turns_left: 0 };
            let solution = self.planned(solver, spot).or_else(|| self.guess(spot));
            Solved { spot, chances: Chances::default(), solution }
        });
        self.value_pair(&mut pair);
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for seat in (0..2).filter(|&seat| self.adapts(seat)) {
                let payoff = Payoff::new(&self.rules, |rank| match self.rules.number(rank) {
                    0 => pair[1 - seat].chances.lose,
                    _ => self.after(pair[seat].spot, rank).win,
                });
                let before = self.or_best_mean(pair[seat].solution.as_ref());
                let best = solve_if_at_stake(solver, &payoff, Some(before));
                has_changed |= self.or_best_mean(best.as_ref()).odds != before.odds;
                pair[seat].solution = best;
            }
            if !has_changed {
                break;
            }
            self.value_pair(&mut pair);
        }
        pair
    }

    /// Best play with the rival one point nearer the goal is often the very same, and then needs only
    /// one pass.
    fn guess(&self, mut spot: Spot) -> Option<Arc<Solution>> {
        if !self.adapts(spot.seat) {
            return None;
        }
        let goal = self.spots.contest.goal()?;
        let mut rival_first = [1 - spot.seat, spot.seat].into_iter();
        let nearer = rival_first.find(|&seat| spot.totals[seat] + 1 < goal)?;
        spot.totals[nearer] += 1;
        Some(Arc::clone(&self.solutions[self.solution_at(spot)]))
    }

    /// Sums the series in which both players keep scoring nothing.
    fn value_pair(&self, pair: &mut [Solved; 2]) {
        let turns = pair.each_ref().map(|solved| self.race_turn(solved));
        for (seat, solved) in pair.iter_mut().enumerate() {
            let mut in_two_turns = turns[seat].by_scoring;
            let reply = turns[1 - seat].by_scoring;
            in_two_turns.add(turns[seat].scores_nothing, reply.of_the_other());
            solved.chances = in_two_turns.in_the_end();
        }
    }

    /// A search spends most of its time here, so a total short of the goal is looked up directly.
    fn race_turn(&self, Solved { spot, solution, .. }: &Solved) -> RaceTurn {
        let onward = self.spots.onward(*spot);
        let mut turn = RaceTurn::default();
        self.each_score(*spot, self.or_best_mean(solution.as_ref()), |rank, chance| {
            let points = self.rules.number(rank);
            if points == 0 {
                turn.scores_nothing += chance;
            } else if let Some(place) = onward.place(points) {
                turn.by_scoring.add(chance, self.chances[place].of_the_other());
            } else {
                turn.by_scoring.add(chance, self.after(*spot, rank));
            }
        });
        turn
    }

    fn or_best_mean<'a>(&'a self, solution: Option<&'a Arc<Solution>>) -> &'a Solution {
        solution.unwrap_or(&self.solutions[BEST_MEAN as usize])
    }

    /// Gives `visit` each score of a turn and its chance, in parts if a crowd has `planner` in it.
    /// `solved` is the play of whoever plays best or plans.
    #[inline]
    pub fn each_score(&self, spot: Spot, solved: &Solution, mut visit: impl FnMut(Rank, f64)) {
        let situation = self.spots.contest.situation(&self.rules, spot.outlook(&self.rules));
        self.players[spot.seat].each_in_contest(situation, &solved.odds, |share, odds| {
            for (rank, chance) in odds.iter() {
                visit(rank, share * chance);
            }
        });
    }

    /// For the seat that has just scored so.
    #[inline]
    fn after(&self, spot: Spot, rank: Rank) -> Chances {
        let first_seats = match self.spots.next(&self.rules, spot, self.rules.number(rank)) {
            Next::Turn(next) => return self.chances[self.spots.place(next)].of_the_other(),
            Next::Settled(Ordering::Greater) => Chances::WON,
            Next::Settled(Ordering::Equal) => self.level,
            Next::Settled(Ordering::Less) => Chances::WON.of_the_other(),
        };
        if spot.seat == 0 { first_seats } else { first_seats.of_the_other() }
    }

    pub fn payoff(&self, spot: Spot) -> Payoff {
        Payoff::new(&self.rules, |rank| self.after(spot, rank).win)
    }

    /// For the seat that is about to roll.
    pub fn chances(&self, spot: Spot) -> Chances {
        if self.spots.is_settled(spot) {
            return self.after(spot, Rank::BUST);
        }
        self.chances[self.spots.place(spot)]
    }

    /// An index into [`Self::solutions`], for a seat that plays best or plans.
    #[inline]
    pub fn solution_at(&self, spot: Spot) -> usize {
        if self.spots.is_settled(spot) {
            return BEST_MEAN as usize;
        }
        self.solution_at[self.spots.place(spot)] as usize
    }

    pub fn board(&self, spot: Spot) -> Scoreboard {
        Scoreboard::at(self.spots.contest, spot.totals.to_vec(), spot.seat, spot.turns_left)
    }
}

/// Nothing, if every score is worth the same.
fn solve_if_at_stake(
    solver: &Solver,
    payoff: &Payoff,
    guess: Option<&Solution>,
) -> Option<Arc<Solution>> {
    let is_at_stake = payoff.figures().windows(2).any(|pair| pair[0] != pair[1]);
    is_at_stake.then(|| Arc::new(solver.solve_with_guess(payoff, guess)))
}
