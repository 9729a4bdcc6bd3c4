//! Several strategies, each playing the same dice against the same targets.

mod gaps;
mod lanes;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use gaps::Gaps;
use gaps::Pairing;
pub(crate) use tally::CompareTally;
use tally::{Counter, UNPLAYED};

use super::dealing::{BLOCK, Deal, Dealer, Stream, Throws, turns_in_block};
use super::kernel::Kernel;
use super::player::{Leads, PolicyTable};
use super::runner::{Check, Simulation};
use crate::game::{Rank, Rules, Situation, Ties};
use crate::message::Result;

/// Where each turn's target comes from.
#[derive(Clone, Copy)]
pub(crate) enum Targets<Opponent> {
    None,
    Fixed(Rank),
    SetBy(Opponent),
}

/// The opponent rolls first of two.
pub(crate) const OPPONENT_AFTER: usize = 1;

/// Many strategies' tables push one another out of the cache, so each strategy plays a span of
/// blocks before the next begins. A few do better with one block, whose dice stay in the cache.
const LONGEST_SPAN: usize = 16;

pub(crate) struct CompareSimulation {
    pub rules: Rules,
    pub ties: Ties,
    pub players: Vec<PolicyTable>,
    pub targets: Targets<PolicyTable>,
    pub pairs: Vec<Pair>,
    pub turns: u64,
}

/// Two players whose turns are set side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub baseline: usize,
    pub player: usize,
}

/// What each turn of a block must beat.
pub(crate) struct ToBeat {
    targets: [Rank; BLOCK],
    /// Where the opponent sets those too.
    caps: Option<Box<[Rank; BLOCK]>>,
}

impl ToBeat {
    pub fn leads(&self) -> Leads<'_> {
        Leads { targets: &self.targets, caps: self.caps.as_deref() }
    }
}

/// A block of turns, ready for each strategy to play.
struct Dealt {
    deal: Box<Deal>,
    turns: usize,
    /// Absent in solo play.
    to_beat: Option<ToBeat>,
    /// What each strategy scored.
    ranks: Vec<[Rank; BLOCK]>,
}

impl Dealt {
    fn new(players: usize) -> Self {
        let ranks = vec![[Rank::BUST; BLOCK]; players];
        Self { deal: Deal::new(), turns: 0, to_beat: None, ranks }
    }

    fn targets(&self) -> Option<&[Rank; BLOCK]> {
        self.to_beat.as_ref().map(|to_beat| &to_beat.targets)
    }

    /// Fills in the ranks of the player with this `index`.
    fn play(&mut self, kernel: Kernel, index: usize, player: &PolicyTable) {
        let dice = self.deal.turns(0..self.turns);
        let leads = self.to_beat.as_ref().map(ToBeat::leads);
        let (played, unplayed) = self.ranks[index].split_at_mut(self.turns);
        player.play(kernel, dice, leads, 0, played);
        unplayed.fill(UNPLAYED);
    }

    fn gaps(&self, kernel: Kernel, pairing: &Pairing, pair: Pair) -> Gaps {
        let baseline = &self.ranks[pair.baseline];
        // Solo turns have no wins to count, so any targets will do.
        let targets = self.targets().unwrap_or(baseline);
        pairing.gaps(kernel, baseline, &self.ranks[pair.player], targets)
    }
}

impl CompareSimulation {
    /// Deals a block's dice into `deal`, and returns its turns' targets.
    pub fn deal(&self, dealer: Dealer, block: u64, deal: &mut Deal) -> Option<ToBeat> {
        let to_beat = match &self.targets {
            Targets::None => None,
            Targets::Fixed(target) => Some(self.all_facing(*target)),
            Targets::SetBy(opponent) => {
                deal.deal(dealer, Stream::OPPONENT, block);
                Some(self.set_by(opponent, dealer.kernel, deal.turns(0..BLOCK)))
            }
        };
        deal.deal(dealer, Stream::PLAYERS, block);
        to_beat
    }

    /// Plays these blocks as a run would that ends after `last_turn`.
    pub fn play_up_to(&self, dealer: Dealer, blocks: Range<u64>, last_turn: u64) -> CompareTally {
        let outcomes = self.rules.outcomes();
        let mut counters: Vec<Counter> =
            self.players.iter().map(|_| Counter::new(&self.rules, &outcomes)).collect();
        let span = (self.players.len() / 2).clamp(1, LONGEST_SPAN);
        let mut dealt: Vec<Dealt> = (0..span).map(|_| Dealt::new(self.players.len())).collect();
        let pairing = Pairing::new(&self.rules, self.ties);
        let mut gaps = vec![Gaps::default(); self.pairs.len()];
        let mut turns = 0;
        for first in blocks.clone().step_by(span) {
            dealt.truncate((blocks.end - first) as usize);
            for (block, dealt) in (first..).zip(&mut dealt) {
                dealt.turns = turns_in_block(last_turn, block);
                dealt.to_beat = self.deal(dealer, block, &mut dealt.deal);
                turns += dealt.turns as u64;
            }
            for (index, (player, counter)) in self.players.iter().zip(&mut counters).enumerate() {
                for dealt in &mut dealt {
                    dealt.play(dealer.kernel, index, player);
                    counter.count(dealer.kernel, &dealt.ranks[index], dealt.targets());
                }
            }
            for dealt in &dealt {
                for (&pair, gaps) in self.pairs.iter().zip(&mut gaps) {
                    gaps.add(dealt.gaps(dealer.kernel, &pairing, pair));
                }
            }
        }
        let players = counters.into_iter().map(Counter::finish).collect();
        CompareTally { turns, players, gaps }
    }

    /// Any cap is the loosest.
    fn all_facing(&self, target: Rank) -> ToBeat {
        let loosest = Rank(*self.rules.caps().end());
        let caps = self.rules.leader_caps().then(|| Box::new([loosest; BLOCK]));
        ToBeat { targets: [target; BLOCK], caps }
    }

    fn set_by(&self, opponent: &PolicyTable, kernel: Kernel, dice: Throws<'_>) -> ToBeat {
        let mut to_beat = self.all_facing(Rank::BUST);
        opponent.play(kernel, dice, None, OPPONENT_AFTER, &mut to_beat.targets);
        if let Some(caps) = &mut to_beat.caps {
            opponent.cap_each(kernel, dice, |_| Situation::opening(OPPONENT_AFTER), &mut caps[..]);
        }
        to_beat
    }
}

impl Simulation for CompareSimulation {
    type Tally = CompareTally;

    fn total(&self) -> u64 {
        self.turns
    }

    fn blocks(&self) -> u64 {
        self.turns.div_ceil(BLOCK as u64)
    }

    fn cost(&self) -> u64 {
        // A job's own tally grows with the strategies, so its turns must not shrink with them.
        2
    }

    fn play(&self, dealer: Dealer, blocks: Range<u64>, _: Check<'_>) -> Result<CompareTally> {
        Ok(self.play_up_to(dealer, blocks, self.turns))
    }
}
