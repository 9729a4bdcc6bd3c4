//! The leaks of one turn: every keep of a play, set against those of the reference.

use super::leak::{Disagreement, Leak};
use crate::exact::round::TurnNode;
use crate::exact::{Odds, Payoff};
use crate::game::{Course, Dice, Holding, Rules};
use crate::strategy::{Decision, Play};

/// Losses below this, relative to the largest payoff, are rounding.
const ROUNDING: f64 = 2e-13;

pub(super) struct AuditedTurn {
    pub leaks: Vec<Leak>,
    /// What the reference expects from the turn, once it is reached.
    pub reference_merit: f64,
}

pub(super) fn audit_turn(
    rules: &Rules,
    play: &Play,
    reference: &Play,
    turn: TurnNode,
    payoff: &Payoff,
) -> AuditedTurn {
    let situation = turn.situation;
    let course =
        Course::new(rules, situation.cap).at_least(play.clock()).at_least(reference.clock());
    let worths = Odds::worth(reference, course, payoff);
    let reach = play.reach(rules, course.clock);
    let tolerance = ROUNDING * payoff.largest_size();

    let mut leaks = Vec::new();
    for decision in play.decisions(rules, course.clock) {
        let Decision { from, roll, held, .. } = decision;
        let worth = |held: Dice| worths[course.clock.next(from, held).index()];
        for other in done_instead(decision, play, reference) {
            let loss = worth(other.held) - worth(held);
            let frequency = turn.reach * reach[from.index()] * roll.chance() * other.weight;
            if loss.abs() > tolerance && frequency > 0.0 {
                let keep = decision.keep();
                let best = other.held.minus(from.kept);
                leaks.push(Leak {
                    should_bank: worth(other.held) - worth(from.kept.plus(roll)) <= tolerance,
                    frequency,
                    cost: frequency * loss,
                    ..Leak::unweighed(course, Disagreement { from, roll, situation, best, keep })
                });
            }
        }
    }
    AuditedTurn { leaks, reference_merit: worths[Holding::START.index()] }
}

/// All the dice that are held after a keep, and a chance of that.
struct Alternative {
    held: Dice,
    weight: f64,
}

/// What the reference does in place of one decision of `play`.
///
/// What both would do in any case is no difference, so each keep is first paired with itself. The
/// rest of the decision's weight is shared among the keeps that the reference makes more often.
/// Say that `play` keeps A 0.7 of the time and B 0.3, and the reference A 0.2, B 0.5 and C 0.3.
/// Then 0.5 of A is left, of which 0.2 goes to B and 0.3 to C. Nothing of B is left.
fn done_instead(decision: Decision, play: &Play, reference: &Play) -> Vec<Alternative> {
    let Decision { from, roll, .. } = decision;
    let mut shared = 0.0;
    let mut alternatives = Vec::new();
    reference.each_choice(from, roll, |held, weight| {
        if held == decision.held {
            shared += weight;
        }
        let own = chance_of_holding(play, from, roll, held);
        if weight > own {
            alternatives.push(Alternative { held, weight: weight - own });
        }
    });
    let left = (decision.weight - shared).max(0.0);
    let total: f64 = alternatives.iter().map(|alternative| alternative.weight).sum();
    for alternative in &mut alternatives {
        alternative.weight = left * alternative.weight / total;
    }
    alternatives
}

fn chance_of_holding(play: &Play, from: Holding, roll: Dice, wanted: Dice) -> f64 {
    let mut chance = 0.0;
    play.each_choice(from, roll, |held, weight| {
        if held == wanted {
            chance += weight;
        }
    });
    chance
}
