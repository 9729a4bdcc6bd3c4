//! A player and its tables, checked and ready to search.

use crate::judge::Panel;
use crate::message::{Error, Result};
use crate::player::Player;
use crate::strategy::keep::Param;

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 30_000_000;

pub(super) struct TunePlan<'a> {
    pub player: &'a Player,
    pub panel: Panel,
    /// The places of the parameters that may move.
    pub free: Vec<usize>,
    /// The result as written, unless that keeps nothing in some position.
    pub before: Option<f64>,
    /// The most settings to try.
    pub budget: u64,
    /// How many settings can be scored in the default time.
    pub affordable: u64,
}

impl<'a> TunePlan<'a> {
    pub fn new(
        player: &'a Player,
        panel: Panel,
        free: Vec<usize>,
        candidates: Option<u64>,
    ) -> Result<Self> {
        let (before, effort) = match panel.score(player) {
            Ok(scored) => (Some(scored.result), scored.effort),
            Err(Error::IllegalKeep { .. }) => (None, panel.usual_effort()?),
            Err(error) => return Err(error),
        };
        let affordable = (EFFORT / effort).max(2) as u64;
        let budget = candidates.unwrap_or(affordable);
        Ok(Self { player, panel, free, before, budget, affordable })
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
