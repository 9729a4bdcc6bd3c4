//! Following a command's work: the progress bar, and when to stop.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressDrawTarget, ProgressStyle};
use midnight_sim::{Progress, Stage, Watch};

use super::console::BAR;
use super::signals;
use crate::words::counted;

/// Shorter commands show no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const BAR_REDRAW: Duration = Duration::from_millis(100);
const BAR_LENGTH: u64 = 1000;
/// How long work may go on after a signal, where stopping would leave no result.
const GRACE: Duration = Duration::from_millis(600);
/// A signal that comes again within this time is taken for the same one.
const ECHO: Duration = Duration::from_millis(100);

/// A process runs one command, and this is how far it has come.
static WORK: LazyLock<Work> = LazyLock::new(Work::default);

#[derive(Default)]
struct Work {
    /// What the command counts: turns, rounds, games or candidates.
    noun: OnceLock<&'static str>,
    done: AtomicU64,
    has_begun: AtomicBool,
    /// Where a stored run was stopped.
    stop_after: OnceLock<u64>,
    /// What the bar shows.
    shown: Mutex<Option<Progress>>,
    signalled_at: OnceLock<Instant>,
}

/// What a question is given, so that the bar follows it and a signal stops it.
pub(super) fn watch() -> Watch {
    Watch::new(hear)
}

/// The same for part number `part` of `parts` that each count to the same total.
pub(super) fn watch_part(part: usize, parts: usize) -> Watch {
    Watch::new(move |mut progress| {
        if progress.stage == Stage::Playing {
            progress.done += part as u64 * progress.total;
            progress.total *= parts as u64;
        }
        hear(progress)
    })
}

/// Names what the command counts.
pub(super) fn count_in(noun: &'static str) {
    let _ = WORK.noun.set(noun);
}

/// Has the work stop where a stored run was stopped.
pub(super) fn stop_after(count: u64) {
    let _ = WORK.stop_after.set(count);
}

/// Whether any dice have been rolled or candidates scored.
pub(super) fn has_begun() -> bool {
    WORK.has_begun.load(Ordering::Relaxed)
}

pub(super) fn done() -> u64 {
    WORK.done.load(Ordering::Relaxed)
}

/// How much was done, if the work was stopped early.
pub(super) fn stopped_after() -> Option<u64> {
    let was_stopped = signals::has_come() || WORK.stop_after.get().is_some();
    was_stopped.then(done)
}

fn hear(progress: Progress) -> ControlFlow<()> {
    if is_counted(progress) {
        WORK.has_begun.store(true, Ordering::Relaxed);
        WORK.done.fetch_max(progress.done, Ordering::Relaxed);
    }
    offer_to_bar(progress);
    if signal_stops(progress) || stored_run_ends(progress) {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// Whether this is the command's own work, and not preparation for it.
fn is_counted(progress: Progress) -> bool {
    matches!(progress.stage, Stage::Playing | Stage::Searching)
}

fn stored_run_ends(progress: Progress) -> bool {
    is_counted(progress) && WORK.stop_after.get().is_some_and(|&count| progress.done >= count)
}

fn signal_stops(progress: Progress) -> bool {
    if !signals::has_come() {
        return false;
    }
    let waited = WORK.signalled_at.get_or_init(Instant::now).elapsed();
    if waited > ECHO {
        signals::allow_second_ctrl_c();
    }
    let has_result = is_counted(progress) && progress.done > 0;
    has_result || waited > GRACE
}

/// A search keeps the bar while it compiles and solves its candidates.
fn offer_to_bar(progress: Progress) {
    let Ok(mut shown) = WORK.shown.try_lock() else { return };
    let is_searching =
        shown.is_some_and(|shown| shown.stage == Stage::Searching && shown.done < shown.total);
    if is_counted(progress) || !is_searching {
        *shown = Some(progress);
    }
}

/// On a terminal, draws the bar from a thread of its own, so that no phase can freeze it.
pub(super) fn show() {
    if std::io::stderr().is_terminal() {
        // A command works as well without its bar.
        let _ = std::thread::Builder::new().spawn(draw_bar);
    }
}

fn draw_bar() {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}, {elapsed}");
    BAR.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    BAR.set_length(BAR_LENGTH);
    std::thread::sleep(BAR_DELAY);
    BAR.set_draw_target(ProgressDrawTarget::stderr());
    while !BAR.is_finished() {
        let shown = WORK.shown.lock().map_or(None, |shown| *shown);
        BAR.set_position(shown.map_or(0, |shown| BAR_LENGTH * shown.done / shown.total.max(1)));
        BAR.set_message(bar_message(shown));
        std::thread::sleep(BAR_REDRAW);
    }
}

fn bar_message(shown: Option<Progress>) -> String {
    let Some(progress) = shown else { return "reading".to_owned() };
    match progress.stage {
        Stage::Compiling => "compiling".to_owned(),
        Stage::Solving => "solving".to_owned(),
        Stage::Judging => "judging".to_owned(),
        Stage::Reviewing => "reviewing".to_owned(),
        _ => counted(progress.done, WORK.noun.get().unwrap_or(&"step")),
    }
}
