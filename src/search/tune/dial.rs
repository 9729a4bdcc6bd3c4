//! Aiming a dial, which is one parameter that moves the result one way.
//!
//! Once two settings lie on either side of the aim, the next to try is where a straight line between
//! them meets it. With 45% at 0 and 60% at 100, an aim of 55% leads to 67. If that gives 55.1%, then
//! 66 is next, and once that is below the aim one of these two is the nearest.

/// More settings than closing in on an aim takes, with a hundred to choose from.
pub(super) const MOST_TRIED: u64 = 20;
/// From so many settings on, every other one halves the gap, which is slower but sure.
const MOST_GUESSED: usize = 7;
/// Before an aim is said to be beyond both ends, the dial is tried in steps of at most this.
const WIDEST_GAP: i64 = 25;

/// A setting that has been tried.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub value: i64,
    pub result: f64,
}

#[derive(Debug, PartialEq)]
pub(super) enum Step {
    Try(i64),
    /// Two settings next to each other have the aim between them, or it is beyond an end.
    Found,
    /// The result goes both up and down, and no setting so far reaches the aim.
    Lost,
}

/// `readings` are in ascending order of value, and have both ends of the dial.
pub(super) fn next_step(readings: &[Reading], aim: f64) -> Step {
    if readings.iter().any(|reading| reading.result == aim) {
        return Step::Found;
    }
    let has_aim_between = |pair: &&[Reading]| (pair[0].result < aim) != (pair[1].result < aim);
    let Some(&[below, above]) = readings.windows(2).find(has_aim_between) else {
        return look_between(readings);
    };
    let gap = above.value - below.value;
    if gap == 1 {
        return Step::Found;
    }
    let halves = readings.len() >= MOST_GUESSED && !readings.len().is_multiple_of(2);
    let part = if halves { 0.5 } else { (aim - below.result) / (above.result - below.result) };
    Step::Try(below.value + ((part * gap as f64).round() as i64).clamp(1, gap - 1))
}

/// For an aim that no setting has reached: a dial need not move every goal one way.
fn look_between(readings: &[Reading]) -> Step {
    let rises = readings.is_sorted_by(|a, b| a.result <= b.result);
    let falls = readings.is_sorted_by(|a, b| a.result >= b.result);
    if !rises && !falls {
        return Step::Lost;
    }
    match readings.windows(2).find(|pair| pair[1].value - pair[0].value > WIDEST_GAP) {
        Some(pair) => Step::Try(pair[0].value.midpoint(pair[1].value)),
        None => Step::Found,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last step, and the settings that were tried.
    fn aim_at(aim: f64, result: impl Fn(f64) -> f64) -> (Step, Vec<i64>) {
        let mut tried = vec![0, 50, 100];
        loop {
            let reading = |&value: &i64| Reading { value, result: result(value as f64 / 100.0) };
            let readings: Vec<Reading> = tried.iter().map(reading).collect();
            match next_step(&readings, aim) {
                Step::Try(value) => tried.push(value),
                last => return (last, tried),
            }
            tried.sort_unstable();
        }
    }

    #[test]
    fn the_nearest_setting_is_tried_however_the_dial_bends() {
        for (power, most_tried) in [(1.0, 5), (1.3, 8), (0.2, MOST_TRIED), (20.0, MOST_TRIED)] {
            for sign in [1.0, -1.0] {
                let result = |setting: f64| sign * libm::pow(setting, power);
                for step in -5..210 {
                    let aim = sign * f64::from(step) / 203.0;
                    let miss = |value: i64| (result(value as f64 / 100.0) - aim).abs();
                    let (last, tried) = aim_at(aim, result);
                    let nearest = (0..=100).map(miss).fold(f64::MAX, f64::min);
                    assert_eq!(last, Step::Found);
                    assert!(tried.iter().any(|&value| miss(value) == nearest), "{power} {aim}");
                    assert!(tried.len() as u64 <= most_tried, "{power} {aim} {tried:?}");
                }
            }
        }
    }

    #[test]
    fn a_peak_between_the_ends_is_not_taken_for_the_end_of_the_range() {
        let peaked = |setting: f64| -(setting - 0.8).abs();
        assert_eq!(aim_at(0.5, peaked).0, Step::Lost);
        assert_eq!(aim_at(-0.1, peaked).0, Step::Found);
    }
}
