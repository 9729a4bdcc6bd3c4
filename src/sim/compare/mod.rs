//! Several strategies, each playing the same dice against the same targets.

mod tally;

use std::ops::Range;

pub(crate) use tally::{CompareTally, Gaps};
use tally::{Counter, Pairing, UNPLAYED};

use super::dealing::{BLOCK, Deal, Dealer, Stream, turns_in_block};
use super::{Check, Leads, PolicyTable, Simulation};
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

pub(crate) struct CompareGame {
    pub rules: Rules,
    pub ties: Ties,
    pub players: Vec<PolicyTable>,
    pub targets: Targets<PolicyTable>,
    /// The players whose turns are set side by side.
    pub pairs: Vec<[usize; 2]>,
    pub turns: u64,
}

/// The targets of a block's turns, and their caps if the opponent sets those too.
pub(crate) struct Faced([Rank; BLOCK], Option<Box<[Rank; BLOCK]>>);

impl Faced {
    pub fn leads(&self) -> Leads<'_> {
        Leads { targets: &self.0, caps: self.1.as_deref() }
    }
}

/// A block of turns, ready for each strategy to play.
struct Dealt {
    deal: Box<Deal>,
    turns: usize,
    targets: Option<Faced>,
    /// What each strategy scored.
    ranks: Vec<[Rank; BLOCK]>,
}

impl Dealt {
    fn new(players: usize) -> Self {
        let ranks = vec![[Rank::BUST; BLOCK]; players];
        Self { deal: Deal::new(), turns: 0, targets: None, ranks }
    }
}

impl CompareGame {
    /// Deals a block's dice into `deal`, and returns its turns' targets.
    pub fn deal(&self, dealer: Dealer, block: u64, deal: &mut Deal) -> Option<Faced> {
        let mut caps =
            self.rules.leader_caps().then(|| Box::new([Rank(*self.rules.caps().end()); BLOCK]));
        let targets = match &self.targets {
            Targets::None => None,
            Targets::Fixed(target) => Some([*target; BLOCK]),
            Targets::SetBy(opponent) => {
                let mut targets = [Rank::BUST; BLOCK];
                deal.deal(dealer, Stream::OPPONENT, block);
                opponent.play(
                    dealer.kernel,
                    deal.turns(0..BLOCK),
                    None,
                    OPPONENT_AFTER,
                    &mut targets,
                );
                if let Some(caps) = &mut caps {
                    opponent.cap_each(
                        dealer.kernel,
                        deal.turns(0..BLOCK),
                        |_| Situation::opening(OPPONENT_AFTER),
                        &mut caps[..],
                    );
                }
                Some(targets)
            }
        };
        deal.deal(dealer, Stream::PLAYERS, block);
        targets.map(|targets| Faced(targets, caps))
    }
}

impl Simulation for CompareGame {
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
        let outcomes = self.rules.outcomes();
        let mut counters: Vec<Counter> =
            self.players.iter().map(|_| Counter::new(&self.rules, &outcomes)).collect();
        let span = (self.players.len() / 2).clamp(1, LONGEST_SPAN);
        let mut dealt: Vec<Dealt> = (0..span).map(|_| Dealt::new(self.players.len())).collect();
        let pairing = Pairing::new(&self.rules, self.ties);
        let (mut gaps, mut total) = (vec![Gaps::default(); self.pairs.len()], 0);
        for first in blocks.clone().step_by(span) {
            dealt.truncate((blocks.end - first) as usize);
            for (block, dealt) in (first..).zip(&mut dealt) {
                dealt.turns = turns_in_block(self.turns, block);
                dealt.targets = self.deal(dealer, block, &mut dealt.deal);
                total += dealt.turns as u64;
            }
            for (index, (player, counter)) in self.players.iter().zip(&mut counters).enumerate() {
                for Dealt { deal, turns, targets, ranks } in &mut dealt {
                    let (dice, ranks) = (deal.turns(0..*turns), &mut ranks[index]);
                    player.play(
                        dealer.kernel,
                        dice,
                        targets.as_ref().map(Faced::leads),
                        0,
                        &mut ranks[..*turns],
                    );
                    ranks[*turns..].fill(UNPLAYED);
                    counter.count(dealer.kernel, ranks, targets.as_ref().map(|faced| &faced.0));
                }
            }
            for Dealt { targets, ranks, .. } in &dealt {
                for (pair, gaps) in self.pairs.iter().zip(&mut gaps) {
                    let [a, b] = pair.map(|player| &ranks[player]);
                    gaps.add(
                        pairing.gaps(
                            dealer.kernel,
                            [a, b, targets.as_ref().map_or(a, |faced| &faced.0)],
                        ),
                    );
                }
            }
        }
        Ok(CompareTally {
            turns: total,
            gaps,
            players: counters.into_iter().map(Counter::finish).collect(),
        })
    }
}
