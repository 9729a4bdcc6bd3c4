//! The flags that every command takes.

use clap::Args;
use midnight_sim::Ties;

use crate::failure::{Failure, Result};

#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// House rules: midnight, 2-4-24, threes, ship-captain-crew or a TOML file [default: midnight]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub rules: Option<String>,
    /// The tie rule: playoff, split, carry, earlier or later [default: playoff in round and
    /// tournament, else split]. It also settles level totals in a match, or in a race with equal
    /// turns
    #[arg(long, global = true, value_name = "RULE")]
    pub ties: Option<Ties>,
    /// Fixes the dice or the search [default: a fresh one, printed]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Threads to use; results do not depend on it [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Shared {
    /// For a command that reads stored runs.
    pub fn check_unused_by_stored_runs(&self) -> Result<()> {
        if self.seed.is_some() || self.rules.is_some() || self.ties.is_some() {
            let problem = "a stored run has its own seed, rules and ties";
            return Err(Failure::refused(problem, "leave those flags out, or start a new run"));
        }
        Ok(())
    }

    pub fn start_threads(&self) -> Result<()> {
        give_polars_one_thread();
        let mut pool = rayon::ThreadPoolBuilder::new();
        if let Some(threads) = self.threads {
            pool = pool.num_threads(threads.into());
        }
        // One thread is the one that is already running.
        if self.threads == Some(1) {
            pool = pool.use_current_thread();
        }
        pool.build_global().map_err(|cause| {
            let problem = format!("cannot start the threads: {cause}");
            Failure::refused(problem, "ask for fewer with --threads")
        })
    }
}

/// polars has a pool of its own, which `--threads` cannot size, and one thread is enough for a
/// report. Only the environment can say so, and the standard library changes that only in `unsafe`
/// code. dotenvy sets a variable that the user has not, and is sound while there is one thread.
fn give_polars_one_thread() {
    // If this failed, polars would merely have more idle threads.
    let _ = dotenvy::from_read("POLARS_MAX_THREADS=1".as_bytes());
}
