//! Solving the game that a turn is in, once.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::company::{Company, Seating};
use super::values::Values;
use crate::exact::contest::{Duel, Planner};
use crate::exact::round::{Probe, SolvedRound};
use crate::exact::{ExactPlayer, Goal, Payoff, Prize, Reward, Solver};
use crate::game::{
    Contest, Game, HeatTerms, Rank, Rules, Scoreboard, Settlement, Situation, Standing, Ties,
    check_seats,
};
use crate::message::{Error, Result, Setting};

/// Past this many remembered venues, at up to 200 kB each, it starts afresh.
const MOST_REMEMBERED: usize = 1000;

/// Best play against some company. It can be shared between threads.
pub(crate) struct BestPlay {
    pub solver: Solver,
    /// With none, it plays to win if there is anybody to beat, and else for the mean score.
    pub goal: Option<Goal>,
    company: Box<dyn Company>,
    solved: RwLock<FxHashMap<Venue, Arc<Vec<SolvedTurn>>>>,
    /// For each seat that the player can have in a race or match of two, the last that was solved.
    /// It holds every shorter game too.
    duels: RwLock<[Option<Duel>; 2]>,
}

/// Where a turn is played: what has to be solved before it can be valued.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Venue {
    /// The company makes no difference to this goal.
    Anywhere(Goal),
    Round(RoundSeat),
    Contest(Scoreboard),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RoundSeat {
    before: usize,
    after: usize,
    /// How many of the seats before hold the target.
    tied: usize,
    heat: Option<HeatTerms>,
}

/// One of the turns that can be had in a venue. It is valued when it is first needed.
struct SolvedTurn {
    cap: u8,
    /// None unless the payoff depends on it.
    target: Option<Rank>,
    payoff: Payoff,
    values: OnceLock<Arc<Values>>,
}

impl SolvedTurn {
    fn new(cap: u8, target: Option<Rank>, payoff: Payoff) -> Self {
        Self { cap, target, payoff, values: OnceLock::new() }
    }
}

impl BestPlay {
    pub fn new(solver: Solver, goal: Option<Goal>, company: Box<dyn Company>) -> Self {
        Self { solver, goal, company, solved: RwLock::default(), duels: RwLock::default() }
    }

    pub fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    pub fn goal_in(&self, situation: Situation) -> Goal {
        self.goal.unwrap_or(if situation.is_solo() { Goal::Score } else { Goal::Win })
    }

    /// How many seats are taken to have rolled.
    pub fn seats_before(&self, situation: Situation, standing: Standing) -> usize {
        if let Some(seat) = standing.seat {
            return seat;
        }
        if situation.target.is_none() {
            return 0;
        }
        let named_before = self.company.named().saturating_sub(situation.after);
        standing.tied.max(named_before).max(1)
    }

    pub fn values(&self, situation: Situation, standing: Standing) -> Result<Arc<Values>> {
        let goal = self.goal_in(situation);
        if matches!(goal, Goal::Score | Goal::Qualify) {
            return self.values_in(Venue::Anywhere(goal), situation.cap, None);
        }
        let before = self.seats_before(situation, standing);
        check_target(situation, before, standing.tied)?;
        let tied = if situation.target.is_some() { standing.tied } else { 0 };
        let seat = RoundSeat { before, after: situation.after, tied, heat: standing.heat };
        self.values_in(Venue::Round(seat), situation.cap, situation.target)
    }

    pub fn values_on(&self, board: &Scoreboard) -> Result<Arc<Values>> {
        if let Some(goal @ (Goal::Score | Goal::Qualify)) = self.goal {
            return self.values_in(Venue::Anywhere(goal), 0, None);
        }
        self.values_in(Venue::Contest(board.clone()), 0, None)
    }

    fn values_in(&self, venue: Venue, cap: u8, target: Option<Rank>) -> Result<Arc<Values>> {
        let turns = self.turns(venue)?;
        let turn =
            turns.iter().find(|turn| turn.cap == cap && turn.target == target).unwrap_or(&turns[0]);
        let values =
            turn.values.get_or_init(|| Arc::new(Values::new(self.solver.under(cap), &turn.payoff)));
        Ok(Arc::clone(values))
    }

    /// No lock is held while solving, so two threads may both solve a game, to the same end.
    fn turns(&self, venue: Venue) -> Result<Arc<Vec<SolvedTurn>>> {
        if let Some(known) = self.solved.read().unwrap_or_else(PoisonError::into_inner).get(&venue)
        {
            return Ok(Arc::clone(known));
        }
        let turns = Arc::new(self.solve(&venue)?);
        let mut solved = self.solved.write().unwrap_or_else(PoisonError::into_inner);
        if solved.len() == MOST_REMEMBERED {
            solved.clear();
        }
        Ok(Arc::clone(solved.entry(venue).or_insert(turns)))
    }

    fn solve(&self, venue: &Venue) -> Result<Vec<SolvedTurn>> {
        match venue {
            Venue::Anywhere(goal) => {
                let Reward::Own(payoff) = goal.reward(self.rules()) else {
                    unreachable!("a shared prize is played for in a round");
                };
                let caps = 0..=*self.rules().caps().end();
                Ok(caps.map(|cap| SolvedTurn::new(cap, None, payoff.clone())).collect())
            }
            Venue::Round(seat) => self.solve_round(*seat),
            Venue::Contest(board) => Ok(vec![SolvedTurn::new(0, None, self.payoff_on(board)?)]),
        }
    }

    fn solve_round(&self, seat: RoundSeat) -> Result<Vec<SolvedTurn>> {
        let RoundSeat { before, after, tied, heat } = seat;
        let rules = self.rules();
        let terms = heat.unwrap_or(HeatTerms {
            ties: rules.ties_or(Ties::Split),
            is_playoff: false,
            is_for_a_pot: false,
        });
        let game = Game::Round { ties: terms.ties, rotate: false };
        let goal = self.goal.unwrap_or(Goal::Win);
        let seats = before.saturating_add(after).saturating_add(1);
        check_seats(seats.max(2))?;
        goal.check(game, seats)?;
        let stakes = if terms.is_for_a_pot { rules.for_a_pot() } else { rules.clone() };
        let mut settlement = Settlement::new(&stakes, terms.ties)?;
        if terms.is_playoff {
            settlement = settlement.without_side_payments();
        }

        let prize = if goal == Goal::Net { Prize::Money } else { Prize::Pot };
        let Seating { opponents: mut players, order } =
            self.company.seat(&self.solver, game, before, after)?;
        players.push(ExactPlayer::Best(prize));
        let ranks: Vec<Rank> = rules.ranks().collect();
        let probes = Probe::each(rules, before, &ranks, tied);
        let round = SolvedRound::new(&self.solver, settlement, &players, &[order], &probes)?;

        let turns: Vec<_> = match before {
            0 => round.turns(0, 0).collect(),
            _ => round.probed_turns(before).collect(),
        };
        let mut solved = Vec::new();
        for turn in turns {
            let Situation { cap, target, .. } = turn.situation;
            solved.push(SolvedTurn::new(cap, target, round.payoff(turn, prize)));
        }
        Ok(solved)
    }

    /// Best play's for two seats, and the planner's for more.
    fn payoff_on(&self, board: &Scoreboard) -> Result<Payoff> {
        let contest = board.contest();
        let seats = board.totals().len();
        self.goal.unwrap_or(Goal::Win).check(Game::Contest { contest, rotate: false }, seats)?;
        if seats > 2 {
            return Ok(Planner::shared(self.rules(), contest)?.payoff(board));
        }
        if self.company.named() > 1 {
            return Err(Duel::no_best_play(contest, self.company.named() + 1));
        }
        Ok(self.duel(board)?.payoff(board))
    }

    fn duel(&self, board: &Scoreboard) -> Result<Duel> {
        let seat = board.seat();
        let known = self.duels.read().unwrap_or_else(PoisonError::into_inner)[seat].clone();
        if let Some(duel) = known.filter(|duel| duel.covers(board)) {
            return Ok(duel);
        }

        let contest = Duel::shortest_game(self.rules(), board)?;
        let game = Game::Contest { contest, rotate: false };
        let solver = Solver::watched(&self.rules().for_a_contest(), &self.solver.watch);
        let Seating { opponents, .. } = self.company.seat(&solver, game, seat, 1 - seat)?;
        let mut players = [ExactPlayer::Best(Prize::Pot), opponents[0].clone()];
        players.rotate_right(seat);
        let duel = Duel::new(&solver, contest, players)?;

        let mut duels = self.duels.write().unwrap_or_else(PoisonError::into_inner);
        duels[seat] = Some(duel.clone());
        if opponents[0].plays_best() {
            duels[1 - seat] = Some(duel.clone());
        } else if matches!(contest, Contest::Race { .. }) {
            duels[1 - seat] = Some(duel.swapped());
        }
        Ok(duel)
    }
}

/// Refuses a target, or the lack of one, that does not fit the seats that have rolled.
fn check_target(situation: Situation, before: usize, tied: usize) -> Result<()> {
    if situation.target.is_some() {
        if (1..=before).contains(&tied) {
            return Ok(());
        }
        let problem =
            format!("the target cannot be held by {tied} of the {before} seats that have rolled");
        return Err(Error::input(problem, "count only earlier seats as tied").about(Setting::Tied));
    }
    if situation.cap > 0 {
        let problem = "a cap means that the first seat has rolled, but no score was given";
        return Err(Error::input(problem, "give the score to beat").about(Setting::Target));
    }
    if before > 0 {
        let problem = format!("seat {} has a score to beat, but none was given", before + 1);
        let fix = "take the first seat, or give the score";
        return Err(Error::input(problem, fix).about(Setting::Target));
    }
    Ok(())
}
