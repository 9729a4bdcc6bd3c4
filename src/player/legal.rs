//! Checking the answers of strategies that users wrote.

use crate::game::{Dice, Position};
use crate::message::{Error, Result};
use crate::strategy::{Choices, tidy_choices};

/// The choices, tidied, if their weights are chances and their keeps legal. `fix` gives the advice
/// for a keep that is not.
pub(super) fn checked(
    label: &str,
    position: &Position<'_>,
    mut choices: Choices,
    fix: impl FnOnce() -> String,
) -> Result<Choices> {
    let total: f64 = choices.iter().map(|(_, weight)| weight).sum();
    if !total.is_normal() || choices.iter().any(|&(_, weight)| weight < 0.0) {
        return Err(refusal(
            label,
            format!("gives weights that are no chances for {position}"),
            "give finite weights, none below 0 and at least one above",
        ));
    }
    tidy_choices(&mut choices);
    for &(keep, _) in &choices {
        if position.check_keep(keep).is_err() {
            return Err(illegal_keep(label, position, keep, &fix()));
        }
    }
    Ok(choices)
}

pub(super) fn illegal_keep(label: &str, position: &Position<'_>, keep: Dice, fix: &str) -> Error {
    let problem = match keep {
        Dice::NONE => format!("keeps nothing from {position}"),
        _ => format!("keeps {keep} from {position}"),
    };
    refusal(label, problem, fix)
}

pub(super) fn refusal(label: &str, problem: String, fix: &str) -> Error {
    Error::IllegalKeep { strategy: label.to_owned(), problem, fix: fix.to_owned() }
}
