//! Work that is shared among threads if the `threads` feature is on, and done in order if not.
//!
//! Results come back in the order of their items, so nothing depends on how many threads there are.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::message::Result;

pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    let items = Vec::from_iter(items).into_par_iter().with_max_len(1);
    #[cfg(not(feature = "threads"))]
    let items = items.into_iter();
    items.map(work).collect()
}

/// The same for work that can fail. The error is that of the first item that fails.
pub fn try_map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R> + Send + Sync,
) -> Result<Vec<R>> {
    map(items, work).into_iter().collect()
}

pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}
