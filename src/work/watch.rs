//! Following long work from outside, and stopping it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::message::{Error, Result};

/// The kind of work that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Asking a strategy about every position.
    Compiling,
    /// Working out exact odds or best play.
    Solving,
    /// Rolling dice, counted in turns, rounds or games.
    Playing,
    /// Scoring candidates. Each is compiled and solved, so those stages come in between.
    Searching,
    /// Going through a log.
    Reviewing,
    /// Rolling dice for one figure of a judging or a search, counted in games.
    Judging,
}

/// How far a stage has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// How much of it is finished.
    pub done: u64,
    /// How much there is. A stage may come again with another total.
    pub total: u64,
}

type Listener = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Is told of a question's progress, from any of its threads, and may stop it.
///
/// A question that is stopped while playing or searching gives what it has finished. One that is
/// stopped before that fails with [`Error::Stopped`].
///
/// ```
/// use std::ops::ControlFlow;
///
/// use midnight_sim::{Comparison, Player, Progress, Rules, Stage, Watch};
///
/// let watch = Watch::new(|progress: Progress| match progress.stage {
///     Stage::Playing if progress.done >= 1_000_000 => ControlFlow::Break(()),
///     _ => ControlFlow::Continue(()),
/// });
/// let endless = Comparison::new(Rules::default()).turns(10_000_000_000_000).watch(watch);
/// assert!(endless.run(&[Player::built_in("greedy")?])?[0].turns < 2_000_000);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Watch(Option<Arc<Listener>>);

impl Watch {
    /// `listener` is called often, so it should be quick.
    pub fn new(listener: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    /// The same listener, to whom all work is of this `stage`.
    pub(crate) fn during(&self, stage: Stage) -> Self {
        let Some(listener) = self.0.clone() else { return Self::default() };
        Self::new(move |progress| listener(Progress { stage, ..progress }))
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
