//! A figure, simulated and exact.

use crate::sim::Estimate;

/// One figure, as simulated and as worked out exactly. Either may be absent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measure {
    /// What the dice gave. Absent if none were rolled, or the figure has no meaning.
    pub simulated: Option<Estimate>,
    /// The true value. Absent if it costs too much, or the figure has no meaning.
    pub exact: Option<f64>,
}

/// Exact figures closer than this differ only by rounding.
const ROUNDING: f64 = 1e-11;

/// What can honestly be said about two figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    /// They are exactly equal.
    None,
    /// The simulation cannot tell them apart.
    Unproven,
    Clear,
}

/// The places of `merits`, greatest first. Those equal but for rounding keep their order.
pub(crate) fn best_first(merits: impl IntoIterator<Item = f64>) -> Vec<usize> {
    let rounded: Vec<f64> =
        merits.into_iter().map(|merit| (merit / ROUNDING).round() + 0.0).collect();
    let mut order: Vec<usize> = (0..rounded.len()).collect();
    order.sort_by(|&a, &b| rounded[b].total_cmp(&rounded[a]));
    order
}

impl Measure {
    pub(crate) fn negated(self) -> Self {
        let flip =
            |Estimate { value, low, high }| Estimate { value: -value, low: -high, high: -low };
        Self { simulated: self.simulated.map(flip), exact: self.exact.map(|exact| -exact) }
    }

    /// The simulated figure, or else the exact one.
    pub(crate) fn value(self) -> Option<f64> {
        self.simulated.map(|estimate| estimate.value).or(self.exact)
    }

    /// The exact figure, or else the simulated one.
    pub(crate) fn truest(self) -> Option<f64> {
        self.exact.or(self.value())
    }

    /// This figure less `other`, where only their own intervals are known. Adding the margins
    /// holds however the two are correlated.
    pub(crate) fn minus(self, other: Self) -> Self {
        let less = |(a, b): (Estimate, Estimate)| Estimate {
            value: a.value - b.value,
            low: a.low - b.high,
            high: a.high - b.low,
        };
        Self {
            simulated: self.simulated.zip(other.simulated).map(less),
            exact: self.exact.zip(other.exact).map(|(a, b)| a - b),
        }
    }

    /// Reads this measure as a difference.
    pub(crate) fn gap(self) -> Gap {
        let Some(truest) = self.truest() else { return Gap::Unproven };
        match self.simulated {
            _ if self.exact.is_some_and(|exact| exact.abs() < ROUNDING) => Gap::None,
            Some(estimate) if estimate.low * truest <= 0.0 || estimate.high * truest <= 0.0 => {
                Gap::Unproven
            }
            _ => Gap::Clear,
        }
    }
}
