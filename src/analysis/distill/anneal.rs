//! Simulated annealing over drafts, in chains that no thread count can change.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::DistillPlan;
use super::draft::Draft;
use super::mutate::Vocabulary;
use crate::error::Result;
use crate::parallel;
use crate::sim::Control;
use crate::watch::Stage;

const CHAINS: usize = 2;
/// Candidates that each chain tries before all go on from the best of them.
const STRIDE: u64 = 64;
const REMEMBERED: usize = 2000;
/// The first and last temperatures, as fractions of what is still to gain, so that they suit any
/// goal and table.
const TEMPERATURES: (f64, f64) = (0.03, 0.01);

/// A draft and its merit.
type Scored = (Draft, f64);

pub(super) struct Annealer<'a> {
    job: &'a DistillPlan,
    control: &'a Control,
    vocabulary: Vocabulary,
    ceiling: Option<f64>,
    chains: Vec<Chain>,
    /// The best draft seen with each number of rules.
    records: Vec<Option<Scored>>,
    bare: Scored,
    pub tried: u64,
}

struct Chain {
    current: Scored,
    /// The merit of recent candidates, since a cool chain proposes the same ones again and again.
    recent: FxHashMap<Draft, Option<f64>>,
    random: Xoshiro256PlusPlus,
}

impl<'a> Annealer<'a> {
    pub fn new(job: &'a DistillPlan, control: &'a Control, ceiling: Option<f64>) -> Result<Self> {
        let draft = Draft::bare(&job.judge.table.rules);
        let merit =
            job.judge.table.sign() * job.judge.score("the simplest strategy", &draft.to_file())?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(control.seed);
        let chain = |_| {
            random.jump();
            Chain {
                current: (draft.clone(), merit),
                recent: FxHashMap::default(),
                random: random.clone(),
            }
        };
        Ok(Self {
            job,
            control,
            vocabulary: Vocabulary::new(&job.judge),
            ceiling,
            chains: (0..CHAINS).map(chain).collect(),
            records: vec![None; job.most_rules + 1],
            bare: (draft, merit),
            tried: 0,
        })
    }

    pub fn search(&mut self) -> Result<()> {
        let (budget, most_rules) = (self.job.budget, self.job.most_rules);
        if most_rules == 1 {
            return Ok(());
        }
        self.anneal(most_rules, budget - budget / 16)?;
        let longest = self.best(most_rules).0.rules.len();
        for rules in (2..longest).rev() {
            // Every chain must lose a rule before it can be accepted again.
            let start = self.best(rules + 1).0;
            let shorter = |index| {
                let mut draft = start.clone();
                draft.rules.remove(index);
                draft
            };
            let drafts: Vec<Draft> = (0..start.rules.len() - 1).map(shorter).collect();
            self.try_drafts(drafts)?;
            let best = self.best(rules);
            self.chains.iter_mut().for_each(|chain| chain.current = best.clone());
            self.anneal(rules, (budget - self.tried) / (rules as u64 - 1))?;
        }
        Ok(())
    }

    /// The best draft seen with at most this many rules.
    pub fn best(&self, most_rules: usize) -> Scored {
        let records = self.records[..=most_rules].iter().flatten();
        records
            .fold(&self.bare, |best, record| if record.1 > best.1 + 1e-12 { record } else { best })
            .clone()
    }

    fn try_drafts(&mut self, mut drafts: Vec<Draft>) -> Result<()> {
        drafts.truncate((self.job.budget - self.tried) as usize);
        let merits = parallel::try_map(&drafts, |draft| self.job.merit(draft))?;
        self.tried += drafts.len() as u64;
        drafts
            .into_iter()
            .zip(merits)
            .filter_map(|(draft, merit)| Some((draft, merit?)))
            .for_each(|scored| self.record(scored));
        self.check_in()
    }

    fn check_in(&self) -> Result<()> {
        self.control.watch.check(Stage::Searching, self.tried as usize, self.job.budget as usize)
    }

    fn record(&mut self, scored: Scored) {
        let record = &mut self.records[scored.0.rules.len()];
        if record.as_ref().is_none_or(|best| scored.1 > best.1) {
            *record = Some(scored);
        }
    }

    fn anneal(&mut self, most_rules: usize, candidates: u64) -> Result<()> {
        let (mut done, chains) = (0, self.chains.len() as u64);
        while done < candidates {
            let best = self.best(most_rules).1;
            let to_gain = self.ceiling.map_or(0.02 * best.abs(), |ceiling| (ceiling - best).abs());
            if to_gain < 1e-12 {
                break;
            }
            let progress = done as f64 / candidates as f64;
            let temperature =
                to_gain * (TEMPERATURES.0 + (TEMPERATURES.1 - TEMPERATURES.0) * progress);
            let batch = (candidates - done).min(STRIDE * chains);
            let (job, vocabulary) = (self.job, &self.vocabulary);
            let walk = |(index, chain): (usize, &mut Chain)| {
                let steps = (batch + chains - 1 - index as u64) / chains;
                chain.walk(job, vocabulary, most_rules, steps, temperature)
            };
            let seen = parallel::try_map(self.chains.iter_mut().enumerate(), walk)?;
            seen.into_iter().flatten().for_each(|scored| self.record(scored));
            self.chains.sort_by(|a, b| b.current.1.total_cmp(&a.current.1));
            let leader = self.chains[0].current.clone();
            self.chains.iter_mut().for_each(|chain| chain.current = leader.clone());
            done += batch;
            self.tried += batch;
            self.check_in()?;
        }
        Ok(())
    }
}

impl Chain {
    /// Tries `steps` candidates, and returns those that could be played.
    fn walk(
        &mut self,
        job: &DistillPlan,
        vocabulary: &Vocabulary,
        most_rules: usize,
        steps: u64,
        temperature: f64,
    ) -> Result<Vec<Scored>> {
        let mut seen = Vec::new();
        for _ in 0..steps {
            let draft = vocabulary.mutate(&self.current.0, most_rules, &mut self.random);
            let merit =
                self.recent.get(&draft).map_or_else(|| job.merit(&draft), |&known| Ok(known))?;
            if self.recent.len() == REMEMBERED {
                self.recent.clear();
            }
            self.recent.insert(draft.clone(), merit);
            let Some(merit) = merit else { continue };
            // Idle parts are raw material for later gains, but a long draft is slow to score.
            let clutter = 0.05 * (draft.rules.len() as f64 / 12.0).powi(4).max(1.0);
            let growth = draft.size() as f64 - self.current.0.size() as f64;
            let gain = (merit - self.current.1) / temperature - clutter * growth;
            if gain >= self.random.random::<f64>().ln() {
                self.current = (draft.clone(), merit);
            }
            seen.push((draft, merit));
        }
        Ok(seen)
    }
}
