//! Fits: players whose weights were fitted to a log.
//!
//! A keep has *traits*, such as how many qualifiers it takes, and a position is in some *moods*,
//! such as late in the turn. Together they are its `features`. A keep's appeal is the sum of its
//! traits times their `weights` in those moods. A `skill` then makes the player stronger or weaker.

pub(crate) mod features;
mod file;
mod skill;
pub(crate) mod weights;

use std::path::Path;

use features::{MODELS, Observer, TRAITS};
use file::Contents;
pub(crate) use file::casual_text;
use serde_json::{Map, Value, json};
use skill::{AS_FITTED, with_skill};
use weights::Fit;

use super::casual;
use crate::game::{Rules, Situation};
use crate::message::Result;
use crate::player::dial::{Person, with_dial};
use crate::player::habits::Habits;
use crate::player::kind::{Exporter, Player};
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
    /// The text of a fit file, as a [`Fitting`](crate::Fitting) gives it. The player has one
    /// parameter, `skill`: from 0 to 100, where 50 is as fitted and 100 is best play. A fit to
    /// scores is `casual`, with that player's own `skill` set.
    pub fn from_fit(label: &str, text: &str) -> Result<Self> {
        Ok(match file::parse(label, text)? {
            Contents::Weights(fit) => with_dial(label, *fit),
            Contents::Casual(skill) => casual::at_skill(label, skill),
        })
    }
}

impl Person for Fit {
    const DIAL: &str = "skill";

    fn chooser<'a>(
        &'a self,
        skill: i64,
        rules: &'a Rules,
        situation: Situation,
    ) -> Result<Chooser<'a>> {
        let observer = Observer::new(rules, situation)?;
        let habits = Habits::new(rules, situation)?;
        Ok(Box::new(move |from, roll| {
            let fitted = self.weigh(&observer.features(from, roll));
            Ok(with_skill(skill, fitted, &habits, from, roll))
        }))
    }

    fn exported(&self, skill: i64, export_other: Exporter<'_>) -> Result<Value> {
        let mut weights = Map::new();
        for ((key, _), row) in TRAITS.iter().zip(self.weights) {
            weights.insert((*key).to_owned(), json!(row));
        }
        let mut models = Vec::new();
        for model in MODELS {
            models.push(export_other(&Player::from_keep(model.name, model.text)?)?);
        }
        let fit = json!({
            "kind": "fit",
            "slips": self.slips,
            "weights": weights,
            "models": models,
        });
        // A kind of its own, so that a port that knows no skill cannot play it without.
        Ok(match skill {
            AS_FITTED => fit,
            _ => json!({ "kind": "skilled_fit", "skill": skill, "fit": fit }),
        })
    }
}
