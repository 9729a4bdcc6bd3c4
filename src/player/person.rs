//! What the kinds that play like people have in common.

use std::hint::select_unpredictable as select;
use std::sync::Arc;

use crate::exact::Goal;
use crate::exact::best_play::{self, Values};
use crate::game::{Dice, Face, Rules, Situation, Standing};
use crate::message::Result;

/// So many seats to come are as good as any more.
pub(crate) const MOST_AFTER: usize = 11;

pub(crate) fn as_a_person_sees(situation: Situation) -> Situation {
    Situation { after: situation.after.min(MOST_AFTER), ..situation.without_totals() }
}

/// The values that an advisor gives by default: chances of winning, or alone the mean score.
pub(crate) fn usual_values(rules: &Rules, situation: Situation) -> Result<Arc<Values>> {
    let goal = if situation.is_solo() { Goal::Score } else { Goal::Win };
    best_play::values(rules, goal, as_a_person_sees(situation), Standing::default())
}

/// The figure for a setting from 0 to 100, on a straight line between those of the nearest tenths.
pub(super) fn between_tenths(figures: &[f64; 11], setting: i64) -> f64 {
    let setting = setting as usize;
    let tenth = (setting / 10).min(9);
    let part = (setting - 10 * tenth) as f64 / 10.0;
    figures[tenth] * (1.0 - part) + figures[tenth + 1] * part
}

/// Whether `keep` takes a die for its points and rolls a better one again, when these qualifiers
/// are `missing`.
pub(super) fn is_absurd(rules: &Rules, missing: Dice, roll: Dice, keep: Dice) -> bool {
    let mut worst_scoring = i32::MAX;
    let mut best_rolled_again = i32::MIN;
    for face in Face::ALL {
        let merit = rules.merit_of_total(rules.value(face).into());
        let scores = keep.count(face) > missing.count(face);
        let is_rolled_again = roll.count(face) > keep.count(face);
        worst_scoring = worst_scoring.min(select(scores, merit, i32::MAX));
        best_rolled_again = best_rolled_again.max(select(is_rolled_again, merit, i32::MIN));
    }
    best_rolled_again > worst_scoring
}
