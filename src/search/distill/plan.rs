//! The tables and limits of a search, checked, and scoring a draft there.

use super::draft::{Draft, Scored};
use super::screen;
use crate::judge::Panel;
use crate::message::{Error, Result};
use crate::player::Player;

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 52_000_000;

pub(super) struct DistillPlan {
    pub panel: Panel,
    pub most_rules: usize,
    pub simple: bool,
    /// The most candidates to try.
    pub budget: u64,
}

impl DistillPlan {
    pub fn score(&self, draft: Draft) -> Result<Scored> {
        let merit = self.merit(&draft)?;
        Ok(Scored { draft, merit })
    }

    /// The draft's result, negated where less is better.
    fn merit(&self, draft: &Draft) -> Result<f64> {
        let player = Player::of_file("a candidate", draft.to_file());
        let result = self.panel.score(&player)?.result;
        Ok(self.panel.table().sign() * result)
    }

    /// The same, where a draft that cannot be played has none.
    pub fn merit_if_playable(&self, draft: &Draft) -> Result<Option<f64>> {
        match self.merit(draft) {
            Err(Error::IllegalKeep { .. } | Error::Endless { .. }) => Ok(None),
            merit => merit.map(Some),
        }
    }
}

/// How many candidates can be tried in the default time.
pub(super) fn affordable(panel: &Panel, most_rules: usize) -> Result<u64> {
    let effort_of_one = panel.usual_effort()? + 100 * most_rules.min(24);
    let scored = EFFORT / effort_of_one;
    // Without a screen, every candidate is scored.
    let tried = if screen::suits(panel) { 5 * scored } else { scored };
    let tried = tried.clamp(4, 15_000 * most_rules) as u64;
    Ok(if tried > 2000 { tried / 1000 * 1000 } else { tried })
}
