//! Counting a comparison's turns, and how far apart two strategies are in each.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u16x32};

use crate::game::{MOST_RANKS, Rank, Rules, Ties};
use crate::sim::dealing::BLOCK;
use crate::sim::{Kernel, Tally};

/// Fills up the last block. No rules have so high a rank.
pub(super) const UNPLAYED: Rank = Rank(MOST_RANKS as u8 - 1);

type Block = [Rank; BLOCK];
type Vectors = [[u8; 64]; BLOCK / 64];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompareTally {
    pub turns: u64,
    /// Each player's turns by target and then by rank. Solo turns count as facing a bust.
    pub players: Vec<Vec<[u64; MOST_RANKS]>>,
    /// One for each of the game's pairs.
    pub gaps: Vec<Gaps>,
}

/// Sums of the squared differences between two strategies, turn by turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gaps {
    pub points: u64,
    pub busts: u64,
    pub midnights: u64,
    pub half_wins: u64,
}

impl Gaps {
    pub(super) fn add(&mut self, more: Self) {
        self.points += more.points;
        self.busts += more.busts;
        self.midnights += more.midnights;
        self.half_wins += more.half_wins;
    }
}

impl Tally for CompareTally {
    fn count(&self) -> u64 {
        self.turns
    }

    fn merge(&mut self, later: Self) {
        self.turns += later.turns;
        for (player, more) in self.players.iter_mut().zip(later.players) {
            let counts = player.as_flattened_mut().iter_mut();
            counts.zip(more.as_flattened()).for_each(|(count, more)| *count += more);
        }
        self.gaps.iter_mut().zip(later.gaps).for_each(|(gaps, more)| gaps.add(more));
    }
}

/// One strategy's tally for one job, which is too short to overflow 32 bits.
pub(super) struct Counter<'a> {
    rules: &'a Rules,
    outcomes: &'a [Rank],
    counts: Box<[[u32; MOST_RANKS]; MOST_RANKS]>,
}

impl<'a> Counter<'a> {
    pub fn new(rules: &'a Rules, outcomes: &'a [Rank]) -> Self {
        Self { rules, outcomes, counts: bytemuck::zeroed_box() }
    }

    pub fn count(&mut self, kernel: Kernel, ranks: &Block, targets: Option<&Block>) {
        match targets {
            Some(targets) => kernel.run(
                #[inline(always)]
                || self.count_by_target(ranks, targets),
            ),
            None => {
                dispatch!(kernel.level, simd => self.count_solo(simd, bytemuck::cast_ref(ranks)))
            }
        }
    }

    #[inline(always)]
    fn count_by_target(&mut self, ranks: &Block, targets: &Block) {
        let mut cells = [0; BLOCK];
        for turn in 0..BLOCK {
            cells[turn] = u16::from(targets[turn].0) * MOST_RANKS as u16 + u16::from(ranks[turn].0);
        }
        let counts = self.counts.as_flattened_mut();
        cells.iter().for_each(|&cell| counts[usize::from(cell) % counts.len()] += 1);
    }

    /// With so few outcomes, a pass over the block for each is quicker than a step for each turn.
    #[inline(always)]
    fn count_solo<S: Simd>(&mut self, simd: S, ranks: &Vectors) {
        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        for outcome in self.outcomes {
            let (wanted, mut counts) = (u8x64::splat(simd, outcome.0), zero);
            for ranks in ranks {
                counts += u8x64::load_array_ref(simd, ranks).simd_eq(wanted).select(one, zero);
            }
            self.counts[Rank::BUST.index()][outcome.index()] += total(simd, counts);
        }
    }

    pub fn finish(mut self) -> Vec<[u64; MOST_RANKS]> {
        self.counts.iter_mut().for_each(|counts| counts[UNPLAYED.index()] = 0);
        self.rules.ranks().map(|target| self.counts[target.index()].map(u64::from)).collect()
    }
}

/// What it takes to set two strategies' turns side by side.
pub(super) struct Pairing {
    /// The highest rank with no points: where high wins, a bust and a score of 0 are alike.
    floor: u8,
    midnight: Rank,
    tie: u8,
}

impl Pairing {
    pub fn new(rules: &Rules, ties: Ties) -> Self {
        Self { floor: u8::from(!rules.low_wins()), midnight: rules.midnight(), tie: ties.halves() }
    }

    /// From the two strategies' ranks, and then the targets.
    pub fn gaps(&self, kernel: Kernel, blocks: [&Block; 3]) -> Gaps {
        dispatch!(kernel.level, simd => self.gaps_with(simd, blocks.map(bytemuck::cast_ref)))
    }

    #[inline(always)]
    fn gaps_with<S: Simd>(&self, simd: S, [ranks, baseline, targets]: [&Vectors; 3]) -> Gaps {
        let bytes = |byte: u8| u8x64::splat(simd, byte);
        let (zero, one, two) = (bytes(0), bytes(1), bytes(2));
        let (floor, midnight, tie) = (bytes(self.floor), bytes(self.midnight.0), bytes(self.tie));
        // Each lane adds up only 16 turns, so none of these can overflow.
        let (mut points, mut busts, mut midnights, mut half_wins) =
            ([u16x32::splat(simd, 0); 2], zero, zero, zero);
        for index in 0..BLOCK / 64 {
            let (a, b) =
                (u8x64::load_array(simd, ranks[index]), u8x64::load_array(simd, baseline[index]));
            let (worse, better, target) =
                (a.min(b), a.max(b), u8x64::load_array(simd, targets[index]));
            let gap = simd.widen_u8x64(better.max(floor) - worse.max(floor));
            points = [points[0] + gap.0 * gap.0, points[1] + gap.1 * gap.1];
            let differ = (better - worse).min(one);
            busts += worse.simd_eq(zero).select(differ, zero);
            midnights += better.simd_eq(midnight).select(differ, zero);
            let gap = better.simd_gt(target).select(two, better.simd_eq(target).select(tie, zero))
                - worse.simd_gt(target).select(two, worse.simd_eq(target).select(tie, zero));
            // The square of 0, 1 or 2.
            half_wins += gap + (gap & two);
        }
        let points = [points[0].to_array(), points[1].to_array()];
        Gaps {
            points: points.as_flattened().iter().map(|&lane| u32::from(lane)).sum::<u32>().into(),
            busts: total(simd, busts).into(),
            midnights: total(simd, midnights).into(),
            half_wins: total(simd, half_wins).into(),
        }
    }
}

#[inline(always)]
fn total<S: Simd>(simd: S, lanes: u8x64<S>) -> u32 {
    let (front, back) = simd.widen_u8x64(lanes);
    simd.reduce_sum_u16x32(front + back).into()
}
