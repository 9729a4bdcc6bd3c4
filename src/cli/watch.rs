//! Watching over a long job: its progress bar, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::sim::Control;

/// Shorter jobs show no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// From now on the first Ctrl-C sets `interrupted`, and a second ends the process.
pub(super) fn catch_ctrl_c(interrupted: Arc<AtomicBool>) {
    // Without a handler Ctrl-C still stops the run, and only loses its results.
    let _ = ctrlc::set_handler(move || {
        if interrupted.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

/// Runs `job` under a progress bar. Also returns how much was done, if it was stopped early.
pub(super) fn with_progress<T>(
    control: &Control,
    noun: &str,
    job: impl FnOnce(&Control) -> T,
) -> (T, Option<u64>) {
    let template = format!("{{wide_bar}} {{percent:>3}}%  {{human_pos}} {noun}s, {{eta}} left");
    let bar = ProgressBar::hidden().with_style(
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let (shown, done, on_terminal) =
        (bar.clone(), Arc::new(AtomicU64::new(0)), std::io::stderr().is_terminal());
    let latest = Arc::clone(&done);
    let progress = move |done, total| {
        latest.store(done, Ordering::Relaxed);
        if on_terminal {
            if shown.length() != Some(total) {
                shown.set_length(total);
            }
            shown.set_position(done);
            if shown.is_hidden() && shown.elapsed() > PATIENCE {
                shown.set_draw_target(ProgressDrawTarget::stderr());
            }
        }
    };
    let result = job(&Control { progress: Arc::new(progress), ..control.clone() });
    bar.finish_and_clear();
    (
        result,
        (control.is_interrupted() || control.stop_after.is_some())
            .then(|| done.load(Ordering::Relaxed)),
    )
}
