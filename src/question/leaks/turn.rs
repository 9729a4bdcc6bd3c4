//! The leaks of one turn: every keep of a play, set against those of the reference.

use super::leak::{Disagreement, Leak};
use crate::exact::{Odds, Payoff};
use crate::game::{Course, Dice, Holding, Situation};
use crate::message::Result;
use crate::strategy::{Chooser, Cover, Decision, Play, by_position};

/// Losses below this, relative to the largest payoff, are rounding.
const ROUNDING: f64 = 2e-13;

/// The audited play with all that it can come to, which is the same in every turn that uses it.
pub(super) struct Followed<'a> {
    course: Course<'a>,
    decisions: Vec<Decision>,
    /// The chance of each holding.
    reach: Vec<f64>,
}

/// The reference's play in one turn, with a keep for every position.
#[derive(Clone, Copy)]
pub(super) enum Reference<'a> {
    /// The best for the turn's payoff.
    Solved(&'a Play),
    Strategy(&'a Play),
}

/// The reference, and what it expects from each holding.
pub(super) struct ValuedReference<'a> {
    course: Course<'a>,
    reference: Reference<'a>,
    worths: Vec<f64>,
    tolerance: f64,
}

/// A decision in which the reference makes a keep of another worth.
#[derive(Clone, Copy)]
pub(super) struct Slip {
    /// Which of the followed play's decisions it is.
    pub place: usize,
    /// All the dice that the reference then holds.
    pub instead: Dice,
    pub should_bank: bool,
    pub frequency: f64,
    pub loss: f64,
}

impl<'a> Reference<'a> {
    pub fn play(self) -> &'a Play {
        let (Self::Solved(play) | Self::Strategy(play)) = self;
        play
    }
}

impl<'a> ValuedReference<'a> {
    pub fn new(course: Course<'a>, reference: Reference<'a>, payoff: &Payoff) -> Self {
        let worths = Odds::worth(reference.play(), course, payoff);
        Self { course, reference, worths, tolerance: ROUNDING * payoff.largest_size() }
    }

    /// What the reference expects from the whole turn.
    pub fn merit(&self) -> f64 {
        self.worths[Holding::START.index()]
    }

    fn worth(&self, from: Holding, held: Dice) -> f64 {
        self.worths[self.course.clock.next(from, held).index()]
    }

    /// Whether keeping the whole roll may stand for holding these dice `instead`.
    fn should_bank(&self, Decision { from, roll, .. }: Decision, instead: Dice) -> bool {
        let everything = from.kept.plus(roll);
        match self.reference {
            Reference::Solved(_) => {
                self.worth(from, instead) - self.worth(from, everything) <= self.tolerance
            }
            // Only what a strategy really does may be said of it.
            Reference::Strategy(_) => instead == everything,
        }
    }
}

impl<'a> Followed<'a> {
    /// The clock of `course` must be as fine as those of the play and of the reference.
    pub fn new(course: Course<'a>, play: &Play) -> Self {
        let decisions = play.decisions(course.rules, course.clock);
        Self { course, decisions, reach: play.reach(course.rules, course.clock) }
    }

    pub fn decision_count(&self) -> usize {
        self.decisions.len()
    }

    /// Gives `visit` each slip of a turn that comes up `turn_reach` times.
    pub fn each_slip(
        &self,
        valued: &ValuedReference<'_>,
        turn_reach: f64,
        mut visit: impl FnMut(Slip),
    ) {
        let mut place = 0;
        let mut others = Vec::new();
        for own in by_position(&self.decisions) {
            let Decision { from, roll, .. } = own[0];
            let reach = turn_reach * self.reach[from.index()] * roll.chance();
            others.clear();
            valued.reference.play().each_choice(from, roll, |held, weight| {
                others.push(Decision { from, roll, held, weight });
            });
            for &decision in own {
                each_alternative(decision, own, &others, |instead, weight| {
                    let loss = valued.worth(from, instead) - valued.worth(from, decision.held);
                    let frequency = reach * weight;
                    if loss.abs() > valued.tolerance && frequency > 0.0 {
                        let should_bank = valued.should_bank(decision, instead);
                        visit(Slip { place, instead, should_bank, frequency, loss });
                    }
                });
                place += 1;
            }
        }
    }

    /// A slip in full.
    pub fn leak(&self, slip: Slip, situation: Situation) -> Leak {
        let decision = self.decisions[slip.place];
        let Decision { from, roll, .. } = decision;
        let keep = decision.keep();
        let best = slip.instead.minus(from.kept);
        Leak {
            should_bank: slip.should_bank,
            frequency: slip.frequency,
            cost: slip.frequency * slip.loss,
            ..Leak::unweighed(self.course, Disagreement { from, roll, situation, best, keep })
        }
    }
}

/// A strategy's play as a reference. Off its own path it may have no keep, and then any legal one
/// will do, so it takes that of `solved`.
pub(super) fn play_everywhere(
    course: Course<'_>,
    choose: &Chooser<'_>,
    solved: &Play,
) -> Result<Play> {
    Play::of_choices(course, Cover::All, |from, roll| {
        Ok(choose(from, roll).unwrap_or_else(|_| solved.choices(from, roll)))
    })
}

/// Gives `visit` what the reference holds in place of one decision, with a chance of each. `own`
/// and `others` are all the keeps that the audited play and the reference make in that position.
///
/// What both would do in any case is no difference, so each keep is first paired with itself. The
/// rest of the decision's weight is shared among the keeps that the reference makes more often.
/// Say that the play keeps A 0.7 of the time and B 0.3, and the reference A 0.2, B 0.5 and C 0.3.
/// Then 0.5 of A is left, of which 0.2 goes to B and 0.3 to C. Nothing of B is left.
#[inline(always)]
fn each_alternative(
    decision: Decision,
    own: &[Decision],
    others: &[Decision],
    mut visit: impl FnMut(Dice, f64),
) {
    let left = decision.weight - chance_of_holding(others, decision.held);
    if left <= 0.0 {
        return;
    }
    if let [only] = others {
        visit(only.held, left);
        return;
    }
    let excess = |other: &Decision| (other.weight - chance_of_holding(own, other.held)).max(0.0);
    let total: f64 = others.iter().map(excess).sum();
    for other in others {
        let more_often = excess(other);
        if more_often > 0.0 {
            visit(other.held, left * more_often / total);
        }
    }
}

fn chance_of_holding(keeps: &[Decision], held: Dice) -> f64 {
    keeps.iter().filter(|keep| keep.held == held).map(|keep| keep.weight).sum()
}
