//! Long work: sharing it among threads, following it, and stopping it.

pub(crate) mod parallel;
pub(crate) mod watch;
