//! How much was simulated, in the words of a heading, a subtitle and a verdict.

use crate::words::counted;

#[derive(Clone, Copy)]
pub struct Sample {
    /// 0 if the figures are all exact.
    count: u64,
    /// As in `turn`.
    noun: &'static str,
}

impl Sample {
    pub fn of(count: u64, noun: &'static str) -> Self {
        Self { count, noun }
    }

    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    /// `1,000 turns`.
    pub fn size(self) -> String {
        counted(self.count, self.noun)
    }

    /// To begin a heading: `1,000 turns (seed 7)`, or `Exact odds`.
    pub fn played(self, seed: u64) -> String {
        if self.is_empty() {
            return "Exact odds".to_owned();
        }
        format!("{} (seed {seed})", self.size())
    }

    /// Where a chart's figures come from: `1,000 simulated turns`, or `exact odds`.
    pub fn source(self) -> String {
        if self.is_empty() {
            return "exact odds".to_owned();
        }
        counted(self.count, &format!("simulated {}", self.noun))
    }

    /// Which of a measure's columns a chart draws.
    pub fn drawn_column(self, measure: &str) -> String {
        if self.is_empty() { format!("{measure}_exact") } else { measure.to_owned() }
    }
}
