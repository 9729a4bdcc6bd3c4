//! How far apart two strategies are, turn by turn.
//!
//! The variance of a paired difference needs only the sum of its squares, and a square does not
//! care who was ahead. So each turn's two ranks are taken as a better and a worse.
//!
//! # Example
//!
//! One strategy busts where the other scores 22, against a target of 22 with ties split. The gaps
//! are 22 points, one bust, no midnight and one half win, so the turn adds 484, 1, 0 and 1.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u16x32};

use super::lanes::{Ranks, total, vectors};
use crate::game::{Rank, Rules, Ties};
use crate::sim::dealing::BLOCK;
use crate::sim::kernel::Kernel;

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

/// What it takes to set two strategies' turns side by side.
pub(super) struct Pairing {
    /// The highest rank with no points: where high wins, a bust and a score of 0 are alike.
    floor: u8,
    midnight: Rank,
    /// How many half wins a tie is worth.
    tie: u8,
}

impl Pairing {
    pub fn new(rules: &Rules, ties: Ties) -> Self {
        Self { floor: u8::from(!rules.low_wins()), midnight: rules.midnight(), tie: ties.halves() }
    }

    pub fn gaps(&self, kernel: Kernel, first: &Ranks, second: &Ranks, targets: &Ranks) -> Gaps {
        dispatch!(kernel.level, simd => self.gaps_with(simd, first, second, targets))
    }

    #[inline(always)]
    fn gaps_with<S: Simd>(&self, simd: S, first: &Ranks, second: &Ranks, targets: &Ranks) -> Gaps {
        let zero = u8x64::splat(simd, 0);
        let one = u8x64::splat(simd, 1);
        let two = u8x64::splat(simd, 2);
        let floor = u8x64::splat(simd, self.floor);
        let midnight = u8x64::splat(simd, self.midnight.0);
        let tie = u8x64::splat(simd, self.tie);
        // Each lane adds up only 16 turns, so none of these can overflow.
        let mut front_points = u16x32::splat(simd, 0);
        let mut back_points = u16x32::splat(simd, 0);
        let mut busts = zero;
        let mut midnights = zero;
        let mut half_wins = zero;
        for index in 0..BLOCK / 64 {
            let first = u8x64::load_array(simd, vectors(first)[index]);
            let second = u8x64::load_array(simd, vectors(second)[index]);
            let target = u8x64::load_array(simd, vectors(targets)[index]);
            let worse = first.min(second);
            let better = first.max(second);

            let (front, back) = simd.widen_u8x64(better.max(floor) - worse.max(floor));
            front_points += front * front;
            back_points += back * back;

            let differ = (better - worse).min(one);
            busts += worse.simd_eq(zero).select(differ, zero);
            midnights += better.simd_eq(midnight).select(differ, zero);

            let gap = halves_won(simd, better, target, tie) - halves_won(simd, worse, target, tie);
            // The square of 0, 1 or 2.
            half_wins += gap + (gap & two);
        }
        let points = [front_points.to_array(), back_points.to_array()];
        Gaps {
            points: points.as_flattened().iter().map(|&lane| u32::from(lane)).sum::<u32>().into(),
            busts: total(simd, busts).into(),
            midnights: total(simd, midnights).into(),
            half_wins: total(simd, half_wins).into(),
        }
    }
}

/// Two for a win, `tie` for a tie, and none for a loss.
#[inline(always)]
fn halves_won<S: Simd>(simd: S, rank: u8x64<S>, target: u8x64<S>, tie: u8x64<S>) -> u8x64<S> {
    let short_of_a_win = rank.simd_eq(target).select(tie, u8x64::splat(simd, 0));
    rank.simd_gt(target).select(u8x64::splat(simd, 2), short_of_a_win)
}
