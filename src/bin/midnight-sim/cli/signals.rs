//! Ctrl-C and its relatives: finish what can be finished, and then end as the signal would have.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];

/// The signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Set once a further Ctrl-C is to end the program at once.
static CTRL_C_KILLS: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal only asks the run to stop.
pub(super) fn catch() {
    for signal in SIGNALS {
        if is_ignored(signal) {
            continue;
        }
        // Without a handler a signal still stops the run, and only loses its results.
        if signal == SIGINT {
            let _ = flag::register_conditional_default(signal, Arc::clone(&CTRL_C_KILLS));
        }
        let _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
    }
}

/// Lets a second Ctrl-C end the program. That waits until the first has been dealt with, because
/// one signal often comes twice: to the process and to its group.
pub(super) fn allow_second_ctrl_c() {
    CTRL_C_KILLS.store(has_come(), Ordering::Relaxed);
}

/// For a Ctrl-C that a line editor has read as a key, so that no signal came.
pub(super) fn hear_ctrl_c() {
    CAUGHT.store(SIGINT as usize, Ordering::Relaxed);
}

pub(super) fn has_come() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// Dies of the signal, if one came. A shell goes on with its loop after any ordinary exit.
pub(super) fn pass_on() {
    let signal = CAUGHT.load(Ordering::Relaxed) as c_int;
    if cfg!(unix) && signal != 0 {
        let _ = low_level::emulate_default_handler(signal);
    }
}

/// Whether whoever started us, such as `nohup`, asked that the signal be ignored.
#[cfg(target_os = "linux")]
fn is_ignored(signal: c_int) -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    status.is_ok_and(|status| status.sigign >> (signal - 1) & 1 == 1)
}

/// Other systems tell that only to `unsafe` code. `nohup` also takes the terminal away, so with no
/// terminal a hang-up is left as it was.
#[cfg(not(target_os = "linux"))]
fn is_ignored(signal: c_int) -> bool {
    use std::io::IsTerminal;

    ![SIGINT, SIGTERM].contains(&signal) && !std::io::stderr().is_terminal()
}
