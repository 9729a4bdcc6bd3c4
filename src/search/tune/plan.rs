//! A player and its tables, checked and ready to search.

use super::dial;
use crate::game::{Game, Sight};
use crate::judge::panel::{Measured, Scored};
use crate::judge::{Panel, Rolling};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::sim::Measure;
use crate::strategy::keep::{KeepFile, Param};

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 30_000_000;

pub(super) struct TunePlan<'a> {
    pub player: &'a Player,
    pub scoring: Scoring,
    /// How many games each setting plays, which is 0 where they are scored exactly.
    pub trial_games: u64,
    /// The places of the parameters that may move.
    pub free: Vec<usize>,
    /// The result as written, unless that keeps nothing in some position.
    pub before: Option<f64>,
    /// The most settings to try.
    pub budget: u64,
    /// The same in aiming a dial, which by default is finished however slow each is.
    pub budget_for_dial: u64,
    /// How many settings can be scored in the default time.
    pub affordable: u64,
}

/// How the settings of one player are scored.
pub(super) struct Scoring {
    pub panel: Panel,
    /// The totals that they read.
    pub sight: Sight,
    /// Set if they must be simulated.
    pub rolling: Option<Rolling>,
}

impl Scoring {
    pub fn score(&self, player: &Player) -> Result<Scored> {
        match &self.rolling {
            Some(rolling) => Ok(self.panel.try_out(player, rolling)?.scored),
            None => self.panel.score(player),
        }
    }
}

impl<'a> TunePlan<'a> {
    pub fn new(
        player: &'a Player,
        panel: Panel,
        rolling: &Rolling,
        free: Vec<usize>,
        candidates: Option<u64>,
    ) -> Result<Self> {
        let sight = panel.sight_of(player)?;
        let mut scoring = Scoring { panel, sight, rolling: None };
        let mut trial_games = 0;
        let is_contest = matches!(scoring.panel.game(), Game::Contest { .. });
        let (before, effort) = match score_as_written(&scoring.panel, player, sight) {
            Err(Error::TooCostly { .. }) if is_contest => {
                scoring.rolling = Some(rolling.clone());
                let (before, trial) = try_as_written(&scoring.panel, player, rolling)?;
                trial_games = trial.games;
                (before, trial.scored.effort)
            }
            scored => scored?,
        };
        let affordable = (EFFORT / effort).max(2) as u64;
        let budget = candidates.unwrap_or(affordable);
        let budget_for_dial = candidates.unwrap_or(dial::MOST_TRIED);
        Ok(Self { player, scoring, trial_games, free, before, budget, budget_for_dial, affordable })
    }

    /// The figure to give for a setting that `scored` so in the search. One that was simulated
    /// plays again with other dice, since the search favours those that were lucky.
    pub fn confirmed(&self, setting: &Player, scored: f64) -> Result<Measure> {
        match &self.scoring.rolling {
            Some(rolling) => Ok(self.scoring.panel.measure_in_any_case(setting, rolling)?.measure),
            None => Ok(Measure::new(None, Some(scored))),
        }
    }
}

/// The player's exact result, unless it keeps nothing in some position, and the effort of one.
fn score_as_written(panel: &Panel, player: &Player, sight: Sight) -> Result<(Option<f64>, usize)> {
    match panel.score(player) {
        Ok(scored) => Ok((Some(scored.result), scored.effort)),
        Err(Error::IllegalKeep { .. }) => Ok((None, panel.usual_effort(sight)?)),
        Err(error) => Err(error),
    }
}

/// The same with dice, and a trial that shows what one takes.
fn try_as_written(
    panel: &Panel,
    player: &Player,
    rolling: &Rolling,
) -> Result<(Option<f64>, Measured)> {
    match panel.try_out(player, rolling) {
        Ok(trial) => Ok((Some(trial.scored.result), trial)),
        Err(Error::IllegalKeep { .. }) => {
            let plain = Player::of_file("the strategy", KeepFile::plain());
            Ok((None, panel.try_out(&plain, rolling)?))
        }
        Err(error) => Err(error),
    }
}

/// The places of the parameters with these names, in order. With no names, it is all of them.
pub(super) fn free_params(params: &[Param], names: &[String]) -> Result<Vec<usize>> {
    if names.is_empty() {
        return Ok((0..params.len()).collect());
    }
    let mut places = Vec::new();
    for name in names {
        places.push(Param::find(params, name)?);
    }
    places.sort_unstable();
    places.dedup();
    Ok(places)
}
