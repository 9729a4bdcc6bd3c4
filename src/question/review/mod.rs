//! Telling luck from skill in a log.
//!
//! A turn begins with a value, its *par*. Each roll moves that to the value of its best keep, which
//! is *luck*, and each keep gives some of it up, which is *loss*. The steps add up to the result.
//! Luck averages zero over fair dice whoever plays, so loss measures skill without that noise.

mod best_keeps;
#[cfg(test)]
mod contest_tests;
mod contests;
mod each;
mod fairness;
mod grader;
mod habits;
mod parties;
#[cfg(test)]
mod pot_tests;
mod pots;
mod results;
#[cfg(test)]
mod score_tests;
pub(crate) mod scores;
pub(crate) mod skill;
mod tally;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::ControlFlow;

use contests::ContestGrader;
pub use each::GradedTurn;
use grader::Grader;
use pots::{Money, PotCounter};
pub use results::{GradedRoll, PlayerPots, PlayerReview, PlayerScores, Reviewed, ReviewedGames};
use tally::Conclusions;

use crate::advice::Advisor;
use crate::exact::Goal;
use crate::game::{Game, Rules};
use crate::log::{Log, LoggedTurn};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::common_settings;
use crate::work::watch::Watch;

/// Grades every keep in a [`Log`], as an [`Advisor`] values it.
///
/// It plays to win if any turn has a target or seats to come, and leaves out those that have
/// neither. Otherwise it plays for the mean score.
///
/// Turns that have only a score are not graded, but give [`Reviewed::scores`].
///
/// In a log of [races](Log::races) or [matches](Log::matches) it plays to win those. Between two
/// players the values are best play's, and among more they are `planner`'s.
///
/// ```
/// use midnight_sim::{Log, Review, Rules};
///
/// let log = Log::new(&Rules::default()).add("night", "player,rolls,keeps\nAnn,664231|52|6,1466|5")?;
/// let ann = &Review::new().run(&log)?.players[0];
/// assert!((ann.par + ann.luck.value - ann.loss.value - 23.0).abs() < 1e-9);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Review {
    goal: Option<Goal>,
    opponents: Vec<Player>,
    top: usize,
    watch: Watch,
}

impl Default for Review {
    fn default() -> Self {
        Self::new()
    }
}

impl Review {
    /// A review in which the other seats play best, and each player's 100 worst keeps are listed.
    pub fn new() -> Self {
        Self { goal: None, opponents: Vec::new(), top: 100, watch: Watch::default() }
    }

    /// Values the turns by this goal.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// How the other seats play, as [`Advisor::against`] takes them.
    pub fn against(self, opponents: Vec<Player>) -> Self {
        Self { opponents, ..self }
    }

    /// How many mistakes to list for each player.
    pub fn top(self, top: usize) -> Self {
        Self { top, ..self }
    }

    common_settings!(watch);

    /// Each player's luck, loss, mistakes and dice.
    pub fn run(&self, log: &Log) -> Result<Reviewed> {
        log.check_has_turns()?;
        let mut reviewed = match self.contest_grader(log)? {
            Some(grader) => self.review_contests(&grader)?,
            None => self.review_turns(log)?,
        };
        test_dice(&mut reviewed.players);
        Ok(reviewed)
    }

    /// Every roll that can be graded, turn by turn.
    pub fn rolls(&self, log: &Log) -> Result<Vec<GradedRoll>> {
        log.check_has_turns()?;
        if let Some(grader) = self.contest_grader(log)? {
            grader.prepare()?;
            return grader.rolls();
        }
        let grader = self.grader(log)?;
        let turns = log.turns.iter().filter(|turn| grader.can_grade(turn));
        Ok(turns.flat_map(|turn| grader.valued(turn).grade()).collect())
    }

    /// Shows `visit` each turn that [`Self::run`] counts, in order of play, but for a score
    /// whose cap is not known. If it breaks, the error is [`Stopped`](Error::Stopped).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use midnight_sim::{Log, Review, Rules};
    ///
    /// let csv = "round,player,rolls,keeps\n7,Ann,146665,all\n7,Bo,146666,all";
    /// let log = Log::new(&Rules::default()).add("night", csv)?;
    /// let mut luckiest = Vec::new();
    /// Review::new().each_turn(&log, |turn| {
    ///     if turn.luck > Some(0.8) {
    ///         luckiest.push((turn.player, turn.label("round")));
    ///     }
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(luckiest, [("Bo", "7")]);
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn each_turn<'a>(
        &self,
        log: &'a Log,
        mut visit: impl FnMut(GradedTurn<'a>) -> ControlFlow<()>,
    ) -> Result<()> {
        log.check_has_turns()?;
        if let Some(grader) = self.contest_grader(log)? {
            grader.prepare()?;
            return grader.each_turn(&mut visit);
        }
        each::each_turn(&self.grader(log)?, &self.watch, &mut visit)
    }

    fn advisor(&self, rules: Rules, goal: Goal) -> Advisor {
        Advisor::new(rules).goal(goal).against(self.opponents.clone()).watch(self.watch.clone())
    }

    /// Nothing, unless the values depend on the totals.
    fn contest_grader<'a>(&self, log: &'a Log) -> Result<Option<ContestGrader<'a>>> {
        let goal = self.goal.unwrap_or(Goal::Win);
        let Some(contest) = log.contest().filter(|_| matches!(goal, Goal::Win | Goal::Net)) else {
            return Ok(None);
        };
        goal.check(Game::Contest { contest, rotate: false }, 2)?;
        let advisor = self.advisor(log.rules.for_a_contest(), goal);
        Ok(Some(ContestGrader {
            log,
            contest,
            advisor,
            opponents: self.opponents.len(),
            watch: self.watch.clone(),
        }))
    }

    fn review_contests(&self, grader: &ContestGrader<'_>) -> Result<Reviewed> {
        let log = grader.log;
        let games = grader.prepare()?;
        let mut conclusions = Conclusions::default();
        conclusions.add(log, Goal::Win, grader.tallies(self.top)?);
        let Conclusions { players, everybody } = conclusions;
        let lessons = everybody.lessons(&log.rules);
        Ok(Reviewed {
            goal: Goal::Win,
            players,
            lessons,
            left_out: 0,
            games: Some(games),
            pots: Vec::new(),
            scores: scores::review(log, LoggedTurn::is_wanted, &self.watch)?,
        })
    }

    fn grader<'a>(&self, log: &'a Log) -> Result<Grader<'a>> {
        let goal = self.goal.unwrap_or(if log.has_pots { Goal::Win } else { Goal::Score });
        Grader::new(log, goal, &self.advisor(log.rules.clone(), goal))
    }

    fn review_turns(&self, log: &Log) -> Result<Reviewed> {
        let grader = self.grader(log)?;
        let goal = grader.goal;
        let Conclusions { players, everybody } = parties::review(&grader, self.top, &self.watch)?;
        let lessons = everybody.lessons(&log.rules);
        let left_out = (log.wanted_turns().count() - grader.count) as u64;
        let pots = match self.pots(&grader) {
            // A table too large for best play can still be graded against named opponents.
            Err(Error::TooCostly { .. }) => Vec::new(),
            found => found?,
        };
        let scores = scores::review(log, |turn| grader.can_grade(turn), &self.watch)?;
        Ok(Reviewed { goal, players, lessons, left_out, games: None, pots, scores })
    }

    /// Always against best play, and whichever of pots and money the `grader` plays for.
    fn pots(&self, grader: &Grader<'_>) -> Result<Vec<PlayerPots>> {
        let log = grader.log;
        if log.whole_rounds.is_empty() || !grader.needs_a_pot() {
            return Ok(Vec::new());
        }
        let to_win = self.against_best_play(grader, Goal::Win)?;
        let mut for_money = None;
        if Money::under(&log.rules) == Money::HasItsOwnValues {
            for_money = Some(self.against_best_play(grader, Goal::Net)?);
        }
        PotCounter::new(&to_win, for_money.as_ref(), &self.watch)?.pots(&self.watch)
    }

    /// A grader of the same log. It is a copy of `grader`, where that will do.
    fn against_best_play<'a>(&self, grader: &Grader<'a>, goal: Goal) -> Result<Grader<'a>> {
        if grader.goal == goal && self.opponents.is_empty() {
            return Ok(grader.clone());
        }
        self.clone().against(Vec::new()).goal(goal).grader(grader.log)
    }
}

/// Those with too few dice share the false alarms too. Turns that run to many dice are short of the
/// faces that end a turn, so the players who have enough are no fair sample.
fn test_dice(players: &mut [PlayerReview]) {
    let count = players.len();
    for own in players.iter_mut().filter(|own| fairness::can_be_tested(own.faces)) {
        own.has_uneven_dice = Some(fairness::are_uneven(own.faces, count));
    }
}
