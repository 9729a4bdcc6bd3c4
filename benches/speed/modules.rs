//! The time of a keep in an exported module, under Node.
//!
//! A module is timed over 5,000 turns in the last seat, after one turn against each of eight targets,
//! and each figure is the least of five runs. One that solves turns lays out the first as it is
//! imported. A crowd of several is slow whenever some kept dice are new to it in a situation, since it
//! must then work out how often each member would hold them.

use std::process::Command;

use midnight_sim::Result;

use crate::setup::{Bench, FIT};
use crate::timing::{command_seconds, row};

const TIMER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/time_module.mjs");
const RUNS: usize = 5;

/// In milliseconds.
#[derive(Clone, Copy, serde::Deserialize)]
struct Times {
    import: f64,
    /// The slowest keep of the first turn in any situation.
    first: f64,
    /// The mean of those in a situation that it has met.
    later: f64,
    /// Only one of those in a thousand takes longer.
    slow: f64,
}

pub fn keeps(bench: &Bench<'_>) -> Result<()> {
    std::fs::write(bench.folder.join("one.crowd"), "1 casual").expect("the crowd can be written");
    std::fs::write(bench.folder.join("night.fit"), FIT).expect("the fit can be written");
    let mut casual = None;
    for strategy in ["casual", "one.crowd", "night.fit:skill=30", "optimal", "veteran", "regulars"]
    {
        command_seconds(bench.folder, 1, &format!("export {strategy} --save bot.mjs --force"));
        let Some(Times { import, first, later, slow }) = least_times(bench) else {
            row(strategy, "unknown", "Node is needed");
            continue;
        };
        let beside_casual = later / *casual.get_or_insert(later);
        let remark = format!(
            "{beside_casual:.1}× casual; 1 in 1,000 over {slow:.2} ms; {first:.0} ms at first; \
             {import:.0} ms to import"
        );
        row(strategy, &format!("{later:.3} ms"), &remark);
    }
    Ok(())
}

fn least_times(bench: &Bench<'_>) -> Option<Times> {
    let never = f64::INFINITY;
    let mut least = Times { import: never, first: never, later: never, slow: never };
    for _ in 0..RUNS {
        let mut node = Command::new("node");
        let output = node.args([TIMER, "bot.mjs"]).current_dir(bench.folder).output().ok()?;
        let times: Times = serde_json::from_slice(&output.stdout).expect("the times are printed");
        least.import = least.import.min(times.import);
        least.first = least.first.min(times.first);
        least.slow = least.slow.min(times.slow);
        least.later = least.later.min(times.later);
    }
    Some(least)
}
