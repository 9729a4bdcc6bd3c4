//! An axis for plotters whose marks are known ahead, so that their labels can be measured.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};

use super::font::TICKS;
use crate::report::unit::Unit;

#[derive(Clone)]
pub(super) struct Axis {
    pub range: Range<f64>,
    pub marks: Vec<(f64, String)>,
}

impl Axis {
    /// Covers `values` with a little to spare, except beyond an end that is zero.
    pub fn covering(values: impl IntoIterator<Item = f64>, most_marks: i32, unit: Unit) -> Self {
        let (least, most) = extent(values);
        let spare = if most - least > 1e-7 { (most - least) * 0.04 } else { 0.01 };
        let range = if least == 0.0 { least } else { least - spare }..most + spare;
        let values = RangedCoordf64::from(range.clone()).key_points(most_marks.max(3) as usize);
        let step = values.windows(2).next().map_or(0.001, |pair| pair[1] - pair[0]);
        Self {
            range,
            marks: values.into_iter().map(|value| (value, unit.tick(value, step))).collect(),
        }
    }

    /// Covers whole numbers, marking as many as fit into `pixels`.
    pub fn whole(values: impl IntoIterator<Item = f64>, pixels: i32) -> Self {
        let (least, most) = extent(values);
        let room = TICKS.width(&least.to_string()).max(TICKS.width(&most.to_string())) + 14;
        let values = match least == most {
            true => vec![least as i64],
            false => RangedCoordi64::from(least as i64..most as i64)
                .key_points((pixels / room).max(2) as usize),
        };
        let spare = 0.5f64.max((most - least) * 0.02);
        Self {
            range: least - spare..most + spare,
            marks: values.into_iter().map(|value| (value as f64, value.to_string())).collect(),
        }
    }

    /// A place for each of `count` rows or columns, from 0.
    pub fn places(count: usize, labels: impl IntoIterator<Item = String>) -> Self {
        Self { range: -0.5..count as f64 - 0.5, marks: (0..).map(f64::from).zip(labels).collect() }
    }

    /// The same from the top down.
    pub fn downwards(self) -> Self {
        Self { range: self.range.end..self.range.start, ..self }
    }

    pub fn span(&self) -> f64 {
        self.range.end - self.range.start
    }

    pub fn widest_label(&self) -> i32 {
        TICKS.widest(self.marks.iter().map(|(_, label)| label))
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range.clone()).map(value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let marks = self.marks.iter().filter(|_| !hint.weight().allow_light_points());
        marks.map(|&(value, _)| value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.marks
            .iter()
            .find(|mark| mark.0 == *value)
            .map(|mark| mark.1.clone())
            .unwrap_or_default()
    }
}

/// The least and greatest value, or zeros if there are none.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let pairs = values.into_iter().map(|value| (value, value));
    pairs.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}
