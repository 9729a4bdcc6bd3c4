//! Where a run's dice come from.

use super::generators::{Generators, Stream};
use crate::sim::kernel::Kernel;

/// The seed decides which dice are dealt, and the kernel only how fast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dealer {
    pub seed: u64,
    pub kernel: Kernel,
}

impl Dealer {
    pub(super) fn generators(self, stream: Stream, block: u64) -> Generators {
        self.kernel.run(
            #[inline(always)]
            || Generators::new(self.seed, stream, block),
        )
    }
}
