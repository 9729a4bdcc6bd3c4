//! One turn of a comparison, roll by roll.

use super::ComparePlan;
use crate::game::{Dice, Face, Holding, Score, Throw};
use crate::player::Player;
use crate::sim::compare::Faced;
use crate::sim::dealing::{BLOCK, Deal, Dealer};
use crate::sim::{Leads, reference};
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
    /// Turn number `turn`, from 1, of the plan's first player.
    pub(super) fn trace(&self, player: &Player, dealer: Dealer, turn: u64) -> Trace {
        let (block, turn) = ((turn - 1) / BLOCK as u64, ((turn - 1) % BLOCK as u64) as usize);
        let (rules, mut deal) = (&self.game.rules, Deal::new());
        let situation = Leads::situation(
            self.game.deal(dealer, block, &mut deal).as_ref().map(Faced::leads),
            turn,
            0,
        );
        let (table, dice) = (&self.game.players[0], deal.turns(0..BLOCK));
        let member = (!player.members().is_empty()).then(|| table.member(dice, turn));
        let player = member.map_or(player, |member| &player.members()[member].0);
        let (mut rolls, reasons) = (Vec::new(), player.reasons(rules, situation));
        let play = table.play_in(situation, dice, turn);
        let watch = |from: Holding, throw: Throw, held: Dice| {
            let (keep, choices) = (held.minus(from.kept), play.choices(from, throw.dice()));
            let draw = f64::from(dice.next_roll(turn, rules, from).1) / DRAWS;
            let (reasons, draw) =
                (reasons(from, throw.dice(), keep), (choices.len() > 1).then_some(draw));
            rolls.push(TracedRoll { throw, keep, held, reasons, choices, draw });
        };
        let score = reference::play_turn(play, rules, dice, turn, watch);
        Trace {
            cap: (situation.cap > 0).then_some(situation.cap.into()),
            target: situation.target.map(|target| rules.score_at(target)),
            rolls,
            score: rules.score_at(score),
            member,
        }
    }
}
