//! Several strategies, each playing the same dice against the same targets.

mod tally;

use std::ops::Range;

pub(crate) use tally::{CompareTally, Gaps};
use tally::{Counter, UNPLAYED};

use super::dealing::{BLOCK, Deal, Dealer, Stream, turns_in_block};
use super::{FixedPlayer, Game};
use crate::error::Result;
use crate::game::{Rank, Rules, Ties};

/// Where each turn's target comes from.
#[derive(Clone, Copy)]
pub(crate) enum Targets<Opponent> {
    None,
    Fixed(Rank),
    SetBy(Opponent),
}

/// The opponent rolls first of two.
pub(crate) const OPPONENT_AFTER: usize = 1;

pub(crate) struct CompareGame {
    pub rules: Rules,
    pub ties: Ties,
    pub players: Vec<FixedPlayer>,
    pub targets: Targets<FixedPlayer>,
    pub turns: u64,
}

impl CompareGame {
    /// The targets of a block's turns. `deal` is scratch space.
    pub fn targets(&self, dealer: Dealer, block: u64, deal: &mut Deal) -> Option<[Rank; BLOCK]> {
        match &self.targets {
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
                Some(targets)
            }
        }
    }
}

impl Game for CompareGame {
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

    fn play(&self, dealer: Dealer, blocks: Range<u64>) -> Result<CompareTally> {
        let (mut deal, outcomes) = (Deal::new(), self.rules.outcomes());
        let mut counters: Vec<Counter> =
            self.players.iter().map(|_| Counter::new(&self.rules, self.ties, &outcomes)).collect();
        let (mut baseline, mut others) = ([Rank::BUST; BLOCK], [Rank::BUST; BLOCK]);
        let mut total = 0;
        for block in blocks {
            let turns = turns_in_block(self.turns, block);
            let targets = self.targets(dealer, block, &mut deal);
            deal.deal(dealer, Stream::PLAYERS, block);
            for (index, (player, counter)) in self.players.iter().zip(&mut counters).enumerate() {
                let ranks = if index == 0 { &mut baseline } else { &mut others };
                player.play(
                    dealer.kernel,
                    deal.turns(0..turns),
                    targets.as_ref(),
                    0,
                    &mut ranks[..turns],
                );
                ranks[turns..].fill(UNPLAYED);
                counter.count(dealer.kernel, ranks, targets.as_ref());
                if index > 0 {
                    counter.pair(
                        dealer.kernel,
                        &others,
                        &baseline,
                        targets.as_ref().unwrap_or(&baseline),
                    );
                }
            }
            total += turns as u64;
        }
        Ok(CompareTally {
            turns: total,
            players: counters.into_iter().map(Counter::finish).collect(),
        })
    }
}
