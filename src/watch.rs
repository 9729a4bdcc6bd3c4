//! Following long work from outside, and stopping it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::error::{Error, Result};

/// The kind of work that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Asking a strategy about every position.
    Compiling,
    /// Working out exact odds or best play.
    Solving,
    /// Rolling dice, counted in turns, rounds or games.
    Playing,
    /// Scoring candidates. Each is compiled and solved, so those stages come in between.
    Searching,
}

/// How far a stage has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
}

type Listener = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Is told of progress many times a second, and may stop the work.
#[derive(Clone, Default)]
pub(crate) struct Watch(Option<Arc<Listener>>);

impl Watch {
    pub fn new(listener: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    /// Reports progress, and says whether to stop here.
    pub(crate) fn stops_at(&self, stage: Stage, done: u64, total: u64) -> bool {
        self.0.as_ref().is_some_and(|listener| listener(Progress { stage, done, total }).is_break())
    }

    /// The same, for work that is worth nothing until it is finished.
    pub(crate) fn check(&self, stage: Stage, done: usize, total: usize) -> Result<()> {
        if self.stops_at(stage, done as u64, total as u64) { Err(Error::Stopped) } else { Ok(()) }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}
