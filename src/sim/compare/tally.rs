//! Counting a comparison's turns.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::gaps::Gaps;
use super::lanes::{Ranks, total, vectors};
use crate::game::{MOST_RANKS, Rank, Rules};
use crate::sim::dealing::BLOCK;
use crate::sim::kernel::Kernel;
use crate::sim::runner::Tally;

/// Fills up the last block. No rules have so high a rank.
pub(super) const UNPLAYED: Rank = Rank(MOST_RANKS as u8 - 1);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompareTally {
    pub turns: u64,
    /// Each player's turns by target and then by rank. Solo turns count as facing a bust.
    pub players: Vec<Vec<[u64; MOST_RANKS]>>,
    /// One for each of the game's pairs.
    pub gaps: Vec<Gaps>,
}

impl Tally for CompareTally {
    fn count(&self) -> u64 {
        self.turns
    }

    fn merge(&mut self, later: Self) {
        self.turns += later.turns;
        for (player, more) in self.players.iter_mut().zip(later.players) {
            let counts = player.as_flattened_mut().iter_mut();
            for (count, more) in counts.zip(more.as_flattened()) {
                *count += more;
            }
        }
        for (gaps, more) in self.gaps.iter_mut().zip(later.gaps) {
            gaps.add(more);
        }
    }
}

/// One strategy's tally for one job, which is too short to overflow 32 bits.
pub(super) struct Counter<'a> {
    rules: &'a Rules,
    outcomes: &'a [Rank],
    /// By target and then by rank.
    counts: Box<[[u32; MOST_RANKS]; MOST_RANKS]>,
}

impl<'a> Counter<'a> {
    pub fn new(rules: &'a Rules, outcomes: &'a [Rank]) -> Self {
        Self { rules, outcomes, counts: bytemuck::zeroed_box() }
    }

    pub fn count(&mut self, kernel: Kernel, ranks: &Ranks, targets: Option<&Ranks>) {
        match targets {
            Some(targets) => kernel.run(
                #[inline(always)]
                || self.count_by_target(ranks, targets),
            ),
            None => dispatch!(kernel.level, simd => self.count_solo(simd, ranks)),
        }
    }

    /// Vectors work out each turn's cell, and a bare loop does the counting.
    #[inline(always)]
    fn count_by_target(&mut self, ranks: &Ranks, targets: &Ranks) {
        let mut cells = [0; BLOCK];
        for turn in 0..BLOCK {
            cells[turn] = u16::from(targets[turn].0) * MOST_RANKS as u16 + u16::from(ranks[turn].0);
        }
        let counts = self.counts.as_flattened_mut();
        for &cell in &cells {
            // The remainder is a mask, and does for a bounds check.
            counts[usize::from(cell) % counts.len()] += 1;
        }
    }

    /// With so few outcomes, a pass over the block for each is quicker than a step for each turn.
    #[inline(always)]
    fn count_solo<S: Simd>(&mut self, simd: S, ranks: &Ranks) {
        let zero = u8x64::splat(simd, 0);
        let one = u8x64::splat(simd, 1);
        for outcome in self.outcomes {
            let wanted = u8x64::splat(simd, outcome.0);
            let mut counts = zero;
            for ranks in vectors(ranks) {
                counts += u8x64::load_array_ref(simd, ranks).simd_eq(wanted).select(one, zero);
            }
            self.counts[Rank::BUST.index()][outcome.index()] += total(simd, counts);
        }
    }

    pub fn finish(mut self) -> Vec<[u64; MOST_RANKS]> {
        for counts in &mut *self.counts {
            counts[UNPLAYED.index()] = 0;
        }
        self.rules.ranks().map(|target| self.counts[target.index()].map(u64::from)).collect()
    }
}
