//! How each kind of figure is written.

use midnight_sim::{Figure, Goal, Measure};

/// What stands in a table where there is no figure.
pub(super) const MISSING: &str = "-";
/// A difference this small is only the rounding of a sum.
const ROUNDING: f64 = 1e-13;
const MOST_DECIMALS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Unit {
    #[default]
    Percent,
    /// The difference between two rates, in percentage points.
    PercentGap,
    Points,
    Antes,
    /// Points and antes with two decimals, in place of three.
    BriefPoints,
    BriefAntes,
    Money,
    /// A setting of a dial.
    Skill,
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

    pub fn show_if_any(self, value: Option<f64>) -> String {
        value.map_or(MISSING.to_owned(), |value| self.show(value))
    }

    /// The same with no more than two decimals, unless it takes more to show a difference.
    pub fn in_a_title(self) -> Self {
        match self {
            Self::Points => Self::BriefPoints,
            Self::Antes => Self::BriefAntes,
            other => other,
        }
    }

    /// The unit of a difference between two such figures.
    pub fn of_gaps(self) -> Self {
        if self == Self::Percent { Self::PercentGap } else { self }
    }

    /// What a difference between two such figures is counted in. Plain points are those of dice.
    pub fn gap_noun(self) -> &'static str {
        match self {
            Self::Percent | Self::PercentGap => "percentage points",
            Self::Points | Self::BriefPoints => "points",
            Self::Antes | Self::BriefAntes => "antes",
            Self::Money => "in money",
            Self::Skill => "in skill",
        }
    }

    /// A difference in a sentence: `6.03 percentage points`.
    pub fn say_gap(self, gap: f64) -> String {
        format!("{} {}", self.show_gap(gap), self.gap_noun())
    }

    /// A difference, which has no sign and is seldom large.
    pub fn show_gap(self, gap: f64) -> String {
        let unit = if self.shows_plus() { Self::Points } else { self.of_gaps() };
        unit.with_decimals(gap.abs(), self.decimals_for_gap(gap))
    }

    /// Two figures, with enough decimals to tell them apart.
    pub fn show_pair(self, a: f64, b: f64) -> [String; 2] {
        let decimals = (self.decimals()..=MOST_DECIMALS)
            .find(|&decimals| self.with_decimals(a, decimals) != self.with_decimals(b, decimals))
            .unwrap_or(self.decimals());
        [self.with_decimals(a, decimals), self.with_decimals(b, decimals)]
    }

    /// The simulated figure and its margin, or else the exact one.
    pub fn show_measure(self, measure: Measure) -> String {
        let Some(estimate) = measure.simulated else { return self.show_if_any(measure.exact) };
        // A skill's interval is often lopsided, and ends where the dial does.
        if self == Self::Skill {
            let [value, low, high] =
                [estimate.value, estimate.low, estimate.high].map(|figure| self.show(figure));
            return format!("{value} ({low} to {high})");
        }
        format!("{} ±{}", self.show(estimate.value), self.show_margin(estimate.margin()))
    }

    /// Rounded up, so that it never reads as none.
    pub fn show_margin(self, margin: f64) -> String {
        let decimals = self.decimals();
        let scale = power_of_ten(decimals);
        format!("{:.decimals$}", (self.magnitude(margin) * scale).ceil() / scale)
    }

    /// A mark on an axis whose marks are `step` apart.
    pub fn tick(self, value: f64, step: f64) -> String {
        let shows_step = |&decimals: &usize| {
            let steps = self.magnitude(step) * power_of_ten(decimals);
            steps > 0.5 && (steps - steps.round()).abs() < 1e-3
        };
        self.with_decimals(value, (0..MOST_DECIMALS).find(shows_step).unwrap_or(MOST_DECIMALS))
    }

    fn decimals(self) -> usize {
        match self {
            Self::Skill => 0,
            Self::Percent | Self::PercentGap | Self::Money => 2,
            Self::BriefPoints | Self::BriefAntes => 2,
            Self::Points | Self::Antes => 3,
        }
    }

    /// Enough for two significant digits.
    fn decimals_for_gap(self, gap: f64) -> usize {
        if gap.abs() < ROUNDING {
            return self.decimals();
        }
        (self.decimals()..MOST_DECIMALS)
            .find(|&decimals| self.magnitude(gap) >= 10.0 / power_of_ten(decimals))
            .unwrap_or(MOST_DECIMALS)
    }

    /// The number that is written, without its sign.
    fn magnitude(self, value: f64) -> f64 {
        match self {
            Self::Percent | Self::PercentGap => value.abs() * 100.0,
            _ => value.abs(),
        }
    }

    fn with_decimals(self, value: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", self.magnitude(value));
        let reads_as_zero = !digits.contains(|digit| matches!(digit, '1'..='9'));
        let sign = if reads_as_zero { "" } else { self.sign(value) };
        let symbol = if self == Self::Percent { "%" } else { "" };
        format!("{sign}{digits}{symbol}")
    }

    fn shows_plus(self) -> bool {
        matches!(self, Self::Antes | Self::BriefAntes)
    }

    fn sign(self, value: f64) -> &'static str {
        if value < 0.0 {
            "-"
        } else if self.shows_plus() {
            "+"
        } else {
            ""
        }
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
