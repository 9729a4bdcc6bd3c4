//! How each kind of figure is written.

use midnight_sim::Figure;
use midnight_sim::{Goal, Measure};

/// A difference this small is only the rounding of a sum.
const ROUNDING: f64 = 1e-13;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Unit {
    #[default]
    Percent,
    /// The difference between two rates, in percentage points.
    PercentGap,
    Points,
    Antes,
    Money,
}

impl Unit {
    pub fn of_goal(goal: Goal) -> Self {
        match goal {
            Goal::Score => Self::Points,
            Goal::Net => Self::Antes,
            _ => Self::Percent,
        }
    }

    pub fn of_figure(figure: Figure) -> Self {
        if figure == Figure::Mean { Self::Points } else { Self::Percent }
    }

    pub fn show(self, value: f64) -> String {
        self.with_decimals(value, self.decimals())
    }

    /// The unit of a difference between two such figures.
    pub fn of_gaps(self) -> Self {
        if self == Self::Percent { Self::PercentGap } else { self }
    }

    /// What a difference between two such figures is counted in. Plain points are those of dice.
    pub fn gap_noun(self) -> &'static str {
        match self {
            Self::Percent | Self::PercentGap => "percentage points",
            Self::Points => "points",
            Self::Antes => "antes",
            Self::Money => "in money",
        }
    }

    /// A difference in a sentence: `6.03 percentage points`.
    pub fn say_gap(self, gap: f64) -> String {
        format!("{} {}", self.show_gap(gap), self.gap_noun())
    }

    /// A difference, which has no sign and is seldom large.
    pub fn show_gap(self, gap: f64) -> String {
        let decimals = (self.decimals()..8)
            .find(|&decimals| self.scaled(gap) >= 10.0 / power_of_ten(decimals));
        let unit = if self == Self::Antes { Self::Points } else { self.of_gaps() };
        unit.with_decimals(
            gap.abs(),
            if gap.abs() < ROUNDING { self.decimals() } else { decimals.unwrap_or(8) },
        )
    }

    /// Two figures, with enough decimals to tell them apart.
    pub fn show_pair(self, a: f64, b: f64) -> [String; 2] {
        let pair = |decimals| [a, b].map(|value| self.with_decimals(value, decimals));
        (self.decimals()..9)
            .map(pair)
            .find(|[a, b]| a != b)
            .unwrap_or_else(|| pair(self.decimals()))
    }

    /// The simulated figure and its margin, or else the exact one.
    pub fn show_measure(self, measure: Measure) -> String {
        match (measure.simulated, measure.exact) {
            (Some(estimate), _) => {
                let (decimals, margin) = (self.decimals(), self.scaled(estimate.margin()));
                // Rounded up, so that a margin never reads as none.
                let margin = (margin * power_of_ten(decimals)).ceil() / power_of_ten(decimals);
                format!("{} ±{margin:.decimals$}", self.show(estimate.value))
            }
            (None, exact) => exact.map_or("-".to_owned(), |exact| self.show(exact)),
        }
    }

    /// A mark on an axis whose marks are `step` apart.
    pub fn tick(self, value: f64, step: f64) -> String {
        let is_whole = |decimals: &usize| {
            let steps = self.scaled(step) * power_of_ten(*decimals);
            steps > 0.5 && (steps - steps.round()).abs() < 1e-3
        };
        self.with_decimals(value, (0..8).find(is_whole).unwrap_or(8))
    }

    fn decimals(self) -> usize {
        if matches!(self, Self::Points | Self::Antes) { 3 } else { 2 }
    }

    fn scaled(self, value: f64) -> f64 {
        value.abs() * if self.of_gaps() == Self::PercentGap { 100.0 } else { 1.0 }
    }

    fn with_decimals(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", self.scaled(value));
        let sign = match self {
            _ if !digits.contains(|digit| matches!(digit, '1'..='9')) => "",
            _ if value < 0.0 => "-",
            Self::Antes => "+",
            _ => "",
        };
        format!("{sign}{digits}{}", if self == Self::Percent { "%" } else { "" })
    }
}

fn power_of_ten(decimals: usize) -> f64 {
    10u64.pow(decimals as u32) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn close_figures_get_enough_decimals_and_zero_gets_no_sign() {
        assert_eq!(Unit::Percent.show_pair(0.500_001, 0.5), ["50.0001%", "50.0000%"]);
        assert_eq!(Unit::Antes.show(-1e-17), "0.000");
        assert_eq!(Unit::Percent.say_gap(0.000_012_3), "0.0012 percentage points");
        assert_eq!(Unit::Percent.show_gap(-2e-16), "0.00");
        assert_eq!(Unit::Percent.tick(0.025, 0.005), "2.5%");
    }
}
