//! A figure, simulated and exact.

use std::cmp::Ordering;

use super::interval::Estimate;

/// One figure, as simulated and as worked out exactly. Either may be absent.
///
/// ```
/// use midnight_sim::{Comparison, Player, Rules};
///
/// let players = [Player::built_in("greedy")?, Player::built_in("chase")?];
/// let results = Comparison::new(Rules::default()).turns(10_000).seed(1).run(&players)?;
/// let gap = results[1].mean.minus(results[0].mean);
/// assert_eq!(gap.shown_sign(), Some(std::cmp::Ordering::Greater));
/// assert!((gap.value().unwrap() - gap.exact.unwrap()).abs() < gap.simulated.unwrap().margin());
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measure {
    /// What the dice gave. Absent if none were rolled, or the figure has no meaning.
    pub simulated: Option<Estimate>,
    /// The true value. Absent if it costs too much, or the figure has no meaning.
    pub exact: Option<f64>,
}

/// Exact figures closer than this differ only by rounding.
pub(crate) const ROUNDING: f64 = 1e-11;

impl Measure {
    /// A figure of your own, to set beside those that a question gives.
    ///
    /// ```
    /// use midnight_sim::{Estimate, Measure};
    ///
    /// let seen = Measure::new(Some(Estimate::new(0.56, 0.53, 0.59)?), None);
    /// let even = Measure::new(Some(Estimate::new(0.5, 0.49, 0.51)?), Some(0.5));
    /// assert_eq!(seen.minus(even).shown_sign(), Some(std::cmp::Ordering::Greater));
    /// assert_eq!(Measure::new(None, Some(0.5)).value(), Some(0.5));
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn new(simulated: Option<Estimate>, exact: Option<f64>) -> Self {
        Self { simulated, exact }
    }

    pub(crate) fn negated(self) -> Self {
        let flip =
            |Estimate { value, low, high }| Estimate { value: -value, low: -high, high: -low };
        Self { simulated: self.simulated.map(flip), exact: self.exact.map(|exact| -exact) }
    }

    /// Under a function that never falls.
    pub(crate) fn mapped(self, map: impl Fn(f64) -> f64) -> Self {
        let each = |Estimate { value, low, high }| Estimate {
            value: map(value),
            low: map(low),
            high: map(high),
        };
        Self { simulated: self.simulated.map(each), exact: self.exact.map(&map) }
    }

    /// The simulated figure, or else the exact one.
    pub fn value(self) -> Option<f64> {
        self.simulated.map(|estimate| estimate.value).or(self.exact)
    }

    /// The exact figure, or else the simulated one.
    pub fn truest(self) -> Option<f64> {
        self.exact.or(self.value())
    }

    /// This figure less `other`, where only their own intervals are known. Adding the margins
    /// holds however the two are correlated.
    #[must_use]
    pub fn minus(self, other: Self) -> Self {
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

    /// What has been shown about a difference: that it is exactly zero, or which side of zero it
    /// lies on. Nothing, if a simulation's interval does not lie wholly on that side.
    pub fn shown_sign(self) -> Option<Ordering> {
        let truest = self.truest()?;
        if self.exact.is_some_and(|exact| exact.abs() < ROUNDING) {
            return Some(Ordering::Equal);
        }
        if let Some(estimate) = self.simulated
            && (estimate.low * truest <= 0.0 || estimate.high * truest <= 0.0)
        {
            return None;
        }
        Some(truest.total_cmp(&0.0))
    }
}
