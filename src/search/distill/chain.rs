//! One chain of an annealing: propose a draft, screen it, score it, and perhaps move to it.
//!
//! Most proposals are turned down, so spare cores try the next few at once. Those after one that is
//! accepted were made from the wrong draft and are made again, each from its own seed, which gives
//! the same walk as one core takes.

use rustc_hash::FxHashMap;

use super::draft::{Draft, Scored};
use super::mutate::Mutator;
use super::plan::DistillPlan;
use super::screen::{SampleValues, Screen};
use crate::game::random::Random;
use crate::message::Result;
use crate::work::parallel;

const MOST_REMEMBERED: usize = 2000;
/// The share of proposals that are scored among those that play the screen's sample alike.
const ALIKE_SCORED: f64 = 0.25;

pub(super) struct Chain {
    /// The merit of recent candidates, since a cool chain proposes the same ones again and again.
    recent: FxHashMap<Draft, Option<f64>>,
    random: Random,
}

/// What is fixed while the chains take some steps.
pub(super) struct Stride<'a> {
    pub plan: &'a DistillPlan,
    pub mutator: Mutator<'a>,
    pub temperature: f64,
}

/// Where a chain is, and what its proposals are screened against.
struct Origin<'a> {
    current: &'a mut Scored,
    screen: Option<Screen>,
    /// Those of the current draft. Without a screen there are none.
    values: SampleValues,
}

/// A proposal that got past the screen.
struct Proposal {
    draft: Draft,
    /// Absent if it cannot be played.
    merit: Option<f64>,
    values: SampleValues,
    /// What it must gain to be accepted, which may be a small loss.
    least_gain: f64,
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
        stride: &Stride<'_>,
        current: &mut Scored,
        steps: u64,
    ) -> Result<Vec<Scored>> {
        let screen = Screen::new(stride.plan, &current.draft, self.random.fraction())?;
        let values = match &screen {
            Some(screen) => screen.play_sample(&current.draft),
            None => SampleValues::default(),
        };
        let mut origin = Origin { current, screen, values };
        let seeds: Vec<u64> = (0..steps).map(|_| self.random.word()).collect();
        let at_once = parallel::threads().max(2) - 1;
        let mut taken = 0;
        let mut seen = Vec::new();
        while taken < seeds.len() {
            let ahead = seeds[taken..].iter().take(at_once);
            let proposals = parallel::map(ahead, |&seed| self.propose(stride, &origin, seed));
            for proposal in proposals {
                taken += 1;
                let Some(proposal) = proposal? else { continue };
                self.remember(&proposal);
                let Some(merit) = proposal.merit else { continue };
                let scored = Scored { draft: proposal.draft, merit };
                seen.push(scored.clone());
                if merit - origin.current.merit >= proposal.least_gain {
                    *origin.current = scored;
                    origin.values = proposal.values;
                    break;
                }
            }
        }
        Ok(seen)
    }

    fn remember(&mut self, proposal: &Proposal) {
        if self.recent.len() == MOST_REMEMBERED {
            self.recent.clear();
        }
        self.recent.insert(proposal.draft.clone(), proposal.merit);
    }

    /// Nothing, if the screen turns it down.
    fn propose(
        &self,
        stride: &Stride<'_>,
        origin: &Origin<'_>,
        seed: u64,
    ) -> Result<Option<Proposal>> {
        let mut random = Random::new(seed);
        let current = &origin.current.draft;
        let draft = stride.mutator.mutate(current, &mut random);
        let luck = libm::log(random.fraction());
        let least_gain = stride.temperature * (luck + cost_of_growth(current, &draft));

        let mut values = SampleValues::default();
        if let Some(screen) = &origin.screen {
            values = screen.play_sample(&draft);
            let passes = match screen.plausible_gain(&origin.values, &values) {
                Some(gain) => gain >= least_gain,
                None => random.chance(ALIKE_SCORED),
            };
            if !passes {
                return Ok(None);
            }
        }
        let merit = match self.recent.get(&draft) {
            Some(&known) => known,
            None => stride.plan.merit_if_playable(&draft)?,
        };
        Ok(Some(Proposal { draft, merit, values, least_gain }))
    }
}

/// In units of the temperature. Idle parts are raw material for later gains, so they are cheap,
/// but a long draft is slow to score, so past 12 rules they cost much more.
fn cost_of_growth(before: &Draft, after: &Draft) -> f64 {
    let cost_of_a_part = 0.05 * libm::pow(after.rules.len() as f64 / 12.0, 4.0).max(1.0);
    cost_of_a_part * (after.size() as f64 - before.size() as f64)
}
