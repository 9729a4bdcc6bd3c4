//! Scoring many settings of one player, without walking twice through a situation that they play
//! alike.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Scoring;
use crate::exact::{ExactPlayer, Odds, PolicyOdds};
use crate::game::Situation;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::strategy::keep::KeepFile;
use crate::work::parallel;

/// About 30 MB of them.
const MOST_REMEMBERED: usize = 60_000;
/// Past this many, the signatures of one batch would take more room and time than they save.
const MOST_SITUATIONS: usize = 500;

/// Settings with the same key have the same odds in its situation.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    situation: Situation,
    signature: Vec<i64>,
}

/// One file, and the keys whose odds are to be found by walking through its positions.
struct Walk<'a> {
    file: &'a KeepFile,
    keys: Vec<&'a Key>,
}

pub(super) struct Scorer<'a> {
    scoring: &'a Scoring,
    known: FxHashMap<Key, Odds>,
}

impl<'a> Scorer<'a> {
    pub fn new(scoring: &'a Scoring) -> Self {
        Self { scoring, known: FxHashMap::default() }
    }

    /// The players differ only in their parameters. One that cannot be played has no result.
    pub fn score(&mut self, players: &[Player]) -> Result<Vec<Option<f64>>> {
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
        }
        let files: Vec<&KeepFile> = players.iter().filter_map(Player::keep_file).collect();
        let situations = self.scoring.panel.situations(self.scoring.sight)?;
        let is_simulated = self.scoring.rolling.is_some();
        if files.is_empty() || is_simulated || situations.len() > MOST_SITUATIONS {
            return parallel::try_map(players, |player| playable(self.score_afresh(player)));
        }
        let keys = parallel::map(&files, |file| self.keys(file, &situations));
        let learnt = parallel::try_map(self.plan_walks(&files, &keys), |walk| self.walk(&walk))?;
        self.known.extend(learnt.into_iter().flatten());
        parallel::try_map(players.iter().zip(&keys), |(player, keys)| {
            playable(self.score_from_memory(player, keys))
        })
    }

    fn score_afresh(&self, player: &Player) -> Result<f64> {
        Ok(self.scoring.score(player)?.result)
    }

    fn score_from_memory(&self, player: &Player, keys: &[Key]) -> Result<f64> {
        let mut odds = Vec::with_capacity(keys.len());
        for key in keys {
            // A walk that fails in one situation leaves all of its keys unknown.
            let Some(known) = self.known.get(key) else { return self.score_afresh(player) };
            odds.push((key.situation, known.clone()));
        }
        let player = ExactPlayer::Fixed(Arc::new(PolicyOdds::of_odds(odds)));
        Ok(self.scoring.panel.judge(&player)?.result)
    }

    /// A key for each situation that the player can meet.
    fn keys(&self, file: &KeepFile, situations: &[Situation]) -> Vec<Key> {
        let rules = self.scoring.panel.rules();
        let key = |&situation| Key { situation, signature: file.signature(rules, situation) };
        situations.iter().map(key).collect()
    }

    /// Walks that cover each new key once. A walk costs much the same for one situation as for
    /// many, so the file with most that are new goes first.
    fn plan_walks<'k>(&self, files: &[&'k KeepFile], keys: &'k [Vec<Key>]) -> Vec<Walk<'k>> {
        let mut waiting = Vec::new();
        for (&file, keys) in files.iter().zip(keys) {
            let keys = keys.iter().filter(|key| !self.known.contains_key(key)).collect();
            waiting.push(Walk { file, keys });
        }
        let mut walks = Vec::new();
        while let Some(longest) = waiting.iter_mut().max_by_key(|walk| walk.keys.len())
            && !longest.keys.is_empty()
        {
            let walk = Walk { file: longest.file, keys: std::mem::take(&mut longest.keys) };
            let covered: FxHashSet<&Key> = walk.keys.iter().copied().collect();
            for other in &mut waiting {
                other.keys.retain(|key| !covered.contains(key));
            }
            walks.push(walk);
        }
        walks
    }

    /// The odds for each of a walk's keys, or for none if its file cannot be played.
    fn walk(&self, walk: &Walk<'_>) -> Result<Vec<(Key, Odds)>> {
        let situations: Vec<Situation> = walk.keys.iter().map(|key| key.situation).collect();
        let rules = self.scoring.panel.rules();
        let watch = &self.scoring.panel.solver().watch;
        let walked = PolicyOdds::of_written(walk.file, "a setting", rules, &situations, watch);
        let Some(odds) = playable(walked)? else { return Ok(Vec::new()) };
        Ok(walk.keys.iter().map(|&key| (key.clone(), odds.odds(key.situation).clone())).collect())
    }
}

fn playable<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::IllegalKeep { .. } | Error::Endless { .. }) => Ok(None),
        result => result.map(Some),
    }
}
