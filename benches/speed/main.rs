//! Every speed and memory figure, measured in one run against the plain loop.
//!
//! `cargo bench --features bench` runs it all. Add `-- kernels` for only the section so named,
//! and `-- kernels human` for only that row of it.

mod commands;
mod exact;
mod kernels;
mod lookup;
mod modules;
mod plain;
mod setup;
mod timing;

use midnight_sim::{Result, workloads};
use setup::Bench;
use timing::{row, seconds};

type Section = fn(&Bench<'_>) -> Result<()>;

const SECTIONS: [(&str, Section); 10] = [
    ("kernels, one thread", kernels::each_kernel),
    ("scaling", kernels::scaling),
    ("whole commands, two threads", commands::everyday),
    ("start-up, one thread", commands::start_up),
    ("exact engine", exact::engine),
    ("searches, two threads", commands::searches),
    ("aiming a dial, two threads", commands::dials),
    ("modules under Node, a keep", modules::keeps),
    ("logs, two threads", commands::logs),
    ("peak memory", commands::memory),
];

fn main() -> Result<()> {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let (wanted, rows): (Vec<String>, Vec<String>) =
        words.partition(|word| SECTIONS.iter().any(|(name, _)| name.contains(word)));
    let folder = tempfile::tempdir().expect("a scratch folder");
    plain::assert_plays_greedy(plain::play(1_000_000));
    let bench = Bench {
        plain: seconds(1, 200, plain::work) / plain::TURNS as f64,
        fastest: workloads::kernels().pop().unwrap_or_default(),
        rows: &rows,
        folder: folder.path(),
    };
    row("the plain loop", &format!("{:.1} ns", bench.plain * 1e9), "a turn");
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            println!("\n{name}");
            section(&bench)?;
        }
    }
    Ok(())
}
