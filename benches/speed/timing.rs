//! Timing work and commands, and printing the results.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The least time of `repeats` tries on `threads` threads, in seconds. Noise only ever adds time.
pub fn seconds(threads: usize, repeats: usize, work: impl Fn() + Sync) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    let once = || {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    pool.install(|| (0..repeats).map(|_| once()).fold(f64::INFINITY, f64::min))
}

/// The least times of two pieces of work on one thread, tried by turns so that a busy machine
/// slows both alike.
pub fn by_turns(repeats: usize, first: impl Fn() + Sync, second: impl Fn() + Sync) -> (f64, f64) {
    let mut least_first = f64::INFINITY;
    let mut least_second = f64::INFINITY;
    for _ in 0..repeats {
        least_first = least_first.min(seconds(1, 2, &first));
        least_second = least_second.min(seconds(1, 2, &second));
    }
    (least_first, least_second)
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_midnight-sim"));
    command.args(line.split_whitespace()).current_dir(folder);
    if !line.contains("--threads") {
        command.args(["--threads", "2"]);
    }
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The time of a whole command, start-up and reports included. It has two threads unless it says.
pub fn command_seconds(folder: &Path, repeats: usize, line: &str) -> f64 {
    seconds(1, repeats, || {
        assert!(command(folder, line).status().expect("it starts").success(), "{line}");
    })
}

/// A command's peak resident memory in MB, where the system shows it in `/proc`.
pub fn peak_megabytes(folder: &Path, line: &str) -> Option<f64> {
    let mut child = command(folder, line).spawn().expect("it starts");
    let mut peak = None;
    while child.try_wait().expect("it can be waited for").is_none() {
        peak = megabytes_so_far(child.id()).or(peak);
        std::thread::sleep(Duration::from_micros(200));
    }
    peak
}

fn megabytes_so_far(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

pub fn row(what: &str, figure: &str, remark: &str) {
    println!("  {what:<52}{figure:>12}  {remark}");
}
