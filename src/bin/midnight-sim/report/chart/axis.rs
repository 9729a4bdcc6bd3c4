//! An axis for plotters whose ticks are known ahead, so that their labels can be measured.

use std::ops::Range;

use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};
use plotters::prelude::{ChartContext, SVGBackend};

use super::font::TICKS;
use crate::report::unit::Unit;

/// As counts are typed. No run is longer than 10T.
const THOUSANDS: [&str; 5] = ["", "k", "M", "B", "T"];

/// The space between two axes, in which things are placed by their values.
pub(super) type Axes<'a, 'svg> = ChartContext<'a, SVGBackend<'svg>, Cartesian2d<Axis, Axis>>;

#[derive(Clone)]
pub(super) struct Axis {
    pub range: Range<f64>,
    pub ticks: Vec<Tick>,
}

#[derive(Clone)]
pub(super) struct Tick {
    pub value: f64,
    pub label: String,
}

impl Axis {
    /// Covers `values` with a little to spare, except below a least value of zero.
    pub fn covering(values: &[f64], most_ticks: i32, unit: Unit) -> Self {
        let (least, most) = extent(values);
        let spare = if most - least > 1e-7 { (most - least) * 0.04 } else { 0.01 };
        let start = if least == 0.0 { least } else { least - spare };
        let range = start..most + spare;
        let values = RangedCoordf64::from(range.clone()).key_points(most_ticks.max(3) as usize);
        let step = match values[..] {
            [first, second, ..] => second - first,
            _ => 0.001,
        };
        let tick = |value| Tick { value, label: unit.tick(value, step) };
        Self { range, ticks: values.into_iter().map(tick).collect() }
    }

    /// Covers whole numbers, with as many ticks as fit into `pixels`.
    pub fn whole(values: &[f64], pixels: i32) -> Self {
        let (least, most) = extent(values);
        let label_room = TICKS.widest(&[least.to_string(), most.to_string()]) + 14;
        let most_ticks = (pixels / label_room).max(2) as usize;
        let numbers = if least == most {
            vec![least as i64]
        } else {
            RangedCoordi64::from(least as i64..most as i64).key_points(most_ticks)
        };
        let spare = ((most - least) * 0.02).max(0.5);
        let tick = |number: i64| Tick { value: number as f64, label: number.to_string() };
        Self { range: least - spare..most + spare, ticks: numbers.into_iter().map(tick).collect() }
    }

    /// Covers the logarithms of some counts, with ticks such as `10k` at powers of ten.
    pub fn of_logarithms(values: &[f64], pixels: i32) -> Self {
        let (least, most) = extent(values);
        let powers = least.floor()..most.ceil().max(least.floor() + 1.0);
        let mut axis = Self::whole(&[powers.start, powers.end], pixels * 2 / 3);
        for tick in &mut axis.ticks {
            let power = tick.value as usize;
            tick.label = format!("1{}{}", "0".repeat(power % 3), THOUSANDS[power / 3]);
        }
        let spare = (powers.end - powers.start) * 0.03;
        Self { range: powers.start - spare..powers.end + spare, ..axis }
    }

    /// A place for each of `count` rows or columns, from 0.
    pub fn places(count: usize, labels: Vec<String>) -> Self {
        let mut ticks = Vec::new();
        for (place, label) in labels.into_iter().enumerate() {
            ticks.push(Tick { value: place as f64, label });
        }
        Self { range: -0.5..count as f64 - 0.5, ticks }
    }

    /// The same from the top down.
    pub fn downwards(self) -> Self {
        Self { range: self.range.end..self.range.start, ..self }
    }

    pub fn span(&self) -> f64 {
        self.range.end - self.range.start
    }

    pub fn widest_label(&self) -> i32 {
        TICKS.widest(self.ticks.iter().map(|tick| &tick.label))
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range.clone()).map(value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        // plotters asks a second time for a finer grid, which is not wanted.
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|tick| tick.value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.value == *value);
        tick.map(|tick| tick.label.clone()).unwrap_or_default()
    }
}

/// The least and greatest value, or zeros if there are none.
fn extent(values: &[f64]) -> (f64, f64) {
    let least = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
    let most = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
    (least, most)
}
