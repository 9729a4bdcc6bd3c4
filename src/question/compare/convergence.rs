//! The headline figure as it stood at some points of a run, which may end at any time.
//!
//! The points are round numbers of turns, chosen once the run's length is known. On the way, the
//! sums are noted at the ends of some jobs. For a point of 1,200,000 turns, the sums noted at
//! 1,048,576 are taken, and the turns from there to the point are played again. So the figures do
//! not depend on how the run was cut into jobs.

use crate::sim::Moments;

const POINTS: u32 = 20;
/// Where the points begin, unless the run is short.
const FIRST_POINT: u64 = 100;

/// Each player's sums after so many turns.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub turns: u64,
    pub sums: Vec<Moments>,
}

/// The last checkpoint at or before each round number: at most 90 for each power of ten.
pub(super) struct Checkpoints(Vec<Checkpoint>);

impl Checkpoints {
    pub fn new(players: usize) -> Self {
        Self(vec![Checkpoint { turns: 0, sums: vec![Moments::default(); players] }])
    }

    pub fn note(&mut self, latest: Checkpoint) {
        self.0.pop_if(|last| rounded_up(last.turns) >= latest.turns);
        self.0.push(latest);
    }

    /// `turns` is one of the run's [`points`].
    pub fn last_by(&self, turns: u64) -> &Checkpoint {
        let later = self.0.partition_point(|checkpoint| checkpoint.turns <= turns);
        &self.0[later - 1]
    }
}

/// Up to 20 numbers of turns, about evenly spaced on a scale of ratios. The last is the `total`.
pub(super) fn points(total: u64) -> Vec<u64> {
    let first = (total / 100).clamp(1, FIRST_POINT) as f64;
    let mut points = Vec::new();
    for step in 0..POINTS {
        let part = f64::from(step) / f64::from(POINTS - 1);
        let point = first * libm::pow(total as f64 / first, part);
        points.push(rounded_up(point.round() as u64).min(total));
    }
    points.dedup();
    points
}

/// The least number from `turns` up that has only two significant digits.
fn rounded_up(turns: u64) -> u64 {
    let digits = turns.max(1).ilog10() + 1;
    turns.next_multiple_of(10u64.pow(digits.saturating_sub(2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_round_and_end_with_the_run() {
        assert_eq!(points(1), [1]);
        assert_eq!(points(10_000_000)[..4], [100, 190, 340, 620]);
        for total in [3_000, 1_234_567, 10_000_000_000_000] {
            let points = points(total);
            assert_eq!((points.len(), points[19]), (20, total));
        }
    }

    #[test]
    fn a_long_run_keeps_few_checkpoints_and_one_just_before_each_point() {
        let mut checkpoints = Checkpoints::new(0);
        for job in 1..=100_000 {
            checkpoints.note(Checkpoint { turns: job * 1024, sums: Vec::new() });
        }
        assert!(checkpoints.0.len() < 400);
        for point in points(102_400_000) {
            assert!(point - checkpoints.last_by(point).turns < 1024);
        }
    }
}
