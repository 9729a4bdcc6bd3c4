//! Ranking the keeps of a roll, from games that are solved once and remembered.

pub(crate) mod best_play;
#[cfg(test)]
mod tests;
mod values;

use std::fmt;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
pub(crate) use values::Values;

use crate::exact::race::Duel;
use crate::exact::round::Probe;
use crate::exact::{Payoff, Solver};
use crate::game::check_seats;
use crate::game::{Dice, HeatTerms, Position, Rank, Rules, Situation, Standing};
use crate::judge::table::Reward;
use crate::judge::{Goal, Judge, Table};
use crate::message::{Error, Result, Setting};
use crate::player::Player;
use crate::question::race::SolvedRace;
use crate::work::watch::Watch;

/// Past this many remembered games, at up to 200 kB each, the advisor starts afresh.
const MOST_REMEMBERED: usize = 1000;

/// One keep, followed by best play for the rest of the turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The dice to keep from the roll.
    pub keep: Dice,
    /// What that is worth, in the goal's own terms.
    pub value: f64,
    /// How much worse it is than the best keep. Never negative.
    pub loss: f64,
    /// The mean score that follows.
    pub mean: f64,
    /// The chance of a bust that follows.
    pub bust_rate: f64,
}

/// Ranks every keep of a position. It solves each table once, answers from memory after that, and
/// can be shared between threads.
///
/// It plays to win if the position has a target or seats to come, and else for the mean score.
/// Where the loser pays, winning is not paying. The other seats play best. A position from a
/// [`Round`](crate::Round) has that round's tie rule, and in any other ties are split unless the
/// rules say otherwise.
///
/// ```
/// use midnight_sim::{Advisor, Position, Rules, Score};
///
/// let rules = Rules::default();
/// let advisor = Advisor::new(rules.clone());
/// let position = Position::new(&rules, "".parse()?, "142233".parse()?)?;
/// assert_eq!(advisor.advise(&position)?[0].keep.to_string(), "14");
///
/// let advice = advisor.advise(&position.with_target(Score::Points(19))?)?;
/// assert_eq!(format!("{} wins {:.4}", advice[0].keep, advice[0].value), "4 wins 0.6140");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[must_use]
pub struct Advisor {
    solver: Solver,
    goal: Option<Goal>,
    opponents: Vec<Player>,
    games: RwLock<FxHashMap<Game, Arc<Turns>>>,
    /// The longest race solved so far, which holds every shorter one.
    duel: RwLock<Option<Arc<Duel>>>,
}

/// What has to be solved before a turn can be valued.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Game {
    /// The company makes no difference.
    Alone(Goal),
    Round {
        before: usize,
        after: usize,
        tied: usize,
        heat: Option<HeatTerms>,
    },
    Race {
        needs: [usize; 2],
    },
}

/// A cap, and a target if the payoff depends on it.
type Faced = (u8, Option<Rank>);

/// A game's payoff for whatever can be faced in it. Each is valued when it is first needed.
struct Turns(Vec<(Faced, Payoff, OnceLock<Arc<Values>>)>);

impl Advisor {
    /// An advisor for positions under these rules.
    pub fn new(rules: Rules) -> Self {
        Self::with(Solver::new(&rules), None, Vec::new())
    }

    fn with(solver: Solver, goal: Option<Goal>, opponents: Vec<Player>) -> Self {
        Self { solver, goal, opponents, games: RwLock::default(), duel: RwLock::default() }
    }

    /// Plays for this goal in every position.
    pub fn goal(self, goal: Goal) -> Self {
        Self::with(self.solver, Some(goal), self.opponents)
    }

    /// How the other seats play. As many players as there are other seats sit in this order.
    /// Otherwise they fill the seats to come first, and are repeated.
    pub fn against(self, opponents: Vec<Player>) -> Self {
        Self::with(self.solver, self.goal, opponents)
    }

    /// Follows the solving, and may stop it.
    pub fn watch(mut self, watch: Watch) -> Self {
        self.solver.watch = watch;
        self
    }

    /// Every keep of a position in a round, best first.
    pub fn advise(&self, position: &Position<'_>) -> Result<Vec<Advice>> {
        self.check_rules(position)?;
        let values = self.values(position.situation, position.standing)?;
        Ok(values.rank(position.holding, position.roll, self.sign(position.situation)))
    }

    /// The same in a race of two, where the player and the opponent have these totals.
    pub fn advise_in_race(&self, position: &Position<'_>, totals: [u32; 2]) -> Result<Vec<Advice>> {
        self.check_rules(position)?;
        let goal = self.rules().race_to();
        if let Some(total) = totals.into_iter().find(|&total| total >= goal) {
            let problem = format!("a total of {total} has already won the race to {goal}");
            return Err(Error::input(problem, "give totals below the goal").about(Setting::RaceTo));
        }
        let needs = totals.map(|total| (goal - total) as usize);
        Ok(self.values_in(Game::Race { needs }, (0, None))?.rank(
            position.holding,
            position.roll,
            1.0,
        ))
    }

    /// The table that [`Self::advise`] takes a position to be at.
    pub fn table(&self, position: &Position<'_>) -> Result<Table> {
        let before = self.seats_before(position.situation, position.standing);
        let table =
            self.table_of(self.goal_in(position.situation), before, position.situation.after)?;
        Ok(Table { rules: self.rules_in(position.standing.heat), ..table })
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    pub(crate) fn values(&self, situation: Situation, standing: Standing) -> Result<Arc<Values>> {
        let (goal, before) = (self.goal_in(situation), self.seats_before(situation, standing));
        let Situation { cap, target, after } = situation;
        let tied = match target {
            _ if matches!(goal, Goal::Score | Goal::Qualify) => {
                return self.values_in(Game::Alone(goal), (cap, None));
            }
            None if cap > 0 => {
                let problem = "a cap means that the first seat has rolled, but no score was given";
                return Err(Error::input(problem, "give the score to beat").about(Setting::Target));
            }
            None if before == 0 => 0,
            None => {
                let problem =
                    format!("seat {} has a score to beat, but none was given", before + 1);
                return Err(Error::input(problem, "take the first seat, or give the score")
                    .about(Setting::Target));
            }
            Some(_) if (1..=before).contains(&standing.tied) => standing.tied,
            Some(_) => {
                let problem = format!(
                    "the target cannot be held by {} of the {before} seats that have rolled",
                    standing.tied
                );
                return Err(
                    Error::input(problem, "count only earlier seats as tied").about(Setting::Tied)
                );
            }
        };
        self.values_in(Game::Round { before, after, tied, heat: standing.heat }, (cap, target))
    }

    pub(crate) fn goal_in(&self, situation: Situation) -> Goal {
        self.goal.unwrap_or(if situation.is_solo() { Goal::Score } else { Goal::Win })
    }

    /// What turns a merit into the goal's own terms.
    pub(crate) fn sign(&self, situation: Situation) -> f64 {
        if self.goal_in(situation) == Goal::Score { self.rules().sign() } else { 1.0 }
    }

    fn check_rules(&self, position: &Position<'_>) -> Result<()> {
        if self.rules().has_same_turn(position.rules) {
            return Ok(());
        }
        Err(Error::input(
            "the position is under other rules than the advisor",
            "make an advisor for its rules",
        ))
    }

    fn seats_before(&self, situation: Situation, standing: Standing) -> usize {
        let named = self.opponents.len().saturating_sub(situation.after);
        standing.seat.unwrap_or(situation.target.map_or(0, |_| standing.tied.max(named).max(1)))
    }

    fn table_of(&self, goal: Goal, before: usize, after: usize) -> Result<Table> {
        let others = before.saturating_add(after);
        check_seats(others.saturating_add(1).max(2))?;
        let mut opponents: Vec<Player> =
            self.opponents.iter().cycle().take(others).cloned().collect();
        opponents.resize(others, Player::optimal());
        if self.opponents.len() != others {
            opponents.rotate_right(before);
        }
        let table = Table { seat: before, ..Table::new(self.rules().clone(), goal, opponents) };
        table.check().map(|()| table)
    }

    fn values_in(&self, game: Game, faced: Faced) -> Result<Arc<Values>> {
        let known = self.games.read().unwrap_or_else(PoisonError::into_inner).get(&game).cloned();
        let turns = known.map_or_else(|| self.solve_and_remember(game), Ok)?;
        let (_, payoff, values) =
            turns.0.iter().find(|turn| turn.0 == faced).unwrap_or(&turns.0[0]);
        Ok(Arc::clone(
            values.get_or_init(|| Arc::new(Values::new(self.solver.under(faced.0), payoff))),
        ))
    }

    /// No lock is held while solving, so two threads may both solve a game, to the same end.
    fn solve_and_remember(&self, game: Game) -> Result<Arc<Turns>> {
        let payoffs = match game {
            Game::Alone(goal) => match goal.reward(self.rules()) {
                Reward::Own(payoff) => (0..=*self.rules().caps().end())
                    .map(|cap| ((cap, None), payoff.clone()))
                    .collect(),
                Reward::Shared(_) => unreachable!("a shared prize is played for in a round"),
            },
            Game::Round { before, after, tied, heat } => {
                let mut table = self.table_of(self.goal.unwrap_or(Goal::Win), before, after)?;
                table.rules = self.rules_in(heat);
                self.solve_round(table, tied)?
            }
            Game::Race { needs } => {
                vec![((0, None), self.duel(needs[0].max(needs[1]))?.payoff(0, needs))]
            }
        };
        let turns = payoffs.into_iter().map(|(faced, payoff)| (faced, payoff, OnceLock::new()));
        let turns = Arc::new(Turns(turns.collect()));
        let mut games = self.games.write().unwrap_or_else(PoisonError::into_inner);
        if games.len() == MOST_REMEMBERED {
            games.clear();
        }
        Ok(Arc::clone(games.entry(game).or_insert(turns)))
    }

    fn rules_in(&self, heat: Option<HeatTerms>) -> Rules {
        let own = self.rules();
        match heat {
            None => own.clone(),
            Some(HeatTerms { ties, is_playoff: false }) => own.clone().with_ties(ties),
            Some(HeatTerms { ties, is_playoff: true }) => {
                own.without_side_payments().with_ties(ties)
            }
        }
    }

    fn solve_round(&self, table: Table, tied: usize) -> Result<Vec<(Faced, Payoff)>> {
        let seat = table.seat;
        let judge = Judge::watched(table, &self.solver.watch)?;
        let ranks: Vec<Rank> = self.rules().ranks().collect();
        let probes = Probe::each(self.rules(), seat, &ranks, tied);
        let round = judge.solve_round(&judge.best_player(), &probes)?;
        let turns = round.probed_turns(seat).chain(round.turns(0, seat)).take(probes.len().max(1));
        Ok(turns
            .map(|turn| {
                ((turn.situation.cap, turn.situation.target), judge.own_payoff(&round, turn))
            })
            .collect())
    }

    /// Only the points still needed matter, so a race near its end is a short one.
    fn duel(&self, goal: usize) -> Result<Arc<Duel>> {
        let known = self.duel.read().unwrap_or_else(PoisonError::into_inner).clone();
        if let Some(duel) = known.filter(|duel| duel.goal() >= goal) {
            return Ok(duel);
        }
        let table =
            self.table_of(self.goal.unwrap_or(Goal::Win), 0, self.opponents.len().max(1))?;
        let rules = table.rules.clone().with_race_to(goal as u32)?;
        let judge = Judge::watched(Table { rules, race: true, ..table }, &self.solver.watch)?;
        let SolvedRace::Duel(duel) = judge.solve_race(&judge.best_player())? else {
            unreachable!("a race with best play is a duel");
        };
        Ok(Arc::clone(
            self.duel.write().unwrap_or_else(PoisonError::into_inner).insert(Arc::new(duel)),
        ))
    }
}

impl fmt::Debug for Advisor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut advisor = f.debug_struct("Advisor");
        advisor
            .field("goal", &self.goal)
            .field("opponents", &self.opponents)
            .finish_non_exhaustive()
    }
}
