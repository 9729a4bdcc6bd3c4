//! Measures that have only one of their two parts.

use midnight_sim::{Estimate, Measure};

pub fn exactly(figure: Option<f64>) -> Measure {
    Measure::new(None, figure)
}

pub fn estimated(estimate: Estimate) -> Measure {
    Measure::new(Some(estimate), None)
}
