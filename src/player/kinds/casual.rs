//! A believable player, from beginner to perfect, who never blunders.

use std::any::Any;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::game::{Rules, Situation};
use crate::message::Result;
use crate::player::habits::Habits;
use crate::player::kind::{Exporter, Kind, Needs, Player};
use crate::player::person::{as_a_person_sees, between_tenths};
use crate::player::reader::{BuiltIn, Reader};
use crate::strategy::Chooser;
use crate::strategy::keep::Param;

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
    read: |reading| {
        Ok(Player::new(reading.file, Casual { skill: Param::new("skill", 50, 0..=100) }))
    },
};

#[derive(PartialEq)]
struct Casual {
    skill: Param,
}

impl Casual {
    /// From 0 to infinity.
    fn care(&self) -> f64 {
        let focus = between_tenths(&FOCUS, self.skill.value);
        EVEN_CARE * focus / (1.0 - focus)
    }
}

impl Kind for Casual {
    fn chooser<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let habits = Habits::new(rules, situation)?;
        let care = self.care();
        Ok(Box::new(move |from, roll| Ok(habits.choices(from, roll, care))))
    }

    fn reads(&self, situation: Situation) -> Situation {
        as_a_person_sees(situation)
    }

    fn needs(&self) -> Needs {
        Needs::UsualValues
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn params(&self) -> Option<&[Param]> {
        Some(std::slice::from_ref(&self.skill))
    }

    fn with_params(&self, params: &[Param]) -> Option<Arc<dyn Kind>> {
        Some(Arc::new(Self { skill: params[0].clone() }))
    }

    fn dial_of(&self) -> Option<&str> {
        Some("casual")
    }

    /// JSON has no infinity, so that care is null.
    fn exported(&self, _: &Rules, _: Exporter<'_>) -> Result<Option<Value>> {
        let care = Some(self.care()).filter(|care| care.is_finite());
        Ok(Some(json!({ "kind": "casual", "care": care })))
    }
}
