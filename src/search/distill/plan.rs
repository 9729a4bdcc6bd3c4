//! The tables and limits of a search, checked, and scoring a draft there.

use super::draft::{Draft, Scored};
use crate::game::{Game, Sight};
use crate::judge::{Panel, Rolling};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::sim::Measure;

/// The default budget, in rough microseconds of one core.
const EFFORT: usize = 52_000_000;
/// In a game that can stand in more ways than this, a candidate that reads the totals is too slow
/// to score. A race to 200 has 40,000.
const MOST_SITUATIONS: usize = 50_000;
/// Any longer race has more, so they need not be counted.
const LONGEST_RACE_WITH_TOTALS: u32 = 223;

pub(super) struct DistillPlan {
    pub panel: Panel,
    pub rolling: Rolling,
    /// The totals that new rules may read.
    pub sight: Sight,
    /// Set if candidates are scored by `planner`'s values. It is the most that one could score.
    pub planned_ceiling: Option<f64>,
    pub most_rules: usize,
    pub simple: bool,
    /// The most candidates to try.
    pub budget: u64,
}

impl DistillPlan {
    /// Its budget is what can be tried in the default time.
    pub fn new(
        mut panel: Panel,
        rolling: Rolling,
        start: Option<&Draft>,
        most_rules: usize,
        simple: bool,
    ) -> Result<Self> {
        let sight = totals_to_read(&panel)?;
        let mut widest = sight;
        if let Some(start) = start {
            widest = sight.or(panel.sight_of(&as_player(start))?);
        }
        let mut planned_ceiling = None;
        let effort = match panel.usual_effort(widest) {
            Err(Error::TooCostly { .. }) if matches!(panel.game(), Game::Contest { .. }) => {
                planned_ceiling = Some(panel.score_by_planner(widest, &rolling)?);
                panel.usual_effort(widest)?
            }
            effort => effort?,
        };
        let mut plan =
            Self { panel, rolling, sight, planned_ceiling, most_rules, simple, budget: 0 };
        plan.budget = plan.affordable(effort);
        Ok(plan)
    }

    fn affordable(&self, usual_effort: usize) -> u64 {
        let effort_of_one = usual_effort + 100 * self.most_rules.min(24);
        let scored = EFFORT / effort_of_one;
        // Without a screen, every candidate is scored.
        let tried = if self.has_screen() { 5 * scored } else { scored };
        let tried = tried.clamp(4, 15_000 * self.most_rules) as u64;
        if tried > 2000 { tried / 1000 * 1000 } else { tried }
    }

    /// A screen needs stakes, and those of a very long race or match cost more than it saves. Under
    /// a leader's cap the situations have different hands.
    pub fn has_screen(&self) -> bool {
        let is_very_long =
            matches!(self.panel.game(), Game::Contest { .. }) && self.sight == Sight::NONE;
        let are_cheap = !is_very_long || self.planned_ceiling.is_some();
        self.panel.has_stakes() && are_cheap && !self.panel.rules().leader_caps()
    }

    /// The result of a draft that has this merit. By `planner`'s values a merit is no result, so
    /// the draft is then judged afresh.
    pub fn result_of(&self, draft: &Draft, merit: f64, rolling: &Rolling) -> Result<Measure> {
        if self.planned_ceiling.is_none() {
            return Ok(Measure::new(None, Some(self.panel.table().sign() * merit)));
        }
        Ok(self.panel.measure_in_any_case(&as_player(draft), rolling)?.measure)
    }

    pub fn score(&self, draft: Draft) -> Result<Scored> {
        let merit = self.merit(&draft)?;
        Ok(Scored { draft, merit })
    }

    /// The draft's result, negated where less is better.
    fn merit(&self, draft: &Draft) -> Result<f64> {
        let result = self.panel.score(&as_player(draft))?.result;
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

fn as_player(draft: &Draft) -> Player {
    Player::of_file("a candidate", draft.to_file())
}

/// All that the game has, unless it is very long.
fn totals_to_read(panel: &Panel) -> Result<Sight> {
    let Game::Contest { contest, .. } = panel.game() else { return Ok(Sight::NONE) };
    let sight = match contest.goal() {
        Some(goal) if goal > LONGEST_RACE_WITH_TOTALS => return Ok(Sight::NONE),
        Some(_) => Sight { turns_left: false, ..Sight::ALL },
        None => Sight { lead: true, turns_left: true, ..Sight::NONE },
    };
    match panel.situations(sight) {
        Ok(situations) if situations.len() <= MOST_SITUATIONS => Ok(sight),
        Ok(_) | Err(Error::TooCostly { .. }) => Ok(Sight::NONE),
        Err(error) => Err(error),
    }
}
