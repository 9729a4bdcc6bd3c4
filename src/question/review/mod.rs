//! Telling luck from skill in a log.
//!
//! A turn begins with a value, its *par*. Each roll moves that to the value of its best keep, which
//! is *luck*, and each keep gives some of it up, which is *loss*. The steps add up to the result.
//! Luck averages zero over fair dice whoever plays, so loss measures skill without that noise.

mod fairness;
mod tally;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tally::Tally;

use crate::advice::{Advisor, Values};
use crate::game::{Dice, Holding, Score, Situation, Standing};
use crate::judge::Goal;
use crate::log::{Log, LoggedTurn};
use crate::message::{Error, Result, Setting};
use crate::player::Player;
use crate::question::common::common_settings;
use crate::question::leaks::Lesson;
use crate::sim::Estimate;
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// How many of one player's turns are graded in one piece of work.
const JOB: usize = 1 << 15;

/// Grades every keep in a [`Log`], as an [`Advisor`] values it.
///
/// It plays to win if any turn has a target or seats to come, and leaves out those that have
/// neither. Otherwise it plays for the mean score.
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

/// What a [`Review`] finds. More is always better, so where low wins a score counts as its
/// negative.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewed {
    /// What the values are of.
    pub goal: Goal,
    /// Everybody who has a graded turn, in order of first appearance.
    pub players: Vec<PlayerReview>,
    /// The habits of them all together, costliest first.
    pub lessons: Vec<Lesson>,
    /// How many turns were not graded, because nothing shows that they were played for the goal.
    pub left_out: u64,
}

/// One player's part of a [`Review`]. Values are means a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayerReview {
    /// The name in the log.
    pub player: String,
    /// How many turns they played.
    pub turns: u64,
    /// How many of their rolls had more than one different keep.
    pub decisions: u64,
    /// A turn's value before its first roll.
    pub par: f64,
    /// What the dice added.
    pub luck: Estimate,
    /// What their keeps gave away.
    pub loss: Estimate,
    /// A turn's value when finished: `par + luck - loss`.
    pub result: f64,
    /// Their worst keeps, costliest first.
    pub mistakes: Vec<GradedRoll>,
    /// All their mistakes by habit, costliest first.
    pub lessons: Vec<Lesson>,
    /// How many of their dice showed each face.
    pub faces: [u64; 6],
    /// The chance that fair dice would be as uneven, by Pearson's chi-squared test. With few dice,
    /// a very small one is smaller than it should be.
    pub p_value: f64,
    /// Whether their dice are more uneven than chance explains, if there are enough to tell. With
    /// fair dice, at most 1 review in 100 says so of anybody.
    pub has_uneven_dice: Option<bool>,
}

/// One roll of a log, and the keep from it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GradedRoll {
    /// An index into [`Log::files`].
    pub file: usize,
    /// Its line there, from 1.
    pub line: usize,
    /// The dice kept from earlier rolls.
    pub kept: Dice,
    /// The dice thrown.
    pub roll: Dice,
    /// The score to beat.
    pub target: Option<Score>,
    /// The seats still to roll.
    pub after: usize,
    /// Which of the turn's rolls it is, from 1.
    pub roll_number: usize,
    /// The rolls that the first seat used, where those are the most.
    pub cap: Option<usize>,
    /// What was kept.
    pub keep: Dice,
    /// What best play keeps.
    pub best: Dice,
    /// The best keep's value, less the value before the roll.
    pub luck: f64,
    /// The best keep's value, less that of the keep made.
    pub loss: f64,
}

/// The values of every situation in a log.
struct Grader<'a> {
    log: &'a Log,
    goal: Goal,
    /// Those that can be graded for the goal.
    turns: Vec<&'a LoggedTurn>,
    values: FxHashMap<Situation, Arc<Values>>,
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
        let grader = self.grader(log)?;
        let mut turns_of = vec![Vec::new(); log.players.len()];
        for &turn in &grader.turns {
            turns_of[turn.player as usize].push(turn);
        }
        turns_of.retain(|turns| !turns.is_empty());
        let (mut players, mut all) = (Vec::new(), Tally::default());
        // A few players at a time, so that only their mistakes are held in full.
        for batch in turns_of.chunks(8 * parallel::threads()) {
            let done = all.turns() as usize;
            let check = || self.watch.check(Stage::Reviewing, done, grader.turns.len());
            let review = |turns: &Vec<&LoggedTurn>| {
                let mut own = Tally::default();
                for wave in turns.chunks(16 * JOB) {
                    let job = |turns| check().map(|()| Tally::of(&grader, turns, self.top));
                    parallel::try_map(wave.chunks(JOB), job)?
                        .into_iter()
                        .for_each(|more| own.merge(more, self.top));
                }
                Ok((own.review(&grader, log.players.of(turns[0].player)), own))
            };
            for (player, own) in parallel::try_map(batch, review)? {
                players.push(player);
                all.merge(own, 0);
            }
        }
        test_dice(&mut players);
        let left_out = (log.turns.len() - grader.turns.len()) as u64;
        Ok(Reviewed { goal: grader.goal, players, lessons: all.lessons(&grader), left_out })
    }

    /// Every roll that can be graded, turn by turn.
    pub fn rolls(&self, log: &Log) -> Result<Vec<GradedRoll>> {
        let grader = self.grader(log)?;
        Ok(grader.turns.iter().flat_map(|turn| grader.grade(turn)).collect())
    }

    fn grader<'a>(&self, log: &'a Log) -> Result<Grader<'a>> {
        log.check_has_turns()?;
        let goal = self.goal.unwrap_or(if log.has_pots { Goal::Win } else { Goal::Score });
        let needs_a_pot = matches!(goal, Goal::Win | Goal::Net);
        let mut turns = Vec::with_capacity(log.turns.len());
        let mut situations = BTreeSet::new();
        for turn in &log.turns {
            if !needs_a_pot || log.is_for_a_pot(turn) {
                turns.push(turn);
                situations.insert(turn.situation());
            }
        }
        if turns.is_empty() {
            return Err(none_for_a_pot(log, goal));
        }
        let advisor = Advisor::new(log.rules.clone())
            .goal(goal)
            .against(self.opponents.clone())
            .watch(self.watch.clone());
        let solve = |situation| Ok((situation, advisor.values(situation, Standing::default())?));
        let values = situations.into_iter().map(solve).collect::<Result<_>>()?;
        Ok(Grader { log, goal, turns, values })
    }
}

fn none_for_a_pot(log: &Log, goal: Goal) -> Error {
    let error = if log.turns.iter().any(|turn| !turn.situation().is_solo()) {
        let problem =
            format!("these turns are from races, and the goal `{goal}` is that of a round");
        Error::input(problem, "review them for `score`")
    } else {
        let rest = if log.has_pots { ", as others in the log are" } else { "" };
        let problem = format!(
            "none of these turns has a score to beat or seats to come, so none can be graded for `{goal}`{rest}"
        );
        Error::input(
            problem,
            "fill in `target` or `after`, or review them as solo play, for `score`",
        )
    };
    error.about(Setting::Goal)
}

/// Those with too few dice share the false alarms too. Turns that run to many dice are short of the
/// faces that end a turn, so the players who have enough are no fair sample.
fn test_dice(players: &mut [PlayerReview]) {
    let count = players.len();
    for own in players.iter_mut().filter(|own| fairness::can_be_tested(own.faces)) {
        own.has_uneven_dice = Some(fairness::are_uneven(own.faces, count));
    }
}

impl GradedRoll {
    fn holding(&self) -> Holding {
        Holding { rolls: self.roll_number as u8 - 1, kept: self.kept }
    }
}

impl Grader<'_> {
    fn grade(&self, turn: &LoggedTurn) -> impl Iterator<Item = GradedRoll> {
        let (situation, file) = (turn.situation(), turn.file as usize);
        let values = &self.values[&situation];
        self.log.rolls(turn).iter().map(move |logged| {
            let (from, roll, keep) = (logged.from, logged.roll, logged.keep);
            let best = values.best(from, roll);
            let [before, most, own] =
                [from, from.after(best), from.after(keep)].map(|holding| values.of(holding).merit);
            GradedRoll {
                file,
                line: logged.line as usize,
                roll_number: usize::from(from.rolls) + 1,
                cap: (situation.cap > 0).then_some(situation.cap.into()),
                kept: from.kept,
                roll,
                target: situation.target.map(|target| self.log.rules.score_at(target)),
                after: situation.after,
                keep,
                best,
                luck: most - before,
                loss: if most - own > values.tolerance { most - own } else { 0.0 },
            }
        })
    }
}
