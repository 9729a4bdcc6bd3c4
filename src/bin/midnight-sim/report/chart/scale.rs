//! Axes: from figures to pixels, with round marks.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};

use crate::report::unit::Unit;

pub(in crate::report) struct Scale {
    range: RangedCoordf64,
    pixels: (i32, i32),
}

impl Scale {
    /// Covers `values` with a little to spare, except beyond an end that is zero.
    pub fn covering(values: impl IntoIterator<Item = f64>, pixels: (i32, i32)) -> Self {
        let (least, most) = extent(values);
        let spare = if most - least > 1e-7 { (most - least) * 0.04 } else { 0.01 };
        Self::between(if least == 0.0 { least } else { least - spare }, most + spare, pixels)
    }

    pub fn between(least: f64, most: f64, pixels: (i32, i32)) -> Self {
        Self { range: (least..most).into(), pixels }
    }

    pub fn pixel(&self, value: f64) -> i32 {
        self.range.map(&value, self.pixels)
    }

    /// Up to `most` marks, each with its pixel and label.
    pub fn marks(&self, most: usize, unit: Unit) -> Vec<(i32, String)> {
        let values = self.range.key_points(most);
        let step = values.windows(2).next().map_or(0.001, |pair| pair[1] - pair[0]);
        values.into_iter().map(|value| (self.pixel(value), unit.tick(value, step))).collect()
    }

    /// The same, on whole numbers only.
    pub fn whole_marks(&self, most: usize) -> Vec<(i32, String)> {
        let (first, last) =
            (self.range.range().start.ceil() as i64, self.range.range().end.floor() as i64);
        let values = if first == last {
            vec![first]
        } else {
            RangedCoordi64::from(first..last).key_points(most.max(2))
        };
        values.into_iter().map(|value| (self.pixel(value as f64), value.to_string())).collect()
    }
}

/// The least and greatest value, or zeros if there are none.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values
        .into_iter()
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default()
}
