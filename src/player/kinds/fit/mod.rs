//! Fits: players whose weights were fitted to a log.
//!
//! A keep has *traits*, such as how many qualifiers it takes, and a position is in some *moods*,
//! such as late in the turn. Together they are its `features`. A keep's appeal is the sum of its
//! traits times their `weights` in those moods.

pub(crate) mod features;
mod file;
pub(crate) mod weights;

use std::any::Any;
use std::path::Path;

use features::{MODELS, Observer, TRAITS};
use serde_json::{Map, Value, json};
use weights::Fit;

use crate::game::{Rules, Situation};
use crate::message::Result;
use crate::player::kind::{Exporter, Kind, Needs, Player};
use crate::player::person::as_a_person_sees;
use crate::player::reader::{Claim, FileType, Reader, ShortName, has_extension};
use crate::strategy::Chooser;
use crate::strategy::keep::KeepFile;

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
    /// The text of a fit file, as a [`Fitting`](crate::Fitting) gives it.
    pub fn from_fit(label: &str, text: &str) -> Result<Self> {
        Ok(Self::new(label, Fit::parse(label, text)?))
    }
}

impl Kind for Fit {
    fn chooser<'a>(
        &'a self,
        _: &'a str,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let observer = Observer::new(rules, situation)?;
        Ok(Box::new(move |from, roll| Ok(self.weigh(&observer.features(from, roll)))))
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

    fn exported(&self, _: &Rules, export_other: Exporter<'_>) -> Result<Option<Value>> {
        let mut weights = Map::new();
        for ((key, _), row) in TRAITS.iter().zip(self.weights) {
            weights.insert((*key).to_owned(), json!(row));
        }
        let mut models = Vec::new();
        for model in MODELS {
            models.push(export_other(&Player::from_keep(model.name, model.text)?)?);
        }
        Ok(Some(json!({
            "kind": "fit",
            "slips": self.slips,
            "weights": weights,
            "models": models,
        })))
    }
}
