//! Following a command's work: the progress bar, and when to stop.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::signals;
use crate::words::counted;
use midnight_sim::{Progress, Stage};

/// Shorter commands show no bar.
const PATIENCE: Duration = Duration::from_millis(400);
/// How long work may go on after a signal, where stopping would leave no result.
const GRACE: Duration = Duration::from_millis(600);

/// There is one standard error, so there is one bar.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// Runs `write` with the bar out of the way.
pub fn suspended(write: impl FnOnce()) {
    BAR.suspend(write);
}

/// Takes the bar away for good.
pub fn finish() {
    BAR.finish_and_clear();
}

/// Follows one command.
#[derive(Default)]
pub(super) struct Follower {
    /// Where a stored run was stopped.
    pub stop_after: OnceLock<u64>,
    /// What the command counts: turns, rounds, games or candidates.
    pub noun: OnceLock<&'static str>,
    done: AtomicU64,
    has_begun: AtomicBool,
    shown: Mutex<Option<Progress>>,
    signalled: OnceLock<Instant>,
}

impl Follower {
    pub fn hear(&self, progress: Progress) -> ControlFlow<()> {
        let counts = matches!(progress.stage, Stage::Playing | Stage::Searching);
        if counts {
            self.has_begun.store(true, Ordering::Relaxed);
            self.done.fetch_max(progress.done, Ordering::Relaxed);
        }
        if let Ok(mut shown) = self.shown.try_lock() {
            let searching =
                |shown: &Progress| shown.stage == Stage::Searching && shown.done < shown.total;
            if counts || !shown.as_ref().is_some_and(searching) {
                *shown = Some(progress);
            }
        }
        let repeated = counts && self.stop_after.get().is_some_and(|&count| progress.done >= count);
        let waited =
            signals::has_come().then(|| self.signalled.get_or_init(Instant::now).elapsed());
        if waited > Some(GRACE / 6) {
            signals::allow_impatience();
        }
        let stopped = waited.is_some_and(|waited| (counts && progress.done > 0) || waited > GRACE);
        if repeated || stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Whether any dice have been rolled or candidates scored.
    pub fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::Relaxed)
    }

    /// How much was done, if the work was stopped early.
    pub fn stopped_after(&self) -> Option<u64> {
        (signals::has_come() || self.stop_after.get().is_some()).then(|| self.done())
    }

    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    /// On a terminal, draws the bar from a thread of its own, so that no phase can freeze it.
    pub fn show(&'static self) {
        if std::io::stderr().is_terminal() {
            // A command works as well without its bar.
            let _ = std::thread::Builder::new().spawn(|| self.draw());
        }
    }

    fn draw(&self) {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}, {elapsed}");
        BAR.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        BAR.set_length(1000);
        std::thread::sleep(PATIENCE);
        BAR.set_draw_target(ProgressDrawTarget::stderr());
        while !BAR.is_finished() {
            let shown = self.shown.lock().map_or(None, |shown| *shown);
            BAR.set_position(shown.map_or(0, |shown| 1000 * shown.done / shown.total.max(1)));
            BAR.set_message(match shown {
                None => "reading".to_owned(),
                Some(Progress { stage: Stage::Compiling, .. }) => "compiling".to_owned(),
                Some(Progress { stage: Stage::Solving, .. }) => "solving".to_owned(),
                Some(Progress { stage: Stage::Reviewing, .. }) => "reviewing".to_owned(),
                Some(Progress { done, .. }) => counted(done, self.noun.get().unwrap_or(&"step")),
            });
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}
