//! One turn of a comparison, roll by roll.

use super::Player;
use super::compare::Contest;
use crate::error::Result;
use crate::game::{Dice, Face, Rank, Rules, Situation, Throw};
use crate::sim::compare::Targets;
use crate::sim::dealing::{BLOCK, Deal, Dealer};
use crate::sim::reference;
use crate::watch::Watch;

pub(crate) struct Trace {
    pub target: Option<Rank>,
    pub rolls: Vec<TracedRoll>,
    pub score: Rank,
}

pub(crate) struct TracedRoll {
    pub throw: Throw,
    pub keep: Dice,
    /// Everything kept so far, this keep included.
    pub held: Dice,
    /// Each die of the keep with the line that kept it, if the strategy has lines.
    pub reasons: Vec<(Face, usize)>,
}

/// Turn number `turn`, from 1, with the dice that a comparison under the same seed gives it.
pub(crate) fn trace(
    rules: &Rules,
    player: &Player,
    targets: &Targets<Player>,
    dealer: Dealer,
    turn: u64,
    watch: &Watch,
) -> Result<Trace> {
    let contest = Contest::new(rules, std::slice::from_ref(player), targets, turn, watch)?;
    let (block, turn) = ((turn - 1) / BLOCK as u64, ((turn - 1) % BLOCK as u64) as usize);
    let mut deal = Deal::new();
    let target = contest.game.deal(dealer, block, &mut deal).map(|targets| targets[turn]);
    let situation = Situation { target, after: 0 };
    let (mut rolls, reasons) = (Vec::new(), player.reasons(rules, &situation));
    let watch = |kept: Dice, throw: Throw, held: Dice| {
        let reasons = reasons(kept, throw.dice());
        rolls.push(TracedRoll { throw, keep: held.minus(kept), held, reasons });
    };
    let score = reference::play_turn(
        contest.policies[0].play(situation),
        rules,
        deal.turns(0..BLOCK),
        turn,
        watch,
    );
    Ok(Trace { target, rolls, score })
}
