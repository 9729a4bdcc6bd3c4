//! One turn of a comparison, roll by roll.

use super::plan::ComparePlan;
use crate::game::{Dice, Face, Score, Standing, Throw, Turn};
use crate::message::Result;
use crate::player::Player;
use crate::sim::Leads;
use crate::sim::compare::ToBeat;
use crate::sim::dealing::{BLOCK, Deal, Dealer};
use crate::sim::reference::{Step, step_turn};
use crate::strategy::DRAWS;

/// One turn of a [`Comparison`](super::Comparison), roll by roll.
///
/// ```
/// use midnight_sim::{Comparison, Player, Rules};
///
/// let trace = Comparison::new(Rules::default()).seed(7).trace(&Player::built_in("greedy")?, 42)?;
/// let first = &trace.rolls[0];
/// assert_eq!([first.throw.to_string(), first.keep.to_string()], ["145632", "146"]);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// The score to beat.
    pub target: Option<Score>,
    /// The rolls that the opponent used, where those are the most.
    pub cap: Option<usize>,
    /// Each roll, in order.
    pub rolls: Vec<TracedRoll>,
    /// How the turn ended.
    pub score: Score,
    /// The member that a crowd drew for the turn, as an index into [`Player::members`].
    pub member: Option<usize>,
}

/// One roll of a [`Trace`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TracedRoll {
    /// The dice as they fell.
    pub throw: Throw,
    /// Those that were kept from it.
    pub keep: Dice,
    /// Everything kept so far, this keep included.
    pub held: Dice,
    /// Each die of the keep with the line that kept it, from 1, if the strategy has lines.
    pub reasons: Vec<(Face, usize)>,
    /// Every keep that it might have made, with its chance, likeliest first.
    pub choices: Vec<(Dice, f64)>,
    /// If there were several, the number from 0 to 1 that fell on one of them, laid end to end.
    pub draw: Option<f64>,
}

impl ComparePlan {
    /// The turn with this `number`, from 1, of the plan's first player.
    pub(super) fn trace(&self, player: &Player, dealer: Dealer, number: u64) -> Result<Trace> {
        let rules = &self.game.rules;
        let block = (number - 1) / BLOCK as u64;
        let place = ((number - 1) % BLOCK as u64) as usize;
        let mut deal = Deal::new();
        let to_beat = self.game.deal(dealer, block, &mut deal);
        let situation = Leads::situation(to_beat.as_ref().map(ToBeat::leads), place, 0);
        let dice = deal.turns(0..BLOCK);

        let table = &self.game.players[0];
        let play = table.play_in(situation, dice, place);
        let turn = Turn::in_round(rules, situation, Standing::default());
        let stepped = step_turn(turn.clone(), play, rules, dice, place)?;

        let is_crowd = !player.members().is_empty();
        let member = is_crowd.then(|| table.member(dice, place));
        let player = member.map_or(player, |member| &player.members()[member].0);
        let reasons = player.reasons(rules, situation);
        let mut rolls = Vec::new();
        for Step { from, throw, draw, keep } in stepped.steps {
            let choices = play.choices(from, throw.dice());
            rolls.push(TracedRoll {
                throw,
                keep,
                held: from.kept.plus(keep),
                reasons: reasons(from, throw.dice(), keep),
                draw: (choices.len() > 1).then_some(f64::from(draw) / DRAWS),
                choices,
            });
        }
        Ok(Trace { target: turn.target(), cap: turn.cap(), rolls, score: stepped.score, member })
    }
}
