//! The words for the benchmark of `judge`, `tune` and `distill`.

use midnight_sim::{Benchmark, Measure, Yardstick};

use crate::report::frame::Columns;
use crate::report::unit::Unit;

/// Whose play it is, in a sentence or as the label of a row or a line.
pub fn name(benchmark: &Benchmark) -> &'static str {
    match benchmark.yardstick {
        Yardstick::BestPlay => "best play",
        Yardstick::Planner => "planner",
        _ => "best play (planner past 2 players)",
    }
}

/// A figure with its margin if it is simulated, or the mark of a missing one.
pub fn show(unit: Unit, figure: &Result<Measure, String>) -> String {
    unit.show_measure(known(figure))
}

/// A measure with no figures, in place of the reason.
pub fn known(figure: &Result<Measure, String>) -> Measure {
    figure.clone().unwrap_or_default()
}

/// `; best play has 60.05%`, to end a sentence about a result, if that is known.
pub fn clause(unit: Unit, benchmark: &Benchmark) -> String {
    match benchmark.result {
        Ok(result) => format!("; {} has {}", name(benchmark), unit.show_measure(result)),
        Err(_) => String::new(),
    }
}

/// Adds the benchmark's strategy and its two figures to a frame.
pub fn with_columns<Row>(
    columns: Columns<'_, Row>,
    of: fn(&Row) -> &Benchmark,
) -> Columns<'_, Row> {
    let strategy = |benchmark: &Benchmark| match benchmark.yardstick {
        Yardstick::BestPlay => "optimal",
        Yardstick::Planner => "planner",
        _ => "optimal and planner",
    };
    columns
        .text("benchmark_strategy", |row| strategy(of(row)).to_owned())
        .measure("benchmark", |row| known(&of(row).result))
        .measure("against_benchmark", |row| known(&of(row).as_opponents))
}
