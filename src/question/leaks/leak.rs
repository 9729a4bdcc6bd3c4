//! One decision in which a strategy falls short.

use std::cmp::Ordering;
use std::sync::Arc;

use super::phase::{Footing, Phase};
use crate::game::{Clock, Contest, Course, Dice, Holding, Rules, Score, Scoreboard, Situation};

/// A decision in which the strategy's keep is worth less than the best one.
///
/// In a race or a match it stands for that decision in all the turns of one phase and footing. Its
/// target and seats to come are then those of its [occasion](Self::occasion).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leak {
    /// The dice kept from earlier rolls.
    pub kept: Dice,
    /// The dice just thrown.
    pub roll: Dice,
    /// The score to beat.
    pub target: Option<Score>,
    /// The seats still to roll.
    pub after: usize,
    /// What the strategy keeps.
    pub keep: Dice,
    /// What best play keeps.
    pub best: Dice,
    /// Whether keeping everything is as good as `best`, which may roll on only for a better score.
    pub should_bank: bool,
    /// The chance that a turn meets this decision, or how often a race or a match does.
    pub frequency: f64,
    /// The frequency times the loss.
    pub cost: f64,
    /// The line that kept a die too many, or else the last die, from 1.
    pub line: Option<usize>,
    /// Which of the turn's rolls it is, from 1, if the rules or a strategy count them.
    pub roll_number: Option<usize>,
    /// The rolls that the first seat used, where those are the most.
    pub cap: Option<usize>,
    /// In a race or a match, the turn in which it costs most.
    pub occasion: Option<Occasion>,
    pub(crate) from: Holding,
    pub(crate) situation: Situation,
}

/// One turn of a race or a match in which a leak comes up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Occasion {
    /// How the game stands. In a match of two only the lead counts, so the lower total is 0.
    pub scoreboard: Arc<Scoreboard>,
    /// How far the player is ahead of the best other total.
    pub lead: i32,
    /// In a race, the points that it still needs.
    pub to_go: Option<u32>,
    /// How near the end it is.
    pub phase: Phase,
    /// How the player stands before it.
    pub footing: Footing,
    /// What the keep loses in this very turn.
    pub loss: f64,
    /// How much of the leak's cost is from this turn, without its sign.
    pub(super) weight: f64,
}

impl Occasion {
    /// A turn in which a keep loses `loss`, and which begins with this `chance` of winning.
    pub(crate) fn new(rules: &Rules, board: Arc<Scoreboard>, chance: f64, loss: f64) -> Self {
        let totals = board.situation(rules).totals;
        Self {
            lead: totals.lead.into(),
            to_go: board.contest().goal().map(|_| totals.to_go.into()),
            phase: Phase::of(rules, board.contest(), totals),
            footing: Footing::of(chance, board.totals().len()),
            loss,
            weight: loss.abs(),
            scoreboard: board,
        }
    }
}

/// A position in which a strategy and best play keep different dice. It tells one leak from
/// another, and its fields are in the order that ranks leaks of equal cost.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Disagreement {
    pub from: Holding,
    pub roll: Dice,
    pub situation: Situation,
    pub best: Dice,
    pub keep: Dice,
}

impl Leak {
    /// The same, as it comes up in one turn of a race or a match.
    pub(crate) fn on(self, occasion: Occasion) -> Self {
        let board = &occasion.scoreboard;
        let has_rounds = !matches!(board.contest(), Contest::Race { .. });
        let after = if has_rounds { board.after() } else { 0 };
        Self { after, occasion: Some(occasion), ..self }
    }

    /// One that has yet to be given its frequency and cost.
    pub(crate) fn unweighed(course: Course<'_>, disagreement: Disagreement) -> Self {
        let Disagreement { from, roll, situation, best, keep } = disagreement;
        Self {
            kept: from.kept,
            roll,
            target: situation.target.map(|target| course.rules.score_at(target)),
            after: situation.after,
            keep,
            best,
            should_bank: false,
            frequency: 0.0,
            cost: 0.0,
            line: None,
            roll_number: (course.clock != Clock::Off).then_some(usize::from(from.rolls) + 1),
            cap: (situation.cap > 0).then_some(situation.cap.into()),
            occasion: None,
            from,
            situation,
        }
    }

    pub(super) fn disagreement(&self) -> Disagreement {
        let Self { from, roll, situation, best, keep, .. } = *self;
        Disagreement { from, roll, situation, best, keep }
    }

    pub(crate) fn costliest_first(&self, other: &Self) -> Ordering {
        let by_cost = other.cost.total_cmp(&self.cost);
        by_cost.then_with(|| self.disagreement().cmp(&other.disagreement()))
    }
}
