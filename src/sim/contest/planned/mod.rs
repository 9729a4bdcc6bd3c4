//! The turns of `planner` in a game that is not solved ahead. Most have a payoff of their own.
//!
//! Solving each of them is slow, and nearly all of the solution is for dice that do not fall. So the
//! hands are [valued roughly](rough), for many turns at once, and each turn then follows *every* keep
//! that may be the best. If they all end alike, that is how the turn ends. Only if not is it solved.
//!
//! # Example
//!
//! Worths are known to within 0.001, and a roll's keeps seem to be worth 0.52, 0.5195 and 0.47. The
//! planner makes one of the first two. If both go on to score 21 with this turn's dice, it scores 21.
//! If one scores 21 and the other 19, the turn is solved and played again.

mod dominance;
mod options;
mod rough;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::exact::Payoff;
use crate::exact::contest::Planner;
use crate::game::{Contest, Hands, Holding, Rank, Rules, Score, Scoreboard};
use crate::sim::dealing::Throws;
use crate::sim::{Kernel, reference};
use options::Options;
pub(super) use rough::LANES;
use rough::{PAYOFF_ERROR, RoughSolver, Worths};

pub(crate) struct PlannedTurns {
    pub(super) planner: Arc<Planner>,
    solver: RoughSolver,
    options: Options,
}

/// A turn to play.
pub(super) struct PlannedTurn {
    /// Its place among the dice.
    pub turn: usize,
    pub board: Scoreboard,
}

impl PlannedTurn {
    /// Scores from this one up all come to the same, as those do that end a plain race.
    fn enough(&self, rules: &Rules) -> Rank {
        let Contest::Race { goal } = self.board.contest() else { return Rank(u8::MAX) };
        let to_go = goal - self.board.totals()[self.board.seat()];
        rules.rank(Score::Points(to_go.min(rules.most_points().into()) as u8))
    }
}

impl PlannedTurns {
    pub fn new(planner: Arc<Planner>) -> Self {
        let hands = planner.hands();
        Self { solver: RoughSolver::new(hands), options: Options::new(hands), planner }
    }

    fn hands(&self) -> &Hands {
        self.planner.hands()
    }

    /// The score of each of up to [`LANES`] turns, or one that comes to the same.
    pub(super) fn play(
        &self,
        kernel: Kernel,
        dice: Throws<'_>,
        turns: &[PlannedTurn],
    ) -> Vec<Rank> {
        let worths = self.worths(kernel, turns);
        let mut scores = Vec::with_capacity(turns.len());
        for (lane, turn) in turns.iter().enumerate() {
            let sure = self.sure_score(&worths, lane, dice, turn);
            scores.push(sure.unwrap_or_else(|| self.solved_score(dice, turn)));
        }
        scores
    }

    fn worths(&self, kernel: Kernel, turns: &[PlannedTurn]) -> Worths {
        let payoff = |turn: &PlannedTurn| self.planner.payoff_within(&turn.board, PAYOFF_ERROR);
        let payoffs: Vec<Payoff> = turns.iter().map(payoff).collect();
        self.solver.worths(kernel, &payoffs)
    }

    /// Nothing, if it depends on a choice that is too close to call.
    fn sure_score(
        &self,
        worths: &Worths,
        lane: usize,
        dice: Throws<'_>,
        turn: &PlannedTurn,
    ) -> Option<Rank> {
        let hands = self.hands();
        let rules = hands.course().rules;
        let mut score = None;
        let mut reached = Vec::with_capacity(16);
        reached.push(hands.of(Holding::START));
        let mut followed = 0;
        while let Some(&hand) = reached.get(followed) {
            followed += 1;
            if let Some(rank) = self.solver.rank_of(hand) {
                let rank = rank.min(turn.enough(rules));
                if *score.get_or_insert(rank) != rank {
                    return None;
                }
                continue;
            }
            let roll = dice.next_place(turn.turn, rules, hands.example(hand.index()));
            for next in worths.may_be_best(lane, self.options.of(hand, roll)) {
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
        score
    }

    fn solved_score(&self, dice: Throws<'_>, turn: &PlannedTurn) -> Rank {
        let play = self.planner.play(&turn.board);
        reference::ending(&play, self.hands().course().rules, dice, turn.turn).rank
    }
}
