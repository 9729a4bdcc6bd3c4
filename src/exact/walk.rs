//! The exact chances of a running total of nets.
//!
//! Nets are fractions of an ante with a common denominator, so a total is a whole number of steps,
//! and a round is one convolution. The deepest fall needs no second dimension if the rounds are
//! taken last to first: a run that begins with a net of x, and whose rest falls by d at worst,
//! falls by max(0, d - x). So nets of -1, +2 and -1 fall by 1 from the last round, by 0 from the
//! second, and by 1 in all.

use std::collections::BTreeMap;

use super::round::Nets;
use crate::message::Result;

/// Chances below this are dropped.
const NEGLIGIBLE: f64 = 1e-17;
const MOST_STEPS_AN_ANTE: i64 = 1_000_000;

/// Rounds whose nets come round in a cycle.
pub(crate) struct Walk {
    steps_an_ante: i64,
    cycle: Vec<Vec<Step>>,
}

/// One way that a round can move the total.
#[derive(Clone, Copy)]
struct Step {
    size: i64,
    chance: f64,
}

/// The chance of each total from `first` up.
pub(crate) struct RunningTotal {
    steps_an_ante: i64,
    first: i64,
    chances: Vec<f64>,
}

impl Walk {
    /// Nothing, if the nets have no small common denominator.
    pub fn new(cycle: &[Nets]) -> Option<Self> {
        let mut steps_an_ante = 1;
        for &(net, chance) in cycle.iter().flatten() {
            if chance > NEGLIGIBLE {
                steps_an_ante = finer_for(net, steps_an_ante)?;
            }
        }
        let cycle = cycle.iter().map(|nets| in_steps(nets, steps_an_ante)).collect();
        Some(Self { steps_an_ante, cycle })
    }

    /// About how many additions it takes to follow so many rounds.
    pub fn effort(&self, rounds: u64) -> f64 {
        let steps = self.cycle.concat();
        let squares: f64 =
            steps.iter().map(|step| step.size as f64 * step.size as f64 * step.chance).sum();
        let spread = (squares / self.cycle.len() as f64).sqrt();
        let longest = steps.iter().map(|step| step.size.abs()).max().unwrap_or(0) as f64;
        // Beyond nine standard deviations on either side, the chances are negligible.
        let width = 18.0 * spread * (rounds as f64).sqrt() + 2.0 * longest;
        width * rounds as f64 * (2 + steps.len() / self.cycle.len()) as f64
    }

    fn start(&self) -> RunningTotal {
        RunningTotal { steps_an_ante: self.steps_an_ante, first: 0, chances: vec![1.0] }
    }

    /// Shows `visit` the total after each round, from 1. It may stop the work.
    pub fn totals(
        &self,
        rounds: u64,
        mut visit: impl FnMut(u64, &RunningTotal) -> Result<()>,
    ) -> Result<()> {
        let mut totals = self.start();
        for (round, steps) in (1..=rounds).zip(self.cycle.iter().cycle()) {
            totals.add(steps, 1);
            visit(round, &totals)?;
        }
        Ok(())
    }

    /// How far below zero the total goes at its lowest.
    pub fn falls(&self, rounds: u64, check: impl Fn() -> Result<()>) -> Result<RunningTotal> {
        let mut falls = self.start();
        for round in (0..rounds as usize).rev() {
            check()?;
            falls.add(&self.cycle[round % self.cycle.len()], -1);
            if falls.first < 0 {
                let gains = (-falls.first as usize).min(falls.chances.len() - 1);
                falls.chances[gains] += falls.chances[..gains].iter().sum::<f64>();
                falls.chances.drain(..gains);
                falls.first = 0;
            }
        }
        Ok(falls)
    }
}

/// The least multiple of `steps_an_ante` that makes `net` a whole number of steps.
fn finer_for(net: f64, steps_an_ante: i64) -> Option<i64> {
    for times in 1..=1000 {
        let finer = times * steps_an_ante;
        let steps = net * finer as f64;
        if (steps - steps.round()).abs() < 1e-10 * finer as f64 {
            return (finer <= MOST_STEPS_AN_ANTE).then_some(finer);
        }
    }
    None
}

fn in_steps(nets: &Nets, steps_an_ante: i64) -> Vec<Step> {
    let mut chance_of = BTreeMap::new();
    for &(net, chance) in nets {
        if chance > NEGLIGIBLE {
            let size = (net * steps_an_ante as f64).round() as i64;
            *chance_of.entry(size).or_insert(0.0) += chance;
        }
    }
    chance_of.into_iter().map(|(size, chance)| Step { size, chance }).collect()
}

impl RunningTotal {
    /// Adds one round, or with a `sign` of -1 takes it away.
    fn add(&mut self, steps: &[Step], sign: i64) {
        let least = steps.iter().map(|step| sign * step.size).min().unwrap_or(0);
        let most = steps.iter().map(|step| sign * step.size).max().unwrap_or(0);
        let mut next = vec![0.0; self.chances.len() + (most - least) as usize];
        for step in steps {
            let moved = &mut next[(sign * step.size - least) as usize..];
            for (next, before) in moved.iter_mut().zip(&self.chances) {
                *next += step.chance * before;
            }
        }
        let is_likely = |chance: &f64| *chance > NEGLIGIBLE;
        next.truncate(next.iter().rposition(is_likely).unwrap_or(0) + 1);
        let skipped = next.iter().position(is_likely).unwrap_or(0);
        next.drain(..skipped);
        self.first += least + skipped as i64;
        self.chances = next;
    }

    pub fn chance_below_zero(&self) -> f64 {
        let below_zero = (-self.first).max(0) as usize;
        // An empty sum is minus zero, and adding zero mends that.
        self.chances.iter().take(below_zero).sum::<f64>().min(1.0) + 0.0
    }

    /// The least total, in antes, that is exceeded with a chance of at most `above`.
    pub fn exceeded(&self, above: f64) -> f64 {
        let mut tail = 0.0;
        let mut place = self.chances.len();
        while place > 0 && tail <= above {
            place -= 1;
            tail += self.chances[place];
        }
        (self.first + place as i64) as f64 / self.steps_an_ante as f64
    }
}
