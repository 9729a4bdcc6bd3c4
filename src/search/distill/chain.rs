//! One chain of an annealing: propose a draft, screen it, score it, and perhaps move to it.
//!
//! Most proposals are turned down, so spare cores try the next few at once. Those after one that is
//! accepted were made from the wrong draft and are made again, each from its own seed, which gives
//! the same walk as one core takes.

use rustc_hash::FxHashMap;

use super::DistillPlan;
use super::draft::{Draft, DraftRule};
use super::mutate::Vocabulary;
use super::screen::{Glance, Screen};
use crate::game::random::Random;
use crate::message::Result;
use crate::work::parallel;

const REMEMBERED: usize = 2000;
/// The share of proposals that are scored among those that play the screen's sample alike.
const UNSEEN_SCORED: f64 = 0.25;

/// A draft and its merit.
pub(super) type Scored = (Draft, f64);

pub(super) struct Chain {
    /// The merit of recent candidates, since a cool chain proposes the same ones again and again.
    recent: FxHashMap<Draft, Option<f64>>,
    random: Random,
}

/// What is fixed while the chains take some steps.
#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    pub plan: &'a DistillPlan,
    pub vocabulary: &'a Vocabulary,
    /// The rules of the best drafts of every length.
    pub proven: &'a [DraftRule],
    pub most_rules: usize,
    pub temperature: f64,
}

/// A proposal that got past the screen.
struct Proposal {
    draft: Draft,
    merit: Option<f64>,
    glance: Glance,
    is_accepted: bool,
}

impl Chain {
    pub fn pair(seed: u64) -> [Self; 2] {
        let mut random = Random::new(seed);
        std::array::from_fn(|_| {
            random.jump();
            Self { recent: FxHashMap::default(), random: random.clone() }
        })
    }

    /// Tries `steps` candidates from `current`, and gives those that were scored.
    pub fn walk(
        &mut self,
        stride: Stride<'_>,
        current: &mut Scored,
        steps: u64,
    ) -> Result<Vec<Scored>> {
        let screen = Screen::new(&stride.plan.panel, &current.0, self.random.fraction())?;
        let mut glance =
            screen.as_ref().map(|screen| screen.glance(&current.0)).unwrap_or_default();
        let seeds: Vec<u64> = (0..steps).map(|_| self.random.word()).collect();
        let (mut seeds, mut seen) = (&seeds[..], Vec::new());
        while !seeds.is_empty() {
            let ahead = &seeds[..seeds.len().min(parallel::threads().max(2) - 1)];
            for proposal in parallel::map(ahead, |&seed| {
                self.propose(stride, screen.as_ref(), (current, &glance), seed)
            }) {
                seeds = &seeds[1..];
                let Some(Proposal { draft, merit, glance: its_glance, is_accepted }) = proposal?
                else {
                    continue;
                };
                if self.recent.len() == REMEMBERED {
                    self.recent.clear();
                }
                self.recent.insert(draft.clone(), merit);
                seen.extend(merit.map(|merit| (draft.clone(), merit)));
                if let Some(merit) = merit.filter(|_| is_accepted) {
                    (*current, glance) = ((draft, merit), its_glance);
                    break;
                }
            }
        }
        Ok(seen)
    }

    fn propose(
        &self,
        stride: Stride<'_>,
        screen: Option<&Screen>,
        (current, seen): (&Scored, &Glance),
        seed: u64,
    ) -> Result<Option<Proposal>> {
        let mut random = Random::new(seed);
        let draft =
            stride.vocabulary.mutate(&current.0, stride.most_rules, stride.proven, &mut random);
        // Idle parts are raw material for later gains, but a long draft is slow to score.
        let clutter = 0.05 * libm::pow(draft.rules.len() as f64 / 12.0, 4.0).max(1.0);
        let growth = draft.size() as f64 - current.0.size() as f64;
        let least_gain = stride.temperature * (libm::log(random.fraction()) + clutter * growth);

        let glance = screen.map(|screen| screen.glance(&draft)).unwrap_or_default();
        let passes = |screen: &Screen| {
            screen
                .hope(seen, &glance)
                .map_or_else(|| random.chance(UNSEEN_SCORED), |hope| hope >= least_gain)
        };
        if !screen.is_none_or(passes) {
            return Ok(None);
        }
        let merit = self
            .recent
            .get(&draft)
            .map_or_else(|| stride.plan.merit(&draft), |&known| Ok(known))?;
        Ok(Some(Proposal {
            is_accepted: merit.is_some_and(|merit| merit - current.1 >= least_gain),
            draft,
            merit,
            glance,
        }))
    }
}
