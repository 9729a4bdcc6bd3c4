//! Cutting a run into blocks.

/// Turns are dealt and played this many at a time.
pub(crate) const BLOCK: usize = 1024;

/// How many turns of a run of `total` fall in `block`.
pub(crate) fn turns_in_block(total: u64, block: u64) -> usize {
    total.saturating_sub(block * BLOCK as u64).min(BLOCK as u64) as usize
}
