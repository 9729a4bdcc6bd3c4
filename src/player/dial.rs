//! The one kind behind `casual`, `human` and fits: a person with a dial from weak to strong.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value;

use super::kind::{Exporter, Kind, Needs, Player};
use super::person::as_a_person_sees;
use crate::game::{Rules, Situation};
use crate::message::Result;
use crate::strategy::Chooser;
use crate::strategy::keep::Param;

/// Where every dial stands until it is set.
pub(super) const MIDDLE: i64 = 50;

/// A way of playing that goes by the [usual values](super::person::usual_values), at any `setting`
/// from 0 to 100.
pub(super) trait Person: Clone + PartialEq + Send + Sync + 'static {
    /// The name of its parameter.
    const DIAL: &str;

    /// As [`Kind::chooser`].
    fn chooser<'a>(
        &'a self,
        setting: i64,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>>;

    /// As [`Kind::exported`].
    fn exported(&self, setting: i64, export_other: Exporter<'_>) -> Result<Value>;
}

#[derive(Clone)]
struct WithDial<P> {
    person: P,
    dial: Param,
    /// The built-in name, or the file, that loads it.
    name: String,
}

/// The player that `name` loads.
pub(super) fn with_dial<P: Person>(name: &str, person: P) -> Player {
    let dial = Param::new(P::DIAL, MIDDLE, 0..=100);
    Player::new(name, WithDial { person, dial, name: name.to_owned() })
}

impl<P: Person> Kind for WithDial<P> {
    fn chooser<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        self.person.chooser(self.dial.value, rules, situation)
    }

    fn reads(&self, situation: Situation) -> Situation {
        as_a_person_sees(situation)
    }

    fn needs(&self) -> Needs {
        Needs::UsualValues
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        let Some(Self { person, dial, .. }) = other.downcast_ref() else { return false };
        self.person == *person && self.dial == *dial
    }

    fn params(&self) -> Option<&[Param]> {
        Some(std::slice::from_ref(&self.dial))
    }

    fn with_params(&self, params: &[Param]) -> Option<Arc<dyn Kind>> {
        Some(Arc::new(Self { dial: params[0].clone(), ..self.clone() }))
    }

    fn name_if_it_has_a_dial(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn exported(&self, _: &Rules, export_other: Exporter<'_>) -> Result<Option<Value>> {
        self.person.exported(self.dial.value, export_other).map(Some)
    }
}
