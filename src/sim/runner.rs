//! Running blocks on every core, in an order that no thread count can change.

use std::ops::{ControlFlow, Range};

use super::dealing::Dealer;
use super::kernel::Kernel;
use crate::message::words::grouped;
use crate::message::{Error, Result};
use crate::work::parallel;
use crate::work::watch::{Stage, Watch};

const MOST_TURNS: u64 = 10_000_000_000_000;
/// A full job deals about this many blocks of turns: a millisecond or two.
const JOB_SIZE: u64 = 512;

/// Something to simulate, in blocks that can be played in any order.
pub(crate) trait Simulation: Sync {
    type Tally: Tally;

    /// How many turns, rounds or games there are in all.
    fn total(&self) -> u64;
    fn blocks(&self) -> u64;
    /// Roughly how many blocks of turns it takes to play one block.
    fn cost(&self) -> u64;
    /// A game whose single blocks can be slow calls `check` as it goes.
    fn play(&self, dealer: Dealer, blocks: Range<u64>, check: Check<'_>) -> Result<Self::Tally>;
}

/// Fails once the run is to stop.
pub(crate) type Check<'a> = &'a (dyn Fn() -> Result<()> + Sync);

pub(crate) trait Tally: Send {
    /// How many turns, rounds or games it holds.
    fn count(&self) -> u64;
    fn merge(&mut self, later: Self);
}

/// How a run is cut into jobs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Jobs {
    /// Small at first, for a run that may stop early and should not overshoot by much.
    pub growing: bool,
    /// The most blocks in one.
    pub longest: u64,
}

impl Jobs {
    pub const FULL: Self = Self { growing: false, longest: JOB_SIZE };

    /// The blocks of each job, in order.
    fn cut(self, simulation: &impl Simulation) -> impl Iterator<Item = Range<u64>> {
        let longest = (JOB_SIZE / simulation.cost()).clamp(1, self.longest.max(1));
        let blocks = simulation.blocks();
        let job_at = move |start: u64| {
            let length = if self.growing { (start / 8).clamp(1, longest) } else { longest };
            start..(start + length).min(blocks)
        };
        std::iter::successors(Some(job_at(0)), move |job| Some(job_at(job.end)))
            .take_while(|job| !job.is_empty())
    }
}

/// What steers a long job from outside.
#[derive(Clone)]
pub(crate) struct Control {
    pub seed: u64,
    pub kernel: Kernel,
    pub watch: Watch,
}

impl Control {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            kernel: Kernel::from_environment().unwrap_or_else(|_| Kernel::fastest()),
            watch: Watch::default(),
        }
    }

    pub fn dealer(&self) -> Dealer {
        Dealer { seed: self.seed, kernel: self.kernel }
    }
}

pub(crate) fn check_count(count: u64, noun: &str) -> Result<()> {
    if (1..=MOST_TURNS).contains(&count) {
        return Ok(());
    }
    let problem = format!("{} {noun}s is outside the limit of 1 to 10^13", grouped(count));
    Err(Error::input(problem, "choose a count such as 1M"))
}

pub(crate) fn run<S: Simulation>(simulation: &S, control: &Control) -> Result<S::Tally> {
    run_until(simulation, control, Jobs::FULL, |_, _| Ok(ControlFlow::Continue(())))
}

/// Plays until the simulation is over, `control` stops it or `after_job` does. That gets the tally
/// so far and the job's blocks. Jobs are the same, and are merged in the same order, at any thread
/// count.
pub(crate) fn run_until<S: Simulation>(
    simulation: &S,
    control: &Control,
    jobs: Jobs,
    mut after_job: impl FnMut(&S::Tally, Range<u64>) -> Result<ControlFlow<()>>,
) -> Result<S::Tally> {
    let mut jobs = jobs.cut(simulation);
    // Jobs are played a wave at a time, so that few tallies wait to be merged. Long ones come
    // in smaller waves, so that progress is heard of.
    let jobs_a_thread = (32 * JOB_SIZE / simulation.cost()).clamp(1, 32) as usize;
    let wave_size = (jobs_a_thread * parallel::threads()).min(256);
    let stops_at = |done| control.watch.stops_at(Stage::Playing, done, simulation.total());
    // Playing no blocks gives an empty tally.
    let mut tally = simulation.play(control.dealer(), 0..0, &|| Ok(()))?;
    loop {
        let wave: Vec<Range<u64>> = jobs.by_ref().take(wave_size).collect();
        if wave.is_empty() {
            return Ok(tally);
        }
        let done = tally.count();
        let go_on = || if stops_at(done) { Err(Error::Stopped) } else { Ok(()) };
        let played = parallel::map(&wave, |job| {
            go_on()?;
            simulation.play(control.dealer(), job.clone(), &go_on)
        });
        for (job, played) in wave.into_iter().zip(played) {
            if matches!(played, Err(Error::Stopped)) {
                return Ok(tally);
            }
            tally.merge(played?);
            let flow = after_job(&tally, job)?;
            // The watch hears of every job, even of one that ends the run.
            let is_stopped = stops_at(tally.count());
            if flow.is_break() || is_stopped {
                return Ok(tally);
            }
        }
    }
}
