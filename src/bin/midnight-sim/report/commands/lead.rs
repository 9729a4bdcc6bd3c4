//! Who is ahead, and whether that can honestly be said.

use std::cmp::Ordering;

use crate::report::unit::Unit;
use midnight_sim::{Figure, Measure, Summary};

/// The top two of some measures, and whether the first is really ahead.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub first: usize,
    pub second: usize,
    /// Absent if the run cannot tell them apart.
    pub gap: Option<Ordering>,
}

impl Lead {
    /// `sign` is -1 where less is better. There must be two measures.
    pub fn among(measures: &[Measure], sign: f64) -> Self {
        // Rounded, so that the earlier of two equals comes first.
        let mut order: Vec<usize> = (0..measures.len()).collect();
        order.sort_by_key(|&index| {
            (-sign * measures[index].truest().unwrap_or(0.0) / 1e-11).round() as i64
        });
        Self {
            first: order[0],
            second: order[1],
            gap: measures[order[0]].minus(measures[order[1]]).shown_sign(),
        }
    }

    /// The same in a comparison, where the leaders' difference is paired and so far sharper.
    pub fn in_comparison(summaries: &[Summary], figure: Figure, sign: f64) -> Self {
        let measures: Vec<Measure> =
            summaries.iter().map(|summary| summary.figure(figure)).collect();
        let lead = Self::among(&measures, sign);
        Self { gap: summaries[lead.first].minus(lead.second, figure).shown_sign(), ..lead }
    }

    /// A sentence without its full stop. `does` is what the leader does, as in `wins most`.
    pub fn verdict(
        self,
        names: &[String],
        measures: &[Measure],
        unit: Unit,
        does: &str,
        sample: &str,
    ) -> String {
        let ([first, second], [ahead, behind]) = (
            [self.first, self.second].map(|index| &names[index]),
            [self.first, self.second].map(|index| measures[index]),
        );
        let pair = |figure: fn(Measure) -> Option<f64>| {
            figure(ahead).zip(figure(behind)).map(|(a, b)| unit.show_pair(a, b))
        };
        match (self.gap, pair(|measure| measure.exact), pair(Measure::value)) {
            (Some(Ordering::Equal), Some(_), _) => format!(
                "There is no single winner: {first} and {second} are exactly level at {}",
                unit.show(ahead.exact.unwrap_or(0.0))
            ),
            (Some(_), _, Some([a, b])) => {
                format!("{first} {does}, {a} against {b} for {second}")
            }
            (_, Some([a, b]), _) => format!(
                "Too close to call from {sample}: the exact figures are {a} for {first} and {b} \
                 for {second}"
            ),
            _ => format!(
                "Too close to call from {sample}: {first} and {second} cannot be told apart"
            ),
        }
    }
}
