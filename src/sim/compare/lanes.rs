//! A block's ranks, as vectors of bytes.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::game::Rank;
use crate::sim::dealing::BLOCK;

pub(super) type Ranks = [Rank; BLOCK];
pub(super) type Vectors = [[u8; 64]; BLOCK / 64];

#[inline(always)]
pub(super) fn vectors(ranks: &Ranks) -> &Vectors {
    bytemuck::cast_ref(ranks)
}

#[inline(always)]
pub(super) fn total<S: Simd>(simd: S, lanes: u8x64<S>) -> u32 {
    let (front, back) = simd.widen_u8x64(lanes);
    simd.reduce_sum_u16x32(front + back).into()
}
