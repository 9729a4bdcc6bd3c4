//! The parts of a case, as a module's `choices` takes and gives them.

use serde_json::{Value, json};

use crate::game::{Clock, Course, Dice, Holding};

/// `faced` has the fields that are the same for the whole turn.
pub(super) fn position_to_json(
    course: Course<'_>,
    from: Holding,
    roll: Dice,
    faced: impl IntoIterator<Item = (&'static str, Value)>,
) -> Value {
    let mut position = json!({ "kept": faces(from.kept), "roll": faces(roll) });
    for (key, value) in faced {
        position[key] = value;
    }
    if course.clock != Clock::Off {
        position["roll_number"] = json!(from.rolls + 1);
    }
    position
}

pub(super) fn choices_to_json(choices: &[(Dice, f64)]) -> Value {
    choices.iter().map(|&(keep, weight)| json!({ "keep": faces(keep), "weight": weight })).collect()
}

fn faces(dice: Dice) -> Value {
    dice.faces().map(|face| face.pips()).collect()
}
