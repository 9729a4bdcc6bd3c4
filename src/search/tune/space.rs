//! The settings that a search may try, and ways of picking some.

use std::ops::RangeInclusive;

use crate::game::random::Random;
use crate::strategy::keep::Param;

/// A climb tries every value of a range that has no more than this.
const SHORT_RANGE: u64 = 64;

/// A value for each parameter.
pub(super) type Setting = Vec<i64>;

pub(super) struct Space {
    /// A parameter that may not move has only its own value.
    ranges: Vec<RangeInclusive<i64>>,
    /// The places of those that may.
    free: Vec<usize>,
}

impl Space {
    pub fn new(params: &[Param], free: &[usize]) -> Self {
        let mut ranges: Vec<_> = params.iter().map(|param| param.value..=param.value).collect();
        for &param in free {
            ranges[param] = params[param].range.clone();
        }
        Self { ranges, free: free.to_vec() }
    }

    /// How many settings there are, or the most that can be counted.
    pub fn size(&self) -> u64 {
        let mut settings: u64 = 1;
        for range in &self.ranges {
            settings = settings.saturating_mul(size(range));
        }
        settings
    }

    /// Settings are numbered from 0, with the first parameter changing fastest.
    pub fn setting(&self, mut number: u64) -> Setting {
        let mut setting = Vec::new();
        for range in &self.ranges {
            setting.push(range.start() + (number % size(range)) as i64);
            number /= size(range);
        }
        setting
    }

    /// Settings that differ from `here` in one parameter. They have every value of a short range.
    /// Of a long one, they have steps of every size from `here`, both ends and some others.
    pub fn neighbours(&self, here: &Setting, param: usize, random: &mut Random) -> Vec<Setting> {
        let range = &self.ranges[param];
        if size(range) <= SHORT_RANGE {
            return line(here, param, range.clone().collect());
        }
        let value = here[param];
        let mut values = vec![value, *range.start(), *range.end()];
        // The longest step is just past 10^12, the largest number in a keep file.
        for power in 0..=40 {
            values.push(value - (1 << power));
            values.push(value + (1 << power));
        }
        values.retain(|value| range.contains(value));
        for _ in 0..16 {
            values.push(random.within(range));
        }
        line(here, param, values)
    }

    /// `here`, and settings with one parameter at so many evenly spaced `points`.
    pub fn sweep(&self, here: &Setting, param: usize, points: i64) -> Vec<Setting> {
        let least = self.ranges[param].start();
        let most = self.ranges[param].end();
        let mut values = vec![here[param]];
        for point in 0..points {
            values.push(least + (most - least) * point / (points - 1));
        }
        line(here, param, values)
    }

    /// `here` with a few parameters changed at random.
    pub fn shaken(&self, here: &Setting, random: &mut Random) -> Setting {
        let mut shaken = here.clone();
        let changes = 2 + random.below(2 * self.ranges.len() - 1);
        for _ in 0..changes {
            let param = self.free[random.below(self.free.len())];
            shaken[param] = random.within(&self.ranges[param]);
        }
        shaken
    }
}

fn size(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()) + 1
}

/// `here` with one parameter at each of the `values`, in ascending order and once each.
fn line(here: &Setting, param: usize, mut values: Vec<i64>) -> Vec<Setting> {
    values.sort_unstable();
    values.dedup();
    let mut line = Vec::new();
    for value in values {
        let mut setting = here.clone();
        setting[param] = value;
        line.push(setting);
    }
    line
}
