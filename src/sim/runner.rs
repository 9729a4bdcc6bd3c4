//! Running blocks on every core, in an order that no thread count can change.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::TryRng;
use rand::rngs::SysRng;
use rayon::prelude::*;

use super::Kernel;
use super::dealing::Dealer;
use crate::error::{Error, Result};
use crate::words::grouped;

pub(crate) const MOST_TURNS: u64 = 10_000_000_000_000;
/// A full job deals about this many blocks of turns: a millisecond or two.
const JOB_SIZE: u64 = 512;

/// Something to simulate, in blocks that can be played in any order.
pub(crate) trait Game: Sync {
    type Tally: Tally;

    /// How many turns, rounds or games there are in all.
    fn total(&self) -> u64;
    fn blocks(&self) -> u64;
    /// Roughly how many blocks of turns it takes to play one block.
    fn cost(&self) -> u64;
    fn play(&self, dealer: Dealer, blocks: Range<u64>) -> Result<Self::Tally>;
}

pub(crate) trait Tally: Send {
    /// How many turns, rounds or games it holds.
    fn count(&self) -> u64;
    fn merge(&mut self, later: Self);
}

/// How a run is cut into jobs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Jobs {
    Full,
    /// Small at first, for a run that may stop early and should not overshoot by much.
    Growing,
}

/// What steers a long job from outside.
#[derive(Clone)]
pub(crate) struct Control {
    pub seed: u64,
    pub kernel: Kernel,
    /// Set to stop early, keeping what is finished.
    pub interrupted: Arc<AtomicBool>,
    /// Where an interrupted run stopped, when it is being repeated.
    pub stop_after: Option<u64>,
    /// Told how much is done, and of how much.
    pub progress: Arc<dyn Fn(u64, u64) + Send + Sync>,
}

impl Control {
    pub fn new(seed: u64) -> Self {
        let progress = Arc::new(|_, _| {});
        Self {
            seed,
            kernel: Kernel::fastest(),
            interrupted: Arc::default(),
            stop_after: None,
            progress,
        }
    }

    pub fn dealer(&self) -> Dealer {
        Dealer { seed: self.seed, kernel: self.kernel }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Reports progress, and says whether to stop here.
    pub fn stops_at(&self, done: u64, total: u64) -> bool {
        (self.progress)(done, total);
        self.is_interrupted() || self.stop_after.is_some_and(|count| done >= count)
    }
}

/// A seed below 2^53, so that every JSON reader keeps it whole.
pub(crate) fn fresh_seed() -> Result<u64> {
    let word = SysRng.try_next_u64().map_err(|cause| {
        Error::input(format!("the system gave no random seed: {cause}"), "choose a seed yourself")
    })?;
    Ok(word >> 11)
}

pub(crate) fn check_count(count: u64, noun: &str) -> Result<()> {
    if (1..=MOST_TURNS).contains(&count) {
        return Ok(());
    }
    let problem = format!("{} {noun}s is outside the limit of 1 to 10^13", grouped(count));
    Err(Error::input(problem, "choose a count such as 1M"))
}

pub(crate) fn run<G: Game>(game: &G, control: &Control) -> Result<G::Tally> {
    run_until(game, control, Jobs::Full, |_, _| Ok(ControlFlow::Continue(())))
}

/// Plays until the game is over, `control` stops it or `check` does. After each job `check` gets
/// the tally so far and the job's blocks. Jobs are the same, and are merged in the same order,
/// at any thread count.
pub(crate) fn run_until<G: Game>(
    game: &G,
    control: &Control,
    jobs: Jobs,
    mut check: impl FnMut(&G::Tally, Range<u64>) -> Result<ControlFlow<()>>,
) -> Result<G::Tally> {
    let longest = (JOB_SIZE / game.cost()).max(1);
    let length =
        |start: u64| if jobs == Jobs::Growing { (start / 8).clamp(1, longest) } else { longest };
    let job_at = |start: u64| start..(start + length(start)).min(game.blocks());
    let mut jobs = std::iter::successors(Some(job_at(0)), |job| Some(job_at(job.end)))
        .take_while(|job| !job.is_empty());
    let wave_size = (32 * rayon::current_num_threads()).min(256);
    let mut tally = game.play(control.dealer(), 0..0)?;
    loop {
        let wave: Vec<Range<u64>> = jobs.by_ref().take(wave_size).collect();
        if wave.is_empty() {
            return Ok(tally);
        }
        let play = |job: &Range<u64>| {
            (job.start == 0 || !control.is_interrupted())
                .then(|| game.play(control.dealer(), job.clone()))
        };
        let played: Vec<_> = wave.par_iter().with_max_len(1).map(play).collect();
        for (job, played) in wave.into_iter().zip(played) {
            let Some(played) = played else { return Ok(tally) };
            tally.merge(played?);
            if check(&tally, job)?.is_break() || control.stops_at(tally.count(), game.total()) {
                return Ok(tally);
            }
        }
    }
}
