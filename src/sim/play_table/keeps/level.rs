//! The positions of one level, and finding the keep that each turn's draw falls on.
//!
//! A position's *entry* has a word for each of its likeliest keeps: the first 16 bits of the keep's
//! greatest draw, and then the state that it leads to. One vector comparison counts the limits that
//! a draw is past.
//!
//! # Example
//!
//! With limits that begin 44,000, 63,000 and 65,535, a draw that begins 50,000 is past one of them
//! and makes the second keep. One that begins 63,000 could make the second or the third. So it is
//! looked up in the position's whole list, as is a draw past the last keep that the entry has room
//! for.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x4, i32x8, i32x16, u32x16};

use super::batch::{Batch, LANES};
use crate::sim::kernel::Kernel;

/// In the place of a state, for the keeps that an entry has no room for.
pub(super) const NO_ROOM: u16 = u16::MAX;

/// The words in a cache line, which is the most that an entry takes.
const LINE: usize = 16;
/// A share of the draws that is better sent to the whole lists than given wider entries.
const SELDOM: f64 = 0.005;
/// The first 16 bits of a word or a draw.
const BEGINNING: u32 = 0xFFFF_0000;
/// Words are compared as signed, because every x86 can do that. Flipping this bit keeps their order.
const TOP_BIT: u32 = 0x8000_0000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Keep {
    /// The greatest draw that makes it.
    pub limit: u32,
    /// The state that it leads to, counted from its play's base.
    pub next: u16,
}

impl Keep {
    pub fn certain(next: u16) -> Self {
        Self { limit: u32::MAX, next }
    }

    /// Whether it ends its position's list.
    pub fn is_last(self) -> bool {
        self.limit == u32::MAX
    }

    fn word(self) -> u32 {
        (self.limit ^ TOP_BIT) & BEGINNING | u32::from(self.next)
    }
}

/// Every position's whole list of keeps, end to end.
pub(super) struct Lists {
    keeps: Vec<Keep>,
    /// Where each position's begin.
    starts: Vec<u32>,
}

impl Lists {
    pub fn new() -> Self {
        let mut lists = Self { keeps: Vec::new(), starts: Vec::new() };
        // This is position `NO_THROW`.
        lists.add(&[Keep::certain(0)]);
        lists
    }

    /// Adds some positions' lists, and gives the first of those positions.
    pub fn add(&mut self, keeps: &[Keep]) -> usize {
        let first_position = self.starts.len();
        let mut begins_a_list = true;
        for (index, keep) in (self.keeps.len()..).zip(keeps) {
            if begins_a_list {
                self.starts.push(index as u32);
            }
            begins_a_list = keep.is_last();
        }
        self.keeps.extend(keeps);
        first_position
    }

    /// Whether these are the lists from this position on.
    pub fn has_at(&self, position: usize, keeps: &[Keep]) -> bool {
        self.keeps[self.starts[position] as usize..].starts_with(keeps)
    }

    /// The share of all positions' draws that entries of this width have no room for.
    fn share_past(&self, width: usize) -> f64 {
        let mut draws = 0.0;
        for list in self.iter().filter(|list| list.len() > width) {
            draws += f64::from(u32::MAX - list[width - 2].limit);
        }
        draws / f64::from(u32::MAX) / self.starts.len() as f64
    }

    fn iter(&self) -> impl Iterator<Item = &[Keep]> {
        let ends = self.starts[1..].iter().map(|&end| end as usize).chain([self.keeps.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| &self.keeps[start as usize..end])
    }

    fn drawn(&self, position: u32, draw: u32) -> Keep {
        let mut index = self.starts[position as usize] as usize;
        while draw > self.keeps[index].limit {
            index += 1;
        }
        self.keeps[index]
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line([u32; LINE]);

pub(super) enum Level {
    /// No position has a second keep, so each has only the state that follows.
    Certain(Vec<u16>),
    Drawn {
        /// The words in each entry: 4, 8 or 16.
        width: usize,
        entries: Vec<Line>,
        lists: Lists,
    },
}

impl Level {
    pub fn new(lists: Lists) -> Self {
        if lists.keeps.len() == lists.starts.len() {
            return Self::Certain(lists.keeps.iter().map(|keep| keep.next).collect());
        }
        let is_enough = |&width: &usize| lists.share_past(width) <= SELDOM;
        let width = [4, 8].into_iter().find(is_enough).unwrap_or(LINE);
        let padding = Line([Keep::certain(NO_ROOM).word(); LINE]);
        let mut entries = vec![padding; (lists.starts.len() * width).div_ceil(LINE)];
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut entries);
        for (entry, list) in words.chunks_mut(width).zip(lists.iter()) {
            let room = if list.len() > width { width - 1 } else { width };
            for (word, keep) in entry[..room].iter_mut().zip(list) {
                *word = keep.word();
            }
        }
        Self::Drawn { width, entries, lists }
    }

    pub fn has_chance(&self) -> bool {
        matches!(self, Self::Drawn { .. })
    }

    /// Moves each turn that throws on to the state after its keep.
    pub fn keep(&self, kernel: Kernel, batch: &mut Batch) {
        match self {
            Self::Certain(states) => look_up_certain(states, batch),
            Self::Drawn { width, entries, lists } => {
                let words = bytemuck::cast_slice(entries);
                dispatch!(kernel.level, simd => {
                    match width {
                        4 => look_up::<_, i32x4<_>, 4>(simd, words, batch),
                        8 => look_up::<_, i32x8<_>, 8>(simd, words, batch),
                        _ => look_up::<_, i32x16<_>, LINE>(simd, words, batch),
                    }
                    settle(simd, lists, batch);
                });
            }
        }
        dispatch!(kernel.level, simd => batch.move_on(simd));
    }
}

#[inline(never)]
fn look_up_certain(states: &[u16], batch: &mut Batch) {
    for (found, positions) in batch.found[..batch.vectors].iter_mut().zip(&batch.positions) {
        for lane in 0..LANES {
            found[lane] = states[positions[lane] as usize].into();
        }
    }
}

/// Finds the first word of each turn's entry that its draw is not past.
#[inline(always)]
fn look_up<S: Simd, Entry: SimdInt<S, Element = i32>, const WIDTH: usize>(
    simd: S,
    words: &[i32],
    batch: &mut Batch,
) {
    let (entries, _) = words.as_chunks::<WIDTH>();
    let used = ..batch.vectors;
    for (found, draws) in batch.found[used].iter_mut().zip(&batch.draws) {
        *found = beginnings(simd, draws).to_array();
    }
    for (found, positions) in batch.found[used].iter_mut().zip(&batch.positions) {
        for lane in 0..LANES {
            let entry = &entries[positions[lane] as usize];
            let draw = Entry::splat(simd, found[lane].cast_signed());
            let passed = draw.simd_gt(Entry::from_slice(simd, entry)).to_bitmask().count_ones();
            found[lane] = entry[passed as usize % WIDTH].cast_unsigned();
        }
    }
}

/// Goes to the whole lists for the few turns whose words cannot tell their keeps.
#[inline(always)]
fn settle<S: Simd>(simd: S, lists: &Lists, batch: &mut Batch) {
    let no_room = u32x16::splat(simd, NO_ROOM.into());
    for (vector, found) in batch.found[..batch.vectors].iter_mut().enumerate() {
        let draws = &batch.draws[vector];
        let words = u32x16::load_array_ref(simd, found);
        let is_at_a_limit = (words & BEGINNING).simd_eq(beginnings(simd, draws));
        let has_no_room = (words & !BEGINNING).simd_eq(no_room);
        let mut unsettled = (is_at_a_limit | has_no_room).to_bitmask();
        while unsettled != 0 {
            let lane = unsettled.trailing_zeros() as usize;
            found[lane] = lists.drawn(batch.positions[vector][lane], draws[lane]).word();
            unsettled &= unsettled - 1;
        }
    }
}

#[inline(always)]
fn beginnings<S: Simd>(simd: S, draws: &[u32; LANES]) -> u32x16<S> {
    (u32x16::load_array_ref(simd, draws) ^ TOP_BIT) & BEGINNING
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A real draw is at a limit about once in 10,000, so these are made up.
    #[test]
    fn a_draw_at_or_beside_any_limit_makes_the_first_keep_that_it_is_not_past() {
        for length in [2, 4, 5, 8, 9, 16, 17, 40] {
            // Pairs of limits begin alike.
            let limit = |keep: u32| (keep / 2 + 1) * (u32::MAX / length) + keep % 2;
            let mut keeps: Vec<Keep> = (0..length - 1)
                .map(|keep| Keep { limit: limit(keep), next: keep as u16 })
                .collect();
            keeps.push(Keep::certain(99));
            let mut draws = vec![0];
            for Keep { limit, .. } in &keeps {
                draws.extend([limit - 0x1_0000, limit - 1, *limit, limit.saturating_add(1)]);
            }
            let mut lists = Lists::new();
            let position = lists.add(&keeps) as u32;
            let level = Level::new(lists);
            for kernel in Kernel::available() {
                let mut batch = Batch::new();
                batch.begin(&vec![0; draws.len()]);
                batch.positions.as_flattened_mut().fill(position);
                batch.draws.as_flattened_mut()[..draws.len()].copy_from_slice(&draws);
                level.keep(kernel, &mut batch);
                for (&draw, &state) in draws.iter().zip(batch.states.as_flattened()) {
                    let keep = keeps.iter().find(|keep| draw <= keep.limit).unwrap();
                    assert_eq!(state, u32::from(keep.next), "{draw} among {length}, {kernel:?}");
                }
            }
        }
    }
}
