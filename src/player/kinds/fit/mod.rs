//! Fits: players whose weights were fitted to a log.
//!
//! A keep has *traits*, such as how many qualifiers it takes, and a position is in some *moods*,
//! such as late in the turn. Together they are its `features`. A keep's appeal is the sum of its
//! traits times their `weights` in those moods. A `skill` then makes the player stronger or weaker.

pub(crate) mod features;
mod file;
mod skill;
pub(crate) mod weights;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use features::{MODELS, Observer, TRAITS};
use serde_json::{Map, Value, json};
use skill::{AS_FITTED, with_skill};
use weights::Fit;

use crate::game::{Rules, Situation};
use crate::message::Result;
use crate::player::habits::Habits;
use crate::player::kind::{Exporter, Kind, Needs, Player};
use crate::player::person::as_a_person_sees;
use crate::player::reader::{Claim, FileType, Reader, ShortName, has_extension};
use crate::strategy::Chooser;
use crate::strategy::keep::{KeepFile, Param};

pub(super) static READER: Reader = Reader {
    built_in: &[],
    file: Some(FileType {
        extension: "fit",
        size_limit: file::SIZE_LIMIT,
        short_name: ShortName::Never,
        claim,
    }),
    read: |reading| Player::from_fit(reading.file, reading.text.as_str()),
};

fn claim(path: &Path, text: &str) -> Claim {
    if file::recognises(text) {
        return Claim::Certain;
    }
    // A damaged fit should be explained as one, but a keep file may have had this ending first.
    let is_damaged = has_extension(path, "fit") && KeepFile::parse("", text.into()).is_err();
    if is_damaged { Claim::Possible } else { Claim::No }
}

impl Player {
    /// The text of a fit file, as a [`Fitting`](crate::Fitting) gives it. The player has one
    /// parameter, `skill`: from 0 to 100, where 50 is as fitted and 100 is best play.
    pub fn from_fit(label: &str, text: &str) -> Result<Self> {
        let fit = Fit::parse(label, text)?;
        let skill = Param::new("skill", AS_FITTED, 0..=100);
        Ok(Self::new(label, FitPlayer { fit, skill, file: label.to_owned() }))
    }
}

#[derive(Clone)]
struct FitPlayer {
    fit: Fit,
    skill: Param,
    /// What it was read from.
    file: String,
}

impl Kind for FitPlayer {
    fn chooser<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let observer = Observer::new(rules, situation)?;
        let habits = Habits::new(rules, situation)?;
        Ok(Box::new(move |from, roll| {
            let fitted = self.fit.weigh(&observer.features(from, roll));
            Ok(with_skill(self.skill.value, fitted, &habits, from, roll))
        }))
    }

    fn reads(&self, situation: Situation) -> Situation {
        as_a_person_sees(situation)
    }

    fn needs(&self) -> Needs {
        Needs::UsualValues
    }

    fn plays_like(&self, other: &dyn Any) -> bool {
        let Some(Self { fit, skill, .. }) = other.downcast_ref() else { return false };
        self.fit == *fit && self.skill == *skill
    }

    fn params(&self) -> Option<&[Param]> {
        Some(std::slice::from_ref(&self.skill))
    }

    fn with_params(&self, params: &[Param]) -> Option<Arc<dyn Kind>> {
        Some(Arc::new(Self { skill: params[0].clone(), ..self.clone() }))
    }

    fn dial_of(&self) -> Option<&str> {
        Some(&self.file)
    }

    fn exported(&self, _: &Rules, export_other: Exporter<'_>) -> Result<Option<Value>> {
        let mut weights = Map::new();
        for ((key, _), row) in TRAITS.iter().zip(self.fit.weights) {
            weights.insert((*key).to_owned(), json!(row));
        }
        let mut models = Vec::new();
        for model in MODELS {
            models.push(export_other(&Player::from_keep(model.name, model.text)?)?);
        }
        let fit = json!({
            "kind": "fit",
            "slips": self.fit.slips,
            "weights": weights,
            "models": models,
        });
        // A kind of its own, so that a port that knows no skill cannot play it without.
        Ok(Some(match self.skill.value {
            AS_FITTED => fit,
            skill => json!({ "kind": "skilled_fit", "skill": skill, "fit": fit }),
        }))
    }
}
