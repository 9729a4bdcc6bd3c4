//! Grading the turns of races and matches by the chance of winning them.
//!
//! Each scoreboard has values of its own, far too many to hold. So the games are followed a batch of
//! turns at a time, and a batch is sorted so that it solves each of its scoreboards once.

use std::sync::Arc;

use super::each::{GradedTurn, Visit, hand_over};
use super::results::{GradedRoll, ReviewedGames};
use super::tally::Tallies;
use super::turn::ValuedTurn;
use crate::advice::Advisor;
use crate::exact::best_play::Values;
use crate::game::{Contest, Scoreboard, Situation, Standing};
use crate::log::{Log, LoggedTurn};
use crate::message::{Error, Result, Setting};
use crate::player::person::as_a_person_sees;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// A batch is full when its scoreboards have so many totals.
const TOTALS_A_BATCH: usize = 1 << 19;
/// How many turns of a batch are graded in one piece of work.
const JOB: usize = 1 << 9;
/// How many of those are done before they are added up.
const JOBS_AT_ONCE: usize = 64;

pub(super) struct ContestGrader<'a> {
    pub log: &'a Log,
    pub contest: Contest,
    /// It plays to win, under the rules of a contest.
    pub advisor: Advisor,
    /// How many the advisor has been given.
    pub opponents: usize,
    pub watch: Watch,
}

/// A turn, and how its game stood.
struct Standpoint<'a> {
    turn: &'a LoggedTurn,
    situation: Situation,
    /// A playoff has none.
    board: Option<Scoreboard>,
}

impl Standpoint<'_> {
    /// All that its values depend on.
    fn key(&self) -> (Situation, Option<(&[u32], usize)>) {
        (self.situation, self.board.as_ref().map(|board| (board.totals(), board.seat())))
    }
}

impl<'a> ContestGrader<'a> {
    /// Refuses any game that does not fit, and only then solves what has to be. Gives a count of
    /// the games that have a turn to grade.
    pub fn prepare(&self) -> Result<ReviewedGames> {
        let match_rounds = match self.contest {
            Contest::Match { rounds, .. } => Some(rounds),
            Contest::Race { .. } | Contest::EqualTurns { .. } => None,
        };
        let mut games = ReviewedGames { match_rounds, count: 0, unfinished: 0, by_planner: 0 };
        for game in &self.log.games {
            self.watch.check(Stage::Reviewing, 0, self.log.turns.len())?;
            let is_finished = self.log.follow(self.contest, game, |_, _| Ok(()))?;
            if game.turns.iter().any(|played| self.log.turn(played.turn).is_wanted()) {
                games.count += 1;
                games.unfinished += u64::from(!is_finished);
                games.by_planner += u64::from(game.seats > 2);
            }
        }
        if games.by_planner < games.count {
            self.solve_for_two()?;
        }
        Ok(games)
    }

    /// Solves the whole game now. Asked in any order, the advisor would solve ever longer ends of it.
    fn solve_for_two(&self) -> Result<()> {
        if self.opponents > 1 {
            let problem = format!("a game of two has one opponent, not {}", self.opponents);
            return Err(Error::input(problem, "name one opponent, or none"));
        }
        for seat in 0..2 {
            let turns_left = self.contest.turns_after_the_first();
            let start = Scoreboard::at(self.contest, vec![0; 2], seat, turns_left);
            if let Err(error) = self.advisor.values_on(&start) {
                return Err(with_a_fix_for_logs(error));
            }
        }
        Ok(())
    }

    /// Each tally lists the `top` worst keeps.
    pub fn tallies(&self, top: usize) -> Result<Tallies> {
        let mut tallies = Tallies::default();
        let mut done = 0;
        self.each_batch(LoggedTurn::has_dice, |batch| {
            for wave in batch.chunks(JOBS_AT_ONCE * JOB) {
                let parts = parallel::try_map(wave.chunks(JOB), |job| self.tally(job, done))?;
                tallies.merge(parts, top);
                done += wave.len();
            }
            Ok(())
        })?;
        Ok(tallies)
    }

    fn tally(&self, job: &[Standpoint<'a>], done: usize) -> Result<Tallies> {
        self.watch.check(Stage::Reviewing, done, self.log.turns.len())?;
        let mut tallies = Tallies::default();
        self.each_valued(job, |_, valued| tallies.add_turn(valued))?;
        Ok(tallies)
    }

    /// In the order of the log.
    pub fn rolls(&self) -> Result<Vec<GradedRoll>> {
        let mut rolls = Vec::new();
        self.each_batch(LoggedTurn::has_dice, |batch| {
            for job in batch.chunks(JOB) {
                self.watch.check(Stage::Reviewing, 0, self.log.turns.len())?;
                self.each_valued(job, |_, valued| rolls.extend(valued.grade()))?;
            }
            Ok(())
        })?;
        rolls.sort_unstable_by_key(GradedRoll::place_in_log);
        Ok(rolls)
    }

    /// Game by game, or within a batch in the order of the log.
    pub fn each_turn(&self, visit: Visit<'_, 'a>) -> Result<()> {
        let mut done = 0;
        self.each_batch(
            |_| true,
            |batch| {
                let parts = parallel::try_map(batch.chunks(JOB), |job| {
                    self.watch.check(Stage::Reviewing, done, self.log.turns.len())?;
                    let mut part = Vec::new();
                    self.each_valued(job, |turn, valued| {
                        part.push(GradedTurn::new(self.log, turn, valued));
                    })?;
                    Ok(part)
                })?;
                let mut turns = parts.concat();
                turns.sort_unstable_by_key(|turn| (turn.file, turn.line));
                done += turns.len();
                hand_over(turns, visit)
            },
        )
    }

    /// Hands over the wanted turns that are chosen. In a batch, those that stood alike are together.
    fn each_batch(
        &self,
        is_chosen: fn(&LoggedTurn) -> bool,
        mut grade: impl FnMut(&[Standpoint<'a>]) -> Result<()>,
    ) -> Result<()> {
        let mut grade_and_empty = |batch: &mut Vec<Standpoint<'a>>| {
            batch.sort_by(|a, b| a.key().cmp(&b.key()));
            let outcome = grade(batch);
            batch.clear();
            outcome
        };
        let mut batch = Vec::new();
        let mut totals = 0;
        for game in &self.log.games {
            self.log.follow(self.contest, game, |played, turn| {
                if played.is_wanted() && is_chosen(played) {
                    let board = turn.scoreboard().cloned();
                    batch.push(Standpoint { turn: played, situation: turn.situation, board });
                    totals += game.seats;
                }
                if totals >= TOTALS_A_BATCH {
                    totals = 0;
                    grade_and_empty(&mut batch)?;
                }
                Ok(())
            })?;
        }
        grade_and_empty(&mut batch)
    }

    fn each_valued(
        &self,
        turns: &[Standpoint<'a>],
        mut visit: impl FnMut(&'a LoggedTurn, ValuedTurn<'_>),
    ) -> Result<()> {
        for alike in turns.chunk_by(|a, b| a.key() == b.key()) {
            let values = self.values(&alike[0])?;
            for &Standpoint { turn, situation, ref board } in alike {
                let board = board.as_ref();
                visit(
                    turn,
                    ValuedTurn {
                        log: self.log,
                        turn,
                        situation,
                        board,
                        values: &values,
                        best_keeps: None,
                    },
                );
            }
        }
        Ok(())
    }

    fn values(&self, standpoint: &Standpoint<'a>) -> Result<Arc<Values>> {
        match &standpoint.board {
            Some(board) => self.advisor.values_on(board),
            // A playoff as `planner` sees it, which between two is as it is.
            None => {
                self.advisor.values(as_a_person_sees(standpoint.situation), Standing::default())
            }
        }
    }
}

/// The usual fix for a game that is too long to solve is to play another, which a log cannot.
fn with_a_fix_for_logs(error: Error) -> Error {
    match error {
        Error::TooCostly { problem, .. } => {
            Error::too_costly(problem, "review these turns for `score`").about(Setting::Goal)
        }
        other => other,
    }
}
