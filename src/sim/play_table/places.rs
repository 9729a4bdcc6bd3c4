//! Places in one level of a table of loads, and two ways of loading what is there.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u16x32};

use crate::sim::dealing::VECTOR;

/// Where a turn stands: a rank, or else where its row begins, in grains.
pub(super) type State = u16;
pub(super) const GRAIN: usize = 8;
/// The most entries in a small level.
pub(super) const SMALL: usize = 1 << u16::BITS;

/// Places are read this many at a time.
const LANES: usize = 16;

/// An index into a level's entries. A small level's are narrow, which halves the work of finding them.
pub(super) trait Place: bytemuck::Pod {
    /// Those that such a place can stand for.
    fn within_reach(entries: &[State]) -> &[State];

    fn work_out<S: Simd>(simd: S, states: u16x32<S>, slots: u16x32<S>, places: &mut [Self; VECTOR]);

    fn read(places: &[Self; LANES], lane: usize) -> usize;
}

impl Place for u16 {
    /// Cut to this length, they need no bounds check.
    #[inline(always)]
    fn within_reach(entries: &[State]) -> &[State] {
        &entries[..SMALL]
    }

    #[inline(always)]
    fn work_out<S: Simd>(_: S, states: u16x32<S>, slots: u16x32<S>, places: &mut [Self; VECTOR]) {
        *places = ((states << GRAIN.ilog2()) + slots).to_array();
    }

    /// Two are read at once, because loads are what limit the looking up.
    #[inline(always)]
    fn read(places: &[Self; LANES], lane: usize) -> usize {
        let (pairs, _) = bytemuck::bytes_of(places).as_chunks();
        let pair = u32::from_ne_bytes(pairs[lane / 2]);
        let is_high = (lane % 2 == 1) == cfg!(target_endian = "little");
        (if is_high { pair >> 16 } else { pair & 0xFFFF }) as usize
    }
}

impl Place for u32 {
    #[inline(always)]
    fn within_reach(entries: &[State]) -> &[State] {
        entries
    }

    #[inline(always)]
    fn work_out<S: Simd>(
        simd: S,
        states: u16x32<S>,
        slots: u16x32<S>,
        places: &mut [Self; VECTOR],
    ) {
        let (front_states, back_states) = simd.widen_u16x32(states);
        let (front_slots, back_slots) = simd.widen_u16x32(slots);
        let (front, back) = places.split_at_mut(VECTOR / 2);
        ((front_states << GRAIN.ilog2()) + front_slots).store_slice(front);
        ((back_states << GRAIN.ilog2()) + back_slots).store_slice(back);
    }

    #[inline(always)]
    fn read(places: &[Self; LANES], lane: usize) -> usize {
        places[lane] as usize
    }
}

/// Kept out of line, where the compiler knows that the three do not overlap.
#[inline(never)]
pub(super) fn load_and_store<P: Place>(
    entries: &[State],
    places: &[[P; VECTOR]],
    found: &mut [[State; VECTOR]],
) {
    let entries = P::within_reach(entries);
    let (places, _) = places.as_flattened().as_chunks();
    let (found, _) = found.as_flattened_mut().as_chunks_mut::<LANES>();
    for (found, places) in found.iter_mut().zip(places) {
        for (lane, found) in found.iter_mut().enumerate() {
            *found = entries[P::read(places, lane)];
        }
    }
}

/// The same, and moves the turns from the `floor` up on to what is found.
#[inline(always)]
pub(super) fn load_into_lanes<S: Simd, P: Place>(
    simd: S,
    entries: &[State],
    floor: State,
    places: &[[P; VECTOR]],
    states: &mut [[State; VECTOR]],
) {
    let entries = P::within_reach(entries);
    // Or the compiler would take the places out of the vectors that it made them in.
    let places = std::hint::black_box(places);
    let (places, _) = places.as_flattened().as_chunks();
    let (states, _) = states.as_flattened_mut().as_chunks_mut();
    for (states, places) in states.iter_mut().zip(places) {
        let found = u16x16::from_fn(simd, |lane| entries[P::read(places, lane)]);
        let before = u16x16::load_array_ref(simd, states);
        *states = before.simd_ge(floor).select(found, before).to_array();
    }
}
