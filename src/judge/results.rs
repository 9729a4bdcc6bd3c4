//! How a player does at a table, and the benchmark that it is set beside.

use crate::sim::{Estimate, Measure};

/// How a player that was tuned, found or judged does at one of the tables.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableResult {
    /// How many seats there are, its own included.
    pub seats: usize,
    /// Its result, in the goal's own terms.
    pub result: f64,
    /// The same as an exact figure, or as a simulated one where a race or match cannot be solved.
    pub measure: Measure,
    /// How many games were simulated for it, which is 0 if it is exact.
    pub games: u64,
    /// Its share of pots, or of races or matches.
    pub pot_share: f64,
    /// The antes that it wins a round. A race or match has none.
    pub net: Option<f64>,
    /// The result of best play, or why it is not known.
    pub best_play: Result<f64, String>,
    /// Its result when every opponent plays best against it, or why it is not known.
    pub against_best_play: Result<f64, String>,
    /// Those two again, or `planner`'s figures where best play is not solved for so many.
    pub benchmark: Benchmark,
}

/// The strong play that a result is set beside. Each figure is exact or simulated, and never both.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Benchmark {
    /// Whose play it is.
    pub yardstick: Yardstick,
    /// Its result in the player's place, or why that is not known.
    pub result: Result<Measure, String>,
    /// The player's result when every opponent plays so, or why that is not known.
    pub as_opponents: Result<Measure, String>,
}

/// Whose play a [`Benchmark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Yardstick {
    /// `optimal`'s, which nothing can beat.
    BestPlay,
    /// `planner`'s, in a race or match of more than two.
    Planner,
    /// The first at some tables, and the second at the others.
    Both,
}

impl TableResult {
    /// The mean result over these tables, with its interval if any of it is simulated.
    pub fn mean(results: &[Self]) -> Measure {
        let measures: Vec<Measure> = results.iter().map(|table| table.measure).collect();
        if measures.is_empty() { Measure::default() } else { mean(&measures) }
    }
}

pub(super) const STOPPED: &str = "the search was stopped";

impl Benchmark {
    /// That of several tables together.
    pub(super) fn mean(benchmarks: &[Self]) -> Self {
        let mut yardstick = benchmarks[0].yardstick;
        if benchmarks.iter().any(|benchmark| benchmark.yardstick != yardstick) {
            yardstick = Yardstick::Both;
        }
        let mean_of = |figure: fn(&Self) -> Result<Measure, String>| {
            let figures: Result<Vec<Measure>, String> = benchmarks.iter().map(figure).collect();
            figures.map(|figures| mean(&figures))
        };
        Self {
            yardstick,
            result: mean_of(|benchmark| benchmark.result.clone()),
            as_opponents: mean_of(|benchmark| benchmark.as_opponents.clone()),
        }
    }

    /// The result of best play, or why it is not known.
    pub(crate) fn best_play(&self) -> Result<f64, String> {
        self.if_best_play(&self.result)
    }

    /// The player's result against best play, or why it is not known.
    pub(crate) fn against_best_play(&self) -> Result<f64, String> {
        self.if_best_play(&self.as_opponents)
    }

    fn if_best_play(&self, figure: &Result<Measure, String>) -> Result<f64, String> {
        if self.yardstick != Yardstick::BestPlay {
            return Err("best play in a race or match is solved for 2 players only".to_owned());
        }
        figure.clone().map(value_of)
    }
}

/// The mean of independent figures. It is exact only if they all are.
pub(super) fn mean(figures: &[Measure]) -> Measure {
    if let [only] = figures {
        return *only;
    }
    let count = figures.len() as f64;
    let value = figures.iter().copied().map(value_of).sum::<f64>() / count;
    if figures.iter().all(|figure| figure.exact.is_some()) {
        return Measure::new(None, Some(value));
    }
    let mut squares = 0.0;
    for estimate in figures.iter().filter_map(|figure| figure.simulated) {
        squares += estimate.margin() * estimate.margin();
    }
    let margin = f64::sqrt(squares) / count;
    // Only shares of the wins are simulated.
    let estimate =
        Estimate { value, low: (value - margin).max(0.0), high: (value + margin).min(1.0) };
    Measure::new(Some(estimate), None)
}

/// A judge's measure always has one of its two figures.
pub(super) fn value_of(figure: Measure) -> f64 {
    figure.truest().unwrap_or(f64::NAN)
}
