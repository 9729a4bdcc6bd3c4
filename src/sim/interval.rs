//! Means and their 95% intervals.

use std::ops::{AddAssign, RangeInclusive};

use crate::message::{Error, Result};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A simulated figure with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the turns, rounds or games that were played.
    pub value: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

impl Estimate {
    /// A `value` with the interval from `low` to `high`, which must contain it.
    ///
    /// ```
    /// use midnight_sim::Estimate;
    ///
    /// assert_eq!(Estimate::new(20.0, 19.5, 21.0)?.margin(), 1.0);
    /// assert!(Estimate::new(20.0, 20.5, 21.0).is_err());
    /// # Ok::<(), midnight_sim::Error>(())
    /// ```
    pub fn new(value: f64, low: f64, high: f64) -> Result<Self> {
        if !(low..=high).contains(&value) {
            let problem = format!("the estimate {value} is outside its interval, {low} to {high}");
            return Err(Error::input(problem, "give the value, the low end and then the high end"));
        }
        Ok(Self { value, low, high })
    }

    /// The longer side of the interval.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }
}

/// Running sums of some observations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moments {
    pub count: u64,
    pub sum: f64,
    pub squares: f64,
}

impl Moments {
    /// `hits` ones among `count` observations, the rest zero.
    pub fn of_rate(hits: u64, count: u64) -> Self {
        Self { count, sum: hits as f64, squares: hits as f64 }
    }

    /// From how often each value was seen.
    pub fn of_counts(counts: impl IntoIterator<Item = (f64, u64)>) -> Self {
        let mut moments = Self::default();
        for (value, count) in counts {
            moments +=
                Self { count, sum: value * count as f64, squares: value * value * count as f64 };
        }
        moments
    }

    /// The moments of 1 less each observation.
    pub fn complement(self) -> Self {
        let count = self.count as f64;
        Self { sum: count - self.sum, squares: count - 2.0 * self.sum + self.squares, ..self }
    }

    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn standard_deviation(self) -> Option<f64> {
        let spread = self.squares - self.sum * self.mean()?;
        (self.count > 1).then(|| (spread.max(0.0) / (self.count - 1) as f64).sqrt())
    }

    /// The estimate for observations that always lie in `range`.
    pub fn estimate(self, range: RangeInclusive<f64>) -> Option<Estimate> {
        let Estimate { value, low, high } = self.unbounded_estimate(range.clone())?;
        let (least, most) = range.into_inner();
        Some(Estimate { value, low: low.max(least).min(value), high: high.min(most).max(value) })
    }

    /// Agresti and Coull's interval for a rate, carried over to any mean: about two observations
    /// are imagined at each end of `usual`, and half an observation's reach is added for
    /// continuity. So the interval holds for an event not yet seen, and for a run of one turn.
    pub fn unbounded_estimate(self, usual: RangeInclusive<f64>) -> Option<Estimate> {
        let value = self.mean()?;
        let (least, most) = usual.into_inner();
        let imagined = Z * Z / 2.0;
        let count = self.count as f64 + Z * Z;
        let centre = (self.sum + imagined * (least + most)) / count;
        let squares = self.squares + imagined * (least * least + most * most);
        let error = ((squares / count - centre * centre).max(0.0) / count).sqrt();
        let margin = Z * error + (most - least) / (2.0 * count);
        Some(Estimate {
            value,
            low: (centre - margin).min(value),
            high: (centre + margin).max(value),
        })
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, more: Self) {
        self.count += more.count;
        self.sum += more.sum;
        self.squares += more.squares;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_gets_the_corrected_agresti_coull_interval() {
        let Estimate { value, low, high } = Moments::of_rate(10, 100).estimate(0.0..=1.0).unwrap();
        assert_eq!(value, 0.1);
        assert!((low - 0.048_670).abs() < 1e-6 && (high - 0.180_925).abs() < 1e-6, "{low} {high}");
    }

    #[test]
    fn an_estimate_lies_within_its_interval() {
        assert_eq!(Estimate::new(0.0, 0.0, 0.0).unwrap(), Estimate::default());
        assert!(Estimate::new(3.0, 1.0, 2.0).is_err());
        assert!(Estimate::new(1.5, 2.0, 1.0).is_err());
        assert!(Estimate::new(f64::NAN, 1.0, 2.0).is_err());
        assert!(Estimate::new(1.5, f64::NAN, 2.0).is_err());
    }

    #[test]
    fn an_event_never_seen_is_not_called_impossible() {
        let estimate = Moments::of_rate(0, 1000).estimate(0.0..=1.0).unwrap();
        assert_eq!((estimate.value, estimate.low), (0.0, 0.0));
        assert!(estimate.high > 0.003);
        assert_eq!(Moments::default().estimate(0.0..=1.0), None);
    }
}
