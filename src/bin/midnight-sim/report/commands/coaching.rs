//! What the coach of `play` says. `keeps` are ranked by their chance of the pot.

use midnight_sim::{Advice, Dice};

use super::phrases::spaced;
use crate::report::unit::Unit;

pub(crate) fn hint(keeps: &[Advice]) -> String {
    if keeps[0].value == 0.0 {
        return format!(
            "This hand is lost. Keeping {} has the best mean score.",
            spaced(keeps[0].keep)
        );
    }
    let tell = |advice: &Advice| {
        format!("{} wins {}", spaced(advice.keep), Unit::Percent.show(advice.value))
    };
    format!("Keeping {}.", keeps.iter().take(3).map(tell).collect::<Vec<_>>().join("; "))
}

pub(crate) fn judgement(keeps: &[Advice], keep: Dice) -> String {
    match keeps.iter().find(|advice| advice.keep == keep).filter(|advice| advice.loss > 0.0) {
        None => "No keep wins more often.".to_owned(),
        Some(own) => {
            let [best, made] = Unit::Percent.show_pair(keeps[0].value, own.value);
            let cost = Unit::Percent.say_gap(own.loss);
            format!(
                "That cost {cost}: keeping {} wins {best}, and yours {made}.",
                spaced(keeps[0].keep)
            )
        }
    }
}
