//! The policy table: a strategy's play for each situation of a run.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::play::Listing;
use super::{MOST_LANES, Play, Walk, WrittenStrategy};
use crate::error::{Error, Result};
use crate::game::{Rules, Situation};
use crate::watch::{Stage, Watch};

/// At up to 26 kB each, these stay within about 200 MB.
const MOST_PLAYS: usize = 8000;

/// A strategy compiled for the situations that a run can reach. Equal plays are shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    plays: Vec<Arc<Play>>,
    play_of: FxHashMap<Situation, usize>,
}

impl Policy {
    pub fn compile(
        written: &WrittenStrategy,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        watch: &Watch,
    ) -> Result<Self> {
        let mut classes = written.classes(label, rules, situations)?;
        let mut distinct: FxHashMap<Listing, usize> = FxHashMap::default();
        let mut play_of_class = Vec::new();
        for batch in classes.examples.chunks(MOST_LANES) {
            let mut listings = vec![Listing::new(); batch.len()];
            let check =
                || watch.check(Stage::Compiling, play_of_class.len(), classes.examples.len());
            written.walk(
                Walk { label, rules, situations: batch, check: &check },
                |decision, lanes| {
                    lanes.iter().for_each(|lane| listings[lane].push(decision.kept, decision.held));
                },
            )?;
            for listing in listings {
                let next = distinct.len();
                play_of_class.push(*distinct.entry(listing).or_insert(next));
            }
            if distinct.len() > MOST_PLAYS {
                return Err(Error::too_costly(
                    format!("{label} plays in more than 8,000 different ways at this table"),
                    "use fewer seats, or conditions that depend less finely on `after`",
                ));
            }
        }
        let mut listings: Vec<(Listing, usize)> = distinct.into_iter().collect();
        listings.sort_unstable_by_key(|&(_, index)| index);
        classes.class_of.values_mut().for_each(|class| *class = play_of_class[*class]);
        let plays = listings.into_iter().map(|(listing, _)| Arc::new(Play::Listed(listing)));
        Ok(Self { plays: plays.collect(), play_of: classes.class_of })
    }

    /// The same play in every one of `situations`.
    pub fn always(play: Arc<Play>, situations: &[Situation]) -> Self {
        let mut policy = Self::default();
        policy.add(play, situations.iter().copied());
        policy
    }

    /// Uses `play` in each of `situations` that has no play yet.
    pub fn add(&mut self, play: Arc<Play>, situations: impl IntoIterator<Item = Situation>) {
        let mut used = false;
        for situation in situations {
            used |= *self.play_of.entry(situation).or_insert(self.plays.len()) == self.plays.len();
        }
        if used {
            self.plays.push(play);
        }
    }

    pub fn retain(&mut self, wanted: impl Fn(Situation) -> bool) {
        self.play_of.retain(|&situation, _| wanted(situation));
    }

    pub fn plays(&self) -> &[Arc<Play>] {
        &self.plays
    }

    /// Each situation's index into [`Self::plays`].
    pub fn play_of(&self) -> &FxHashMap<Situation, usize> {
        &self.play_of
    }

    /// The play for a situation that this policy was compiled for.
    pub fn play(&self, situation: Situation) -> &Arc<Play> {
        &self.plays[self.play_of[&situation]]
    }
}
