//! Trying settings: all of them, those that aim a dial, or a seeded climb with restarts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::dial::{self, Reading, Step};
use super::plan::TunePlan;
use super::scorer::Scorer;
use super::space::{Setting, Space};
use super::tuned::SweepPoint;
use crate::game::random::Random;
use crate::message::{Error, Result};
use crate::sim::Control;
use crate::work::watch::Stage;

/// Settings are scored this many at a time, whatever the thread count.
const BATCH: usize = 64;
/// At most this many parameters are swept, at this many values each.
const MOST_SWEEPS: usize = 12;
const MOST_SWEEP_POINTS: i64 = 41;

#[derive(Clone, Copy)]
pub(super) enum Objective {
    /// The greatest result times this sign.
    Most(f64),
    Near(f64),
}

impl Objective {
    pub const HIGHEST: Self = Self::Most(1.0);
    pub const LOWEST: Self = Self::Most(-1.0);

    /// More is better. Results that differ only by rounding come out equal.
    fn merit(self, result: f64) -> i64 {
        let merit = match self {
            Self::Most(sign) => sign * result,
            Self::Near(aim) => -(result - aim.clamp(-1e6, 1e6)).abs(),
        };
        (merit * 1e12).round() as i64
    }
}

pub(super) struct Best {
    pub setting: Setting,
    pub result: f64,
}

pub(super) struct Search<'a> {
    plan: &'a TunePlan<'a>,
    control: &'a Control,
    space: Space,
    original: Setting,
    scorer: Scorer<'a>,
    /// `None` for a setting that cannot be played.
    results: BTreeMap<Setting, Option<f64>>,
    stopped: bool,
    /// Set while it aims a dial, and so has no use for other settings.
    aiming: Option<Aiming>,
}

#[derive(Clone, Copy, PartialEq)]
enum Aiming {
    Unfinished,
    Finished,
}

impl<'a> Search<'a> {
    pub fn new(plan: &'a TunePlan<'a>, control: &'a Control) -> Self {
        let params = plan.player.params();
        Self {
            plan,
            control,
            space: Space::new(params, &plan.free),
            original: params.iter().map(|param| param.value).collect(),
            scorer: Scorer::new(&plan.scoring),
            results: BTreeMap::new(),
            stopped: false,
            aiming: None,
        }
    }

    pub fn run(&mut self, objective: Objective) -> Result<()> {
        let budget = self.plan.budget;
        self.results.insert(self.original.clone(), self.plan.before);
        if let Objective::Near(aim) = objective
            && self.plan.player.kind.name_if_it_has_a_dial().is_some()
        {
            self.aim_dial(aim)?;
            if self.aiming.is_some() {
                return Ok(());
            }
        }
        self.check_in();
        if self.space.size() <= budget {
            return self.try_every_setting();
        }
        let mut random = Random::new(self.control.seed);
        if let Objective::Near(_) = objective {
            // The extremes say what is in reach.
            self.climb(Objective::HIGHEST, budget / 4, &mut random)?;
            self.climb(Objective::LOWEST, budget / 2, &mut random)?;
        }
        self.climb(objective, budget, &mut random)
    }

    /// It gives up aiming if the result turns out not to move one way.
    fn aim_dial(&mut self, aim: f64) -> Result<()> {
        let limit = self.plan.budget_for_dial;
        let range = &self.plan.player.params()[0].range;
        self.aiming = Some(Aiming::Unfinished);
        self.check_in();
        let ends = [vec![*range.start()], vec![*range.end()]];
        self.try_some(&ends, limit)?;
        let mut wanted = ends.to_vec();
        while self.untried(&wanted).is_empty() {
            match dial::next_step(&self.readings(), aim) {
                Step::Try(value) => wanted = vec![vec![value]],
                Step::Found => {
                    self.aiming = Some(Aiming::Finished);
                    break;
                }
                Step::Lost => {
                    self.aiming = None;
                    break;
                }
            }
            self.try_some(&wanted, limit)?;
        }
        Ok(())
    }

    /// What a dial has given so far. Every setting of one can be played.
    fn readings(&self) -> Vec<Reading> {
        let mut readings = Vec::new();
        for (setting, result) in &self.results {
            readings.extend(result.map(|result| Reading { value: setting[0], result }));
        }
        readings
    }

    pub fn has_dialled(&self) -> bool {
        self.aiming == Some(Aiming::Finished)
    }

    fn try_every_setting(&mut self) -> Result<()> {
        let count = self.space.size();
        for first in (0..count).step_by(BATCH) {
            if self.stopped {
                break;
            }
            let numbers = (first..count).take(BATCH);
            let batch: Vec<Setting> = numbers.map(|number| self.space.setting(number)).collect();
            self.try_some(&batch, count)?;
        }
        Ok(())
    }

    /// Moves one parameter at a time to its best value, until `limit` settings have been tried in
    /// all. At a peak it goes back to the highest so far, and changes a few at random.
    fn climb(&mut self, objective: Objective, limit: u64, random: &mut Random) -> Result<()> {
        let mut peak = match self.best(objective) {
            Some(best) => best.setting,
            None => self.original.clone(),
        };
        let mut here = peak.clone();
        while !self.stopped && self.tried() < limit {
            let start = here.clone();
            for param in 0..here.len() {
                let neighbours = self.space.neighbours(&here, param, random);
                self.try_some(&neighbours, limit)?;
                for neighbour in neighbours {
                    if self.merit(objective, &neighbour) > self.merit(objective, &here) {
                        here = neighbour;
                    }
                }
            }
            if self.merit(objective, &here) >= self.merit(objective, &peak) {
                peak = here.clone();
            }
            if here == start {
                here = self.space.shaken(&peak, random);
            }
        }
        Ok(())
    }

    /// A setting that is untried or cannot be played has none, which is less than any.
    fn merit(&self, objective: Objective, setting: &Setting) -> Option<i64> {
        let result = self.results.get(setting).copied().flatten()?;
        Some(objective.merit(result))
    }

    /// Scores the new ones of `settings`, but no more than bring those tried to `limit`.
    fn try_some(&mut self, settings: &[Setting], limit: u64) -> Result<()> {
        let mut untried = self.untried(settings);
        untried.truncate(limit.saturating_sub(self.tried()) as usize);
        if self.stopped || untried.is_empty() {
            return Ok(());
        }
        self.score(untried)?;
        self.check_in();
        Ok(())
    }

    fn untried(&self, settings: &[Setting]) -> Vec<Setting> {
        settings.iter().filter(|setting| !self.results.contains_key(*setting)).cloned().collect()
    }

    fn check_in(&mut self) {
        let total = match self.aiming {
            Some(_) => self.plan.budget_for_dial.min(dial::MOST_TRIED),
            None => self.space.size().min(self.plan.budget),
        };
        self.stopped |= self.control.watch.stops_at(Stage::Searching, self.tried(), total);
    }

    fn score(&mut self, settings: Vec<Setting>) -> Result<()> {
        let players: Vec<_> =
            settings.iter().map(|setting| self.plan.player.with_values(setting)).collect();
        match self.scorer.score(&players) {
            Ok(results) => self.results.extend(settings.into_iter().zip(results)),
            // Half a batch would depend on the threads, so none of it counts.
            Err(Error::Stopped) => self.stopped = true,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Of equally good settings, the one nearest to the file as written.
    pub fn best(&self, objective: Objective) -> Option<Best> {
        let playable =
            self.results.iter().filter_map(|(setting, result)| Some((setting, (*result)?)));
        let (setting, result) = playable.max_by_key(|&(setting, result)| {
            (objective.merit(result), Reverse(self.distance_from_original(setting)))
        })?;
        Some(Best { setting: setting.clone(), result })
    }

    fn distance_from_original(&self, setting: &Setting) -> u64 {
        setting.iter().zip(&self.original).map(|(value, original)| value.abs_diff(*original)).sum()
    }

    pub fn tried(&self) -> u64 {
        self.results.len() as u64
    }

    pub fn has_tried_all(&self) -> bool {
        self.tried() == self.space.size()
    }

    pub fn skipped(&self) -> u64 {
        self.results.values().filter(|result| result.is_none()).count() as u64
    }

    /// The result as each of the first few free parameters moves over its range. A search that was
    /// stopped, that aimed a dial, or whose settings are slow to score, shows only what it had tried.
    pub fn sweeps(&mut self, around: &Setting) -> Result<Vec<SweepPoint>> {
        if self.aiming.is_some() {
            let point =
                |Reading { value, result }| SweepPoint { param: 0, value, result: Some(result) };
            return Ok(self.readings().into_iter().map(point).collect());
        }
        let plan = self.plan;
        let swept = &plan.free[..plan.free.len().min(MOST_SWEEPS)];
        let points = (plan.budget as i64 / 4).clamp(3, MOST_SWEEP_POINTS);
        let cost = swept.len() as u64 * points as u64;
        let is_affordable = plan.affordable > 100 || cost <= plan.affordable.max(plan.budget) / 2;

        let mut sweeps = Vec::new();
        for &param in swept {
            let line = self.space.sweep(around, param, points);
            if is_affordable && !self.stopped {
                self.score(self.untried(&line))?;
            }
            for setting in line {
                if let Some(&result) = self.results.get(&setting) {
                    sweeps.push(SweepPoint { param, value: setting[param], result });
                }
            }
        }
        Ok(sweeps)
    }
}
