//! A believable player, from beginner to perfect, who never blunders.

use serde_json::{Value, json};

use crate::game::{Rules, Situation};
use crate::message::Result;
use crate::player::dial::{Person, with_dial};
use crate::player::habits::Habits;
use crate::player::kind::{Exporter, Player};
use crate::player::person::between_tenths;
use crate::player::reader::{BuiltIn, Reader};
use crate::strategy::Chooser;

/// How far it goes by cost and not by habit at every tenth skill, set so that the win share after
/// `chase` rises evenly.
const FOCUS: [f64; 11] = [0.0, 0.18, 0.296, 0.387, 0.478, 0.578, 0.67, 0.74, 0.805, 0.876, 1.0];
/// Its care when it goes as much by one as by the other.
const EVEN_CARE: f64 = 10.0;

pub(super) static READER: Reader = Reader {
    built_in: &[BuiltIn {
        name: "casual",
        batch: 6,
        text: "# Plays like a person and never blunders, from skill=0 (a beginner) to skill=100.\n",
    }],
    file: None,
    read: |_| Ok(with_dial("casual", Casual)),
};

#[derive(Clone, PartialEq)]
struct Casual;

/// The player that `name` loads, with its dial at a skill of up to 100.
pub(crate) fn at_skill(name: &str, skill: u8) -> Player {
    with_dial(name, Casual).with_values(&[skill.into()])
}

/// From 0 to infinity.
fn care(skill: i64) -> f64 {
    let focus = between_tenths(&FOCUS, skill);
    EVEN_CARE * focus / (1.0 - focus)
}

impl Person for Casual {
    const DIAL: &str = "skill";

    fn chooser<'a>(
        &'a self,
        skill: i64,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let habits = Habits::new(rules, situation)?;
        let care = care(skill);
        Ok(Box::new(move |from, roll| Ok(habits.choices(from, roll, care))))
    }

    /// JSON has no infinity, so that care is null.
    fn exported(&self, skill: i64, _: Exporter<'_>) -> Result<Value> {
        let care = Some(care(skill)).filter(|care| care.is_finite());
        Ok(json!({ "kind": "casual", "care": care }))
    }
}
