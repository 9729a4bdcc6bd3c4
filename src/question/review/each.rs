//! The luck and loss of each turn by itself.

use std::fmt;
use std::ops::ControlFlow;

use super::grader::Grader;
use super::turn::ValuedTurn;
use crate::game::{Clock, Ending, Holding};
use crate::log::{Log, LoggedTurn};
use crate::message::{Error, Result};
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

/// How many turns are graded in one piece of work.
const JOB: usize = 1 << 12;
/// How many of those are done before they are handed over.
const JOBS_AT_ONCE: usize = 8;

/// One turn of a log, in the values of its [`Review`](crate::Review).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct GradedTurn<'a> {
    /// The name in the log.
    pub player: &'a str,
    /// An index into [`Log::files`].
    pub file: usize,
    /// The line on which it begins there, from 1.
    pub line: usize,
    /// Its value before its first roll.
    pub par: f64,
    /// What the dice added, unless the log has only its score.
    pub luck: Option<f64>,
    /// What its keeps gave away, likewise.
    pub loss: Option<f64>,
    /// Its value when finished: `par + luck - loss`. It is known from a score too, but for that of
    /// a first seat whose rolls cap the others'.
    pub result: Option<f64>,
    log: &'a Log,
    turn: &'a LoggedTurn,
}

impl<'a> GradedTurn<'a> {
    /// What it has under one of its file's [labels](crate::LogFile::labels), such as `round`.
    /// Otherwise this is empty.
    pub fn label(&self, heading: &str) -> &'a str {
        self.log.label(self.turn, heading)
    }

    pub(super) fn new(log: &'a Log, turn: &'a LoggedTurn, valued: ValuedTurn<'_>) -> Self {
        let values = valued.values;
        let mut luck = 0.0;
        let mut loss = 0.0;
        for graded in valued.grade() {
            luck += graded.luck;
            loss += graded.loss;
        }
        let ending = Ending { rank: turn.rank(), cap: turn.roll_count() };
        let is_ending_known = turn.has_dice() || values.course().clock != Clock::SetsCap;
        let place = log.place(turn);
        Self {
            player: log.players.of(turn.player),
            file: place.file,
            line: place.line,
            par: values.of(Holding::START).merit,
            luck: turn.has_dice().then_some(luck),
            loss: turn.has_dice().then_some(loss),
            result: is_ending_known.then(|| values.payoff.of(ending)),
            log,
            turn,
        }
    }
}

impl fmt::Debug for GradedTurn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GradedTurn")
            .field("player", &self.player)
            .field("file", &self.file)
            .field("line", &self.line)
            .field("par", &self.par)
            .field("luck", &self.luck)
            .field("loss", &self.loss)
            .field("result", &self.result)
            .finish_non_exhaustive()
    }
}

/// Takes turns as they are graded, and may stop the work.
pub(super) type Visit<'v, 'a> = &'v mut dyn FnMut(GradedTurn<'a>) -> ControlFlow<()>;

pub(super) fn hand_over<'a>(
    turns: impl IntoIterator<Item = GradedTurn<'a>>,
    visit: Visit<'_, 'a>,
) -> Result<()> {
    for turn in turns {
        if visit(turn).is_break() {
            return Err(Error::Stopped);
        }
    }
    Ok(())
}

/// For turns that each stand alone.
pub(super) fn each_turn<'a>(
    grader: &Grader<'a>,
    watch: &Watch,
    visit: Visit<'_, 'a>,
) -> Result<()> {
    let log = grader.log;
    let mut done = 0;
    for wave in log.turns.chunks(JOBS_AT_ONCE * JOB) {
        watch.check(Stage::Reviewing, done, log.turns.len())?;
        let parts = parallel::map(wave.chunks(JOB), |job| {
            let turns =
                job.iter().filter(|turn| grader.can_grade(turn) && !turn.lacks_cap(&log.rules));
            turns.map(|turn| GradedTurn::new(log, turn, grader.valued(turn))).collect::<Vec<_>>()
        });
        hand_over(parts.into_iter().flatten(), visit)?;
        done += wave.len();
    }
    Ok(())
}
