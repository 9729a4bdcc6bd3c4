//! Grading each roll of one turn.

use super::best_keeps::BestKeeps;
use super::results::GradedRoll;
use crate::exact::best_play::Values;
use crate::game::{Scoreboard, Situation, Totals};
use crate::log::{Log, LoggedTurn};

/// A logged turn, with all that it is graded by.
#[derive(Clone, Copy)]
pub(super) struct ValuedTurn<'a> {
    pub log: &'a Log,
    pub turn: &'a LoggedTurn,
    pub situation: Situation,
    /// How its race or match stood. A playoff has none.
    pub board: Option<&'a Scoreboard>,
    pub values: &'a Values,
    /// Those of the values, where many turns share them.
    pub best_keeps: Option<&'a BestKeeps>,
}

impl ValuedTurn<'_> {
    /// What all its keeps give away.
    pub fn loss(self) -> f64 {
        self.grade().map(|graded| graded.loss).sum()
    }

    pub fn grade(self) -> impl Iterator<Item = GradedRoll> {
        let Self { log, turn, situation, board, values, best_keeps } = self;
        let target = situation.target.map(|target| log.rules.score_at(target));
        let Totals { to_go, rival_to_go, lead, turns_left } = situation.totals;
        let is_in_race = board.is_some_and(|board| board.contest().goal().is_some());
        let is_in_match = board.is_some() && !is_in_race;
        log.rolls(turn).map(move |logged| {
            let from = logged.from;
            let best = match best_keeps {
                Some(remembered) => remembered.of(values, from, logged.roll),
                None => values.best(from, logged.roll),
            };
            let before_roll = values.of(from).merit;
            let after_best = values.of(from.after(best)).merit;
            let loss = after_best - values.of(from.after(logged.keep)).merit;
            let place = log.place_of_roll(turn, from.rolls);
            GradedRoll {
                file: place.file,
                line: place.line,
                kept: from.kept,
                roll: logged.roll,
                target,
                after: situation.after,
                roll_number: usize::from(from.rolls) + 1,
                cap: (situation.cap > 0).then_some(situation.cap.into()),
                keep: logged.keep,
                best,
                luck: after_best - before_roll,
                loss: if loss > values.tolerance { loss } else { 0.0 },
                to_go: is_in_race.then_some(to_go.into()),
                rival_to_go: is_in_race.then_some(rival_to_go.into()),
                lead: board.map(|_| lead.into()),
                turns_left: is_in_match.then_some(turns_left.into()),
            }
        })
    }
}
