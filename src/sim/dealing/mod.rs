//! Dealing dice.
//!
//! A turn throws n dice at most once, so all its dice can be dealt before it is played: one
//! number below 6^n for each n. Turns are dealt a block at a time, from generators that depend
//! only on the seed and the block, so no result depends on threads or the CPU.
//!
//! A strategy's own chance comes from a SplitMix64 sequence beside the dice, in which each roll of
//! each turn has a fixed place. Drawing from it, or not, changes nobody's dice.
//!
//! Where a roll may keep nothing, a turn can throw n dice again and again. All its throws then come
//! from another such sequence, by the number of the roll.

mod block;
mod chance;
mod deal;
mod dealer;
mod generators;
mod numbering;
mod shoe;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use block::{BLOCK, turns_in_block};
pub(crate) use chance::Chance;
pub(crate) use deal::{Deal, Throws, VECTOR};
pub(crate) use dealer::Dealer;
pub(crate) use generators::Stream;
pub(crate) use numbering::{SLOTS, places_by_number, places_by_slot, rolls_by_slot};
pub(crate) use shoe::Shoe;
