//! What to keep, in a sentence or two.

use midnight_sim::{Advice, Goal, Position, Table};

use crate::report::commands::common::game_words::GoalWords;
use crate::report::commands::common::phrases::spaced;
use crate::words::counted;

/// A chance above this differs from 1 only by rounding.
const CERTAIN: f64 = 1.0 - 1e-13;

pub fn verdict(table: &Table, position: &Position<'_>, keeps: &[Advice]) -> String {
    if keeps.iter().all(|advice| advice.bust_rate > CERTAIN) {
        return "This hand is already bust: no keep can qualify, so keep anything.".to_owned();
    }
    let goal = GoalWords::at(table);
    let best = keeps[0];
    let action = match position.roll().len() - best.keep.len() {
        0 => format!("Keep {} and stop", spaced(best.keep)),
        dice => format!("Keep {} and roll {}", spaced(best.keep), counted(dice as u64, "die")),
    };

    if table.goal == Goal::Win {
        let won = goal.sure_hand;
        // The turns to come can leave a chance that is too small to be counted.
        let hand_is =
            if position.scoreboard().is_some() { "game is as good as" } else { "hand is already" };
        let stopping_wins =
            keeps.iter().any(|advice| advice.keep == position.roll() && advice.value > CERTAIN);
        if stopping_wins && best.keep == position.roll() {
            return format!("{action}: this {hand_is} {won}.");
        }
        if stopping_wins {
            return format!(
                "This {hand_is} {won}: keep everything. {action} wins too, with a better \
                 mean score."
            );
        }
        if best.value == 0.0 {
            return format!("This {hand_is} lost. {action} for the best mean score.");
        }
    }

    let margin = match keeps.get(1) {
        None => "; there is no other choice".to_owned(),
        Some(next) if next.loss == 0.0 => {
            format!("; {} is as good for that, but no better for the mean score", spaced(next.keep))
        }
        Some(next) => {
            format!(", {} better than keeping {}", goal.unit.say_gap(next.loss), spaced(next.keep))
        }
    };
    format!("{action}: {} {}{margin}.", goal.keep_value, goal.unit.show(best.value))
}
