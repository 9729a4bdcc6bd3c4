//! Trying settings: all of them, or a seeded climb with restarts.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::scorer::Scorer;
use super::{SweepPoint, TunePlan};
use crate::game::random::Random;
use crate::message::{Error, Result};
use crate::sim::Control;
use crate::work::watch::Stage;

/// Settings are scored this many at a time, whatever the thread count.
const BATCH: usize = 64;

/// A value for each parameter.
type Setting = Vec<i64>;

#[derive(Clone, Copy)]
pub(super) enum Objective {
    /// The greatest result times this sign.
    Most(f64),
    Near(f64),
}

impl Objective {
    /// More is better. Results that differ only by rounding come out equal.
    fn merit(self, result: f64) -> i64 {
        let merit = match self {
            Self::Most(sign) => sign * result,
            Self::Near(aim) => -(result - aim.clamp(-1e6, 1e6)).abs(),
        };
        (merit * 1e12).round() as i64
    }
}

pub(super) struct Search<'a> {
    plan: &'a TunePlan<'a>,
    control: &'a Control,
    ranges: Vec<RangeInclusive<i64>>,
    original: Setting,
    scorer: Scorer<'a>,
    /// `None` for a setting that cannot be played.
    results: BTreeMap<Setting, Option<f64>>,
    /// How many settings the whole search means to try, and how many its current part may.
    total: u64,
    limit: u64,
    stopped: bool,
}

impl<'a> Search<'a> {
    pub fn new(plan: &'a TunePlan<'a>, control: &'a Control) -> Self {
        let original: Setting = plan.player.params().iter().map(|param| param.value).collect();
        let mut ranges: Vec<_> = original.iter().map(|&value| value..=value).collect();
        plan.free
            .iter()
            .for_each(|&param| ranges[param] = plan.player.params()[param].range.clone());
        Self {
            plan,
            control,
            ranges,
            original,
            scorer: Scorer::new(&plan.panel),
            results: BTreeMap::new(),
            total: 0,
            limit: 0,
            stopped: false,
        }
    }

    /// Says whether every setting was tried.
    pub fn run(&mut self, objective: Objective, budget: u64) -> Result<bool> {
        let settings = self.ranges.iter().map(size).fold(1, u64::saturating_mul);
        self.total = settings.min(budget);
        self.limit = self.total;
        self.results.insert(self.original.clone(), self.plan.before);
        self.check_in();
        if settings <= budget {
            for first in (0..settings).step_by(BATCH) {
                let numbers = (first..settings).take(if self.stopped { 0 } else { BATCH });
                self.try_all(numbers.map(|number| self.setting(number)).collect())?;
            }
            return Ok(self.tried() == settings);
        }
        let mut random = Random::new(self.control.seed);
        if let Objective::Near(_) = objective {
            // The extremes say what is in reach.
            for (sign, quarters) in [(1.0, 1), (-1.0, 2)] {
                self.climb(Objective::Most(sign), budget * quarters / 4, &mut random)?;
            }
        }
        self.climb(objective, budget, &mut random)?;
        Ok(false)
    }

    /// Moves one parameter at a time to its best value. At a peak it changes a few at random.
    fn climb(&mut self, objective: Objective, limit: u64, random: &mut Random) -> Result<()> {
        self.limit = limit;
        let mut peak =
            self.best(objective).map_or_else(|| self.original.clone(), |(setting, _)| setting);
        let mut here = peak.clone();
        while !self.stopped && self.tried() < limit {
            let start = here.clone();
            for param in 0..self.ranges.len() {
                let values = candidates(&self.ranges[param], here[param], random);
                let line: Vec<Setting> =
                    values.into_iter().map(|value| with(&here, param, value)).collect();
                self.try_all(line.clone())?;
                let better = |best: Setting, next: Setting| {
                    if self.merit(objective, &next) > self.merit(objective, &best) {
                        next
                    } else {
                        best
                    }
                };
                here = line.into_iter().fold(here, better);
            }
            if self.merit(objective, &here) >= self.merit(objective, &peak) {
                peak = here.clone();
            }
            if here == start {
                here = peak.clone();
                let changes = 2 + random.below(2 * self.ranges.len() - 1);
                for _ in 0..changes {
                    let param = self.plan.free[random.below(self.plan.free.len())];
                    here[param] = random.within(&self.ranges[param]);
                }
            }
        }
        Ok(())
    }

    fn merit(&self, objective: Objective, setting: &Setting) -> Option<i64> {
        self.results.get(setting).copied().flatten().map(|result| objective.merit(result))
    }

    fn try_all(&mut self, mut settings: Vec<Setting>) -> Result<()> {
        settings.retain(|setting| !self.results.contains_key(setting));
        settings.truncate(if self.stopped {
            0
        } else {
            self.limit.saturating_sub(self.tried()) as usize
        });
        if !settings.is_empty() {
            self.score_all(settings)?;
            self.check_in();
        }
        Ok(())
    }

    fn check_in(&mut self) {
        self.stopped |= self.control.watch.stops_at(Stage::Searching, self.tried(), self.total);
    }

    fn score_all(&mut self, settings: Vec<Setting>) -> Result<()> {
        let players: Vec<_> =
            settings.iter().map(|setting| self.plan.player.with_values(setting)).collect();
        match self.scorer.score(&players) {
            // Half a batch would depend on the threads, so none of it counts.
            Err(Error::Stopped) => self.stopped = true,
            results => self.results.extend(settings.into_iter().zip(results?)),
        }
        Ok(())
    }

    /// Of equally good settings, the one nearest to the file as written.
    pub fn best(&self, objective: Objective) -> Option<(Setting, f64)> {
        let change = |setting: &Setting| {
            setting.iter().zip(&self.original).map(|(a, b)| a.abs_diff(*b)).sum::<u64>()
        };
        let playable =
            self.results.iter().filter_map(|(setting, result)| Some((setting, (*result)?)));
        let best = playable.max_by_key(|&(setting, result)| {
            (objective.merit(result), std::cmp::Reverse(change(setting)))
        });
        best.map(|(setting, result)| (setting.clone(), result))
    }

    pub fn tried(&self) -> u64 {
        self.results.len() as u64
    }

    pub fn skipped(&self) -> u64 {
        self.results.values().filter(|result| result.is_none()).count() as u64
    }

    /// The result as each of the first `params` moves over about `points` values. A search
    /// that was stopped, or whose settings are slow to score, shows only what it had tried.
    pub fn sweeps(
        &mut self,
        around: &Setting,
        params: usize,
        points: i64,
    ) -> Result<Vec<SweepPoint>> {
        let (mut sweeps, params) = (Vec::new(), self.plan.free.len().min(params));
        let affordable = params as u64 * points as u64
            <= self.plan.affordable.max(self.plan.budget) / 2
            || self.plan.affordable > 100;
        for &param in &self.plan.free[..params] {
            let (least, most) = self.ranges[param].clone().into_inner();
            let mut values: Vec<i64> =
                (0..points).map(|point| least + (most - least) * point / (points - 1)).collect();
            values.push(around[param]);
            values.sort_unstable();
            values.dedup();
            let line = || values.iter().map(|&value| with(around, param, value));
            if affordable && !self.stopped {
                self.score_all(
                    line().filter(|setting| !self.results.contains_key(setting)).collect(),
                )?;
            }
            sweeps.extend(line().filter_map(|setting| {
                Some(SweepPoint {
                    param,
                    value: setting[param],
                    result: *self.results.get(&setting)?,
                })
            }));
        }
        Ok(sweeps)
    }

    fn setting(&self, mut number: u64) -> Setting {
        let digit = |range: &RangeInclusive<i64>| {
            let value = range.start() + (number % size(range)) as i64;
            number /= size(range);
            value
        };
        self.ranges.iter().map(digit).collect()
    }
}

fn size(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()) + 1
}

fn with(setting: &Setting, param: usize, value: i64) -> Setting {
    let mut setting = setting.clone();
    setting[param] = value;
    setting
}

/// Every value of a short range. Of a long one, steps of every size from `value` and some others.
fn candidates(range: &RangeInclusive<i64>, value: i64, random: &mut Random) -> Vec<i64> {
    if size(range) <= BATCH as u64 {
        return range.clone().collect();
    }
    let steps = (0..41).flat_map(|power| [value - (1 << power), value + (1 << power)]);
    let mut values: Vec<i64> = steps.filter(|value| range.contains(value)).collect();
    values.extend((0..16).map(|_| random.within(range)).chain([
        value,
        *range.start(),
        *range.end(),
    ]));
    values.sort_unstable();
    values.dedup();
    values
}
