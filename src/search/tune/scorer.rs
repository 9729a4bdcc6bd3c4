//! Scoring many settings of one player, without walking twice through a situation that they play
//! alike.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::exact::round::ExactPlayer;
use crate::exact::{Odds, PolicyOdds};
use crate::game::Situation;
use crate::judge::Panel;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::strategy::WrittenStrategy;
use crate::strategy::keep::KeepFile;
use crate::work::parallel;

/// About 30 MB of them.
const MOST_REMEMBERED: usize = 60_000;
/// Past this many, the signatures of one batch would take more room and time than they save.
const MOST_SITUATIONS: usize = 500;

/// A situation, and a file's signature in it.
type Key = (Situation, Vec<i64>);

pub(super) struct Scorer<'a> {
    panel: &'a Panel,
    known: FxHashMap<Key, Odds>,
}

impl<'a> Scorer<'a> {
    pub fn new(panel: &'a Panel) -> Self {
        Self { panel, known: FxHashMap::default() }
    }

    /// The players differ only in their parameters. One that cannot be played has no result.
    pub fn score(&mut self, players: &[Player]) -> Result<Vec<Option<f64>>> {
        let panel = self.panel;
        let files: Vec<&KeepFile> = players
            .iter()
            .filter_map(Player::keep_file)
            .filter(|_| panel.situations.len() <= MOST_SITUATIONS)
            .collect();
        let keys = parallel::map(&files, |file| {
            Vec::from_iter(
                panel
                    .situations
                    .iter()
                    .map(|&situation| (situation, file.signature(panel.rules(), situation))),
            )
        });
        self.learn(&files, &keys)?;
        let score = |(index, player): (usize, &Player)| {
            let known = |key: &Key| Some((key.0, self.known.get(key)?.clone()));
            let result = match keys
                .get(index)
                .and_then(|keys| keys.iter().map(known).collect::<Option<Vec<_>>>())
            {
                Some(odds) => panel
                    .judge(&ExactPlayer::Fixed(Arc::new(PolicyOdds::of_odds(odds))))
                    .map(|judged| judged.0),
                None => panel.score(player).map(|scored| scored.0),
            };
            playable(result)
        };
        parallel::try_map(players.iter().enumerate(), score)
    }

    /// A walk costs much the same for one situation as for many, so the file with most that are new
    /// goes first.
    fn learn(&mut self, files: &[&KeepFile], keys: &[Vec<Key>]) -> Result<()> {
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
        }
        let mut wanted: Vec<Vec<&Key>> = keys
            .iter()
            .map(|keys| keys.iter().filter(|key| !self.known.contains_key(key)).collect())
            .collect();
        let mut walks = Vec::new();
        while let Some(index) = (0..wanted.len())
            .filter(|&index| !wanted[index].is_empty())
            .max_by_key(|&index| wanted[index].len())
        {
            let taken = std::mem::take(&mut wanted[index]);
            let covered: FxHashSet<&Key> = taken.iter().copied().collect();
            wanted.iter_mut().for_each(|keys| keys.retain(|key| !covered.contains(key)));
            walks.push((files[index], taken));
        }
        let (rules, watch) = (self.panel.rules(), &self.panel.solver().watch);
        let walk =
            |(file, keys): (&KeepFile, Vec<&Key>)| {
                let situations: Vec<Situation> = keys.iter().map(|key| key.0).collect();
                let odds = playable(PolicyOdds::of_written(
                    &WrittenStrategy::Keep(file.clone()),
                    "a setting",
                    rules,
                    &situations,
                    watch,
                ))?;
                Ok(Vec::from_iter(odds.iter().flat_map(|odds| {
                    keys.iter().map(|&key| (key.clone(), odds.odds(key.0).clone()))
                })))
            };
        self.known.extend(parallel::try_map(walks, walk)?.into_iter().flatten());
        Ok(())
    }
}

fn playable<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::IllegalKeep { .. } | Error::Endless { .. }) => Ok(None),
        result => result.map(Some),
    }
}
