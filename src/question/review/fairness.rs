//! Whether a player's dice fell more unevenly than fair ones do.
//!
//! Among many players somebody's dice always look odd, so each is held to a share of the false
//! alarms. That takes the test far into its tail, where with few dice the chi-squared curve
//! flatters either usual statistic: Pearson's when one face is too common, and the likelihood ratio
//! when faces are missing. So dice are flagged only if both say so. For 30 dice and a chance of 1
//! in 10 million, Pearson's alone flags 6.7 times too many fair players, and the two together half
//! as many as they may.

/// The share of logs of fair dice in which anybody is flagged, at most.
const FALSE_ALARMS: f64 = 0.01;
/// The tests need five of each face to be expected.
const FEWEST_DICE: u64 = 30;

/// How many dice showed each face.
pub(super) type Faces = [u64; 6];

pub(super) fn can_be_tested(faces: Faces) -> bool {
    faces.iter().sum::<u64>() >= FEWEST_DICE
}

/// For one of so many players.
pub(super) fn are_uneven(faces: Faces, players: usize) -> bool {
    let statistic = pearson(faces).min(likelihood_ratio(faces));
    chi_squared_tail(statistic) < FALSE_ALARMS / players as f64
}

/// By Pearson's test alone.
pub(super) fn p_value(faces: Faces) -> f64 {
    chi_squared_tail(pearson(faces))
}

fn expected(faces: Faces) -> f64 {
    faces.iter().sum::<u64>() as f64 / 6.0
}

fn pearson(faces: Faces) -> f64 {
    let expected = expected(faces);
    let mut statistic = 0.0;
    for count in faces {
        let excess = count as f64 - expected;
        statistic += excess * excess / expected;
    }
    statistic
}

fn likelihood_ratio(faces: Faces) -> f64 {
    let expected = expected(faces);
    let mut statistic = 0.0;
    for count in faces.into_iter().filter(|&count| count > 0) {
        statistic += 2.0 * count as f64 * libm::log(count as f64 / expected);
    }
    // Rounding can take even dice below 0.
    f64::max(statistic, 0.0)
}

/// With five degrees of freedom, which has a closed form.
fn chi_squared_tail(x: f64) -> f64 {
    let density = (2.0 * x / std::f64::consts::PI).sqrt() * libm::exp(-x / 2.0);
    (libm::erfc((x / 2.0).sqrt()) + density * (1.0 + x / 3.0)).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    struct Fall {
        faces: Faces,
        chance: f64,
    }

    /// Every way that `left` more dice can fall on the faces from `face` on, with its chance.
    fn each_fall(mut faces: Faces, face: usize, left: u64, chance: f64, all: &mut Vec<Fall>) {
        if face == 5 {
            faces[5] = left;
            all.push(Fall { faces, chance });
            return;
        }
        let others = (5 - face) as f64;
        let mut binomial = libm::pow(others / (others + 1.0), left as f64);
        for count in 0..=left {
            faces[face] = count;
            each_fall(faces, face + 1, left - count, chance * binomial, all);
            binomial *= (left - count) as f64 / (count + 1) as f64 / others;
        }
    }

    #[test]
    fn the_test_of_fairness_has_the_known_tail() {
        // A statistic of exactly 5.
        assert_close(p_value([15, 5, 10, 10, 10, 10]), 0.415_880_186_995_508, 1e-12);
    }

    #[test]
    fn few_fair_dice_are_flagged_in_at_most_one_log_in_a_hundred_however_many_play() {
        for dice in [30, 31, 36, 45] {
            let mut falls = Vec::new();
            each_fall([0; 6], 0, dice, 1.0, &mut falls);
            assert_close(falls.iter().map(|fall| fall.chance).sum(), 1.0, 1e-9);
            for players in [1, 30, 1000, 100_000] {
                let flagged = falls.iter().filter(|fall| are_uneven(fall.faces, players));
                let alarms = players as f64 * flagged.map(|fall| fall.chance).sum::<f64>();
                assert!((0.004..=0.01).contains(&alarms), "{alarms}: {players} with {dice} dice");
            }
        }
    }
}
