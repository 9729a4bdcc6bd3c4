//! The exact chances of a running total of nets.
//!
//! Nets are fractions of an ante with a common denominator, so a total is a whole number of steps,
//! and a round is one convolution. The deepest fall needs no second dimension if the rounds are
//! taken last to first: a run that begins with a net of x, and whose rest falls by d at worst,
//! falls by max(0, d - x). So nets of -1, +2 and -1 fall by 1 from the last round, by 0 from the
//! second, and by 1 in all.

use super::round::Nets;
use crate::message::Result;

/// Chances below this are dropped.
const NEGLIGIBLE: f64 = 1e-17;
const MOST_STEPS_AN_ANTE: i64 = 1_000_000;

/// Rounds whose nets come round in a cycle.
pub(crate) struct Walk {
    steps_an_ante: i64,
    cycle: Vec<Vec<(i64, f64)>>,
}

/// The chance of each total from `first` up.
pub(crate) struct Totals {
    steps_an_ante: i64,
    first: i64,
    chances: Vec<f64>,
}

impl Walk {
    /// Nothing, if the nets have no small common denominator.
    pub fn new(cycle: &[Nets]) -> Option<Self> {
        let likely =
            |nets: &Nets| Vec::from_iter(nets.iter().copied().filter(|net| net.1 > NEGLIGIBLE));
        let mut steps_an_ante = 1;
        for (net, _) in cycle.iter().flat_map(likely) {
            let is_whole = |steps: &i64| {
                (net * *steps as f64 - (net * *steps as f64).round()).abs() < 1e-10 * *steps as f64
            };
            steps_an_ante = (1..=1000)
                .map(|times| times * steps_an_ante)
                .find(is_whole)
                .filter(|&steps| steps <= MOST_STEPS_AN_ANTE)?;
        }
        let in_steps = |nets: &Nets| {
            let mut steps = std::collections::BTreeMap::new();
            likely(nets).into_iter().for_each(|(net, chance)| {
                *steps.entry((net * steps_an_ante as f64).round() as i64).or_insert(0.0) += chance
            });
            Vec::from_iter(steps)
        };
        Some(Self { steps_an_ante, cycle: cycle.iter().map(in_steps).collect() })
    }

    /// About how many additions it takes to follow so many rounds.
    pub fn effort(&self, rounds: u64) -> f64 {
        let steps = self.cycle.as_slice().concat();
        let spread =
            (steps.iter().map(|&(step, chance)| step as f64 * step as f64 * chance).sum::<f64>()
                / self.cycle.len() as f64)
                .sqrt();
        let longest = steps.iter().map(|step| step.0.abs()).max().unwrap_or(0) as f64;
        let width = 18.0 * spread * (rounds as f64).sqrt() + 2.0 * longest;
        width * rounds as f64 * (2 + steps.len() / self.cycle.len()) as f64
    }

    fn start(&self) -> Totals {
        Totals { steps_an_ante: self.steps_an_ante, first: 0, chances: vec![1.0] }
    }

    /// Shows `visit` the total after each round, from 1. It may stop the work.
    pub fn totals(
        &self,
        rounds: u64,
        mut visit: impl FnMut(u64, &Totals) -> Result<()>,
    ) -> Result<()> {
        let mut totals = self.start();
        (1..=rounds).zip(self.cycle.iter().cycle()).try_for_each(|(round, steps)| {
            totals.add(steps, 1);
            visit(round, &totals)
        })
    }

    /// How far below zero the total goes at its lowest.
    pub fn falls(&self, rounds: u64, check: impl Fn() -> Result<()>) -> Result<Totals> {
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

impl Totals {
    fn add(&mut self, steps: &[(i64, f64)], sign: i64) {
        let (least, most) = steps.iter().fold((i64::MAX, i64::MIN), |ends, step| {
            (ends.0.min(sign * step.0), ends.1.max(sign * step.0))
        });
        let mut next = vec![0.0; self.chances.len() + (most - least) as usize];
        for &(step, chance) in steps {
            next[(sign * step - least) as usize..]
                .iter_mut()
                .zip(&self.chances)
                .for_each(|(next, before)| *next += chance * before);
        }
        let is_likely = |chance: &f64| *chance > NEGLIGIBLE;
        next.truncate(next.iter().rposition(is_likely).unwrap_or(0) + 1);
        let skipped = next.iter().position(is_likely).unwrap_or(0);
        next.drain(..skipped);
        (self.first, self.chances) = (self.first + least + skipped as i64, next);
    }

    pub fn chance_below_zero(&self) -> f64 {
        self.chances.iter().take((-self.first).max(0) as usize).sum::<f64>().min(1.0) + 0.0
    }

    /// The least total, in antes, that is exceeded with a chance of at most `above`.
    pub fn exceeded(&self, above: f64) -> f64 {
        let mut tail = 0.0;
        let place = self.chances.iter().rposition(|chance| {
            tail += chance;
            tail > above
        });
        (self.first + place.unwrap_or(0) as i64) as f64 / self.steps_an_ante as f64
    }
}
