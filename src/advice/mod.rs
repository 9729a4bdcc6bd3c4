//! Ranking the keeps of a roll, from games that are solved once and remembered.

mod opponents;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use crate::exact::best_play::{Advice, BestPlay, Values};
use crate::exact::{Goal, Solver};
use crate::game::{Contest, Game, Position, Rules, Scoreboard, Situation, Standing, check_seats};
use crate::judge::Table;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::work::watch::Watch;
use opponents::Opponents;

/// Ranks every keep of a position. It solves each table once, answers from memory after that, and
/// can be shared between threads.
///
/// It plays to win if the position has a target or seats to come, and else for the mean score.
/// Where the loser pays, winning is not paying. The other seats play best. A position from a
/// [`Round`](crate::Round) has that round's tie rule, and in any other ties are split unless the
/// rules say otherwise.
///
/// A position with a [`Scoreboard`] is played to win the race or match. For two seats the values are
/// those of best play. For more they are `planner`'s, whoever the opponents are: the chances if
/// everybody plays `best-mean` from the next turn on.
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
    best_play: BestPlay,
    opponents: Opponents,
}

impl Advisor {
    /// An advisor for positions under these rules.
    pub fn new(rules: Rules) -> Self {
        Self::with(Solver::new(&rules), None, Opponents::default())
    }

    fn with(solver: Solver, goal: Option<Goal>, opponents: Opponents) -> Self {
        Self { best_play: BestPlay::new(solver, goal, Box::new(opponents.clone())), opponents }
    }

    /// Plays for this goal in every position.
    pub fn goal(self, goal: Goal) -> Self {
        Self::with(self.best_play.solver, Some(goal), self.opponents)
    }

    /// How the other seats play. As many players as there are other seats sit in this order.
    /// Otherwise they fill the seats to come first, and are repeated.
    pub fn against(self, opponents: Vec<Player>) -> Self {
        Self::with(self.best_play.solver, self.best_play.goal, Opponents { named: opponents })
    }

    /// Follows the solving, and may stop it.
    pub fn watch(mut self, watch: Watch) -> Self {
        self.best_play.solver.watch = watch;
        self
    }

    /// Every keep of a position, best first.
    pub fn advise(&self, position: &Position<'_>) -> Result<Vec<Advice>> {
        self.check_rules(position)?;
        if let Some(board) = position.board {
            let sign = self.goal_on_a_board().sign(self.rules());
            return Ok(self.values_on(board)?.rank(position.holding, position.roll, sign));
        }
        let values = self.values(position.situation, position.standing)?;
        Ok(values.rank(position.holding, position.roll, self.sign(position.situation)))
    }

    /// The same as if the position were in a race of two, where the player and the opponent have
    /// these totals. Under equal turns, the opponent is taken to have started.
    pub fn advise_in_race(&self, position: &Position<'_>, totals: [u32; 2]) -> Result<Vec<Advice>> {
        let board = Scoreboard::in_race(self.rules(), &totals, 0)?;
        let game = Game::Contest { contest: board.contest(), rotate: false };
        self.goal_on_a_board().check(game, 2)?;
        self.advise(&position.with_scoreboard(&board)?)
    }

    /// The table that [`Self::advise`] takes a position to be at.
    pub fn table(&self, position: &Position<'_>) -> Result<Table> {
        let situation = position.situation;
        if let Some(board) = position.board {
            return self.table_on(board);
        }
        let before = self.best_play.seats_before(situation, position.standing);
        check_seats((before + situation.after + 1).max(2))?;
        let mut rules = self.rules().clone();
        if let Some(heat) = position.standing.heat {
            rules = rules.with_ties(heat.ties);
            if heat.is_for_a_pot {
                rules = rules.for_a_pot();
            }
            if heat.is_playoff {
                rules = rules.without_side_payments();
            }
        }
        let opponents = self.opponents.in_seats(before, situation.after);
        let table = Table { seat: before, ..Table::new(rules, self.goal_in(situation), opponents) };
        table.check()?;
        Ok(table)
    }

    fn table_on(&self, board: &Scoreboard) -> Result<Table> {
        let contest = board.contest();
        let mut rules =
            self.rules().with_race(contest.goal(), matches!(contest, Contest::EqualTurns { .. }));
        let mut seat = board.seat();
        match contest {
            Contest::Race { .. } => seat = 0,
            Contest::EqualTurns { ties, .. } | Contest::Match { ties, .. } => {
                rules = rules.with_ties(ties);
            }
        }
        let opponents = self.opponents.in_seats(seat, board.totals().len() - 1 - seat);
        let mut table = Table { seat, ..Table::new(rules, self.goal_on_a_board(), opponents) };
        if matches!(table.goal, Goal::Win | Goal::Net) {
            table.race = contest.goal().is_some();
            table.match_rounds = (!table.race).then(|| contest.turns_after_the_first() + 1);
        }
        table.check()?;
        Ok(table)
    }

    fn goal_on_a_board(&self) -> Goal {
        self.best_play.goal.unwrap_or(Goal::Win)
    }

    pub(crate) fn values_on(&self, board: &Scoreboard) -> Result<Arc<Values>> {
        self.best_play.values_on(board)
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.best_play.rules()
    }

    pub(crate) fn values(&self, situation: Situation, standing: Standing) -> Result<Arc<Values>> {
        self.best_play.values(situation, standing)
    }

    pub(crate) fn goal_in(&self, situation: Situation) -> Goal {
        self.best_play.goal_in(situation)
    }

    /// What turns a merit into the goal's own terms.
    pub(crate) fn sign(&self, situation: Situation) -> f64 {
        self.goal_in(situation).sign(self.rules())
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
}

impl fmt::Debug for Advisor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advisor")
            .field("goal", &self.best_play.goal)
            .field("opponents", &self.opponents.named)
            .finish_non_exhaustive()
    }
}
