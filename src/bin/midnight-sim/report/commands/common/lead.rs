//! Who is ahead, and whether that can honestly be said.

use std::cmp::Ordering;

use midnight_sim::Measure;

use super::sample::Sample;
use crate::report::unit::Unit;

/// Figures closer than this differ only by rounding.
const ROUNDING: f64 = 1e-11;

/// Which way a figure is good.
#[derive(Clone, Copy, PartialEq)]
pub enum Better {
    More,
    Less,
}

impl Better {
    /// The figure, negated if need be so that more is better.
    pub fn merit(self, figure: f64) -> f64 {
        match self {
            Self::More => figure,
            Self::Less => -figure,
        }
    }

    /// What to sort by, to have the best first. It is equal for measures that are level.
    pub fn order(self, measure: Measure) -> i64 {
        (-self.merit(measure.truest().unwrap_or(0.0)) / ROUNDING).round() as i64
    }
}

/// The top two of some measures, and whether the first is really ahead.
#[derive(Clone, Copy)]
pub struct Lead {
    pub first: usize,
    pub second: usize,
    /// The sign of the gap between them. Absent if the run cannot tell them apart.
    pub gap: Option<Ordering>,
    ahead: Measure,
    behind: Measure,
}

impl Lead {
    /// There must be two measures.
    pub fn among(measures: &[Measure], better: Better) -> Self {
        let mut order: Vec<usize> = (0..measures.len()).collect();
        order.sort_by_key(|&index| better.order(measures[index]));
        let first = order[0];
        let second = order[1];
        let ahead = measures[first];
        let behind = measures[second];
        Self { first, second, gap: ahead.minus(behind).shown_sign(), ahead, behind }
    }

    /// A sentence without its full stop. `does` is what the leader does, as in `wins most`.
    pub fn verdict(self, names: &[String], unit: Unit, does: &str, sample: Sample) -> String {
        let first = &names[self.first];
        let second = &names[self.second];
        let exact = self.ahead.exact.zip(self.behind.exact);
        let values = self.ahead.value().zip(self.behind.value());

        if self.gap == Some(Ordering::Equal)
            && let Some((level, _)) = exact
        {
            let level = unit.show(level);
            return format!(
                "There is no single winner: {first} and {second} are exactly level at {level}"
            );
        }
        if self.gap.is_some()
            && let Some((ahead, behind)) = values
        {
            let [ahead, behind] = unit.show_pair(ahead, behind);
            return format!("{first} {does}, {ahead} against {behind} for {second}");
        }
        let too_close = format!("Too close to call from {}", sample.size());
        let Some((ahead, behind)) = exact else {
            return format!("{too_close}: {first} and {second} cannot be told apart");
        };
        let [ahead, behind] = unit.show_pair(ahead, behind);
        format!("{too_close}: the exact figures are {ahead} for {first} and {behind} for {second}")
    }
}
