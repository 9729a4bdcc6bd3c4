//! What the coach of `play` says. `keeps` are ranked by their chance of winning.

use midnight_sim::{Advice, Dice};

use super::common::phrases::spaced;
use crate::report::unit::Unit;

const MOST_HINTS: usize = 3;

pub(crate) fn hint(keeps: &[Advice]) -> String {
    let best = keeps[0];
    if best.value == 0.0 {
        let keep = spaced(best.keep);
        return format!("This hand is lost. Keeping {keep} has the best mean score.");
    }
    let mut hints = Vec::new();
    for advice in keeps.iter().take(MOST_HINTS) {
        hints.push(format!("{} wins {}", spaced(advice.keep), Unit::Percent.show(advice.value)));
    }
    format!("Keeping {}.", hints.join("; "))
}

pub(crate) fn judgement(keeps: &[Advice], keep: Dice) -> String {
    let Some(mistake) = keeps.iter().find(|advice| advice.keep == keep && advice.loss > 0.0) else {
        return "No keep wins more often.".to_owned();
    };
    let best = spaced(keeps[0].keep);
    let [best_wins, yours_wins] = Unit::Percent.show_pair(keeps[0].value, mistake.value);
    let cost = Unit::Percent.say_gap(mistake.loss);
    format!("That cost {cost}: keeping {best} wins {best_wins}, and yours {yours_wins}.")
}
