//! Simulated annealing over drafts, in two chains that no thread count can change.

use super::DistillPlan;
use super::chain::{Chain, Scored, Stride};
use super::draft::Draft;
use super::mutate::Vocabulary;
use crate::message::Result;
use crate::sim::Control;
use crate::work::parallel;
use crate::work::watch::Stage;

/// The candidates that each chain tries with one screen.
const STRIDE: u64 = 96;
/// The first and last temperatures, as fractions of what is still to gain, so that they suit any
/// goal and table.
const TEMPERATURES: (f64, f64) = (0.025, 0.003);
/// The parts of the budget that the shorter lengths get on the way up, and on the way down.
const GROWING: f64 = 0.15;
const SHORTENING: f64 = 0.35;

/// Lengths past this get no search of their own.
const MOST_STEPS: usize = 16;

/// How much of the shorter lengths' budget one gets. The best long lists are cuts of longer ones,
/// but the best short ones are unlike them, and must be searched for.
fn weight(rules: usize) -> u64 {
    match rules {
        4 => 10,
        3 | 5 => 5,
        6 => 3,
        _ => 1,
    }
}

pub(super) struct Annealer<'a> {
    plan: &'a DistillPlan,
    control: &'a Control,
    vocabulary: Vocabulary,
    ceiling: Option<f64>,
    chains: [Chain; 2],
    /// The best draft seen with each number of rules.
    records: Vec<Option<Scored>>,
    bare: Scored,
    pub tried: u64,
}

impl<'a> Annealer<'a> {
    pub fn new(plan: &'a DistillPlan, control: &'a Control, ceiling: Option<f64>) -> Result<Self> {
        let panel = &plan.panel;
        let draft = Draft::bare(panel.rules());
        let merit = plan.score(&draft)?;

        Ok(Self {
            plan,
            control,
            vocabulary: Vocabulary::new(panel.rules(), &panel.situations, plan.simple),
            ceiling,
            chains: Chain::pair(control.seed),
            records: vec![None; plan.most_rules + 1],
            bare: (draft, merit),
            tried: 0,
        })
    }

    /// Grows a draft a rule at a time, works on the longest, and shortens it again. So each length
    /// is searched from both sides.
    pub fn search(&mut self, start: Option<Draft>) -> Result<()> {
        let (budget, most_rules) = (self.plan.budget, self.plan.most_rules);
        start.map(|draft| self.start_from(draft)).transpose()?;
        if most_rules == 1 {
            return Ok(());
        }
        let shorter = 2..most_rules.min(MOST_STEPS);
        let share = |rules: usize, part: f64| {
            (budget as f64 * part) as u64 * weight(rules) / shorter.clone().map(weight).sum::<u64>()
        };
        for rules in shorter.clone() {
            // One chain starts afresh, since the best shorter list may be of the wrong family.
            self.anneal(rules, [self.best(rules), self.bare.clone()], share(rules, GROWING))?;
        }
        let kept_back: u64 = shorter.clone().map(|rules| share(rules, SHORTENING)).sum();
        self.anneal(
            most_rules,
            self.both_at_best(most_rules),
            (budget - self.tried).saturating_sub(kept_back),
        )?;
        for rules in (2..most_rules).rev() {
            // Before they are mended, these are worse than the best of this length, but they may
            // lead further.
            let cut = self.try_drafts(self.best(rules + 1).0.shorter())?;
            let starts = cut.first_chunk().cloned().unwrap_or_else(|| self.both_at_best(rules));
            self.anneal(
                rules,
                starts,
                if shorter.contains(&rules) {
                    share(rules, SHORTENING).min(budget - self.tried)
                } else {
                    0
                },
            )?;
        }
        Ok(())
    }

    /// A draft that is too long loses the rules that it misses least.
    fn start_from(&mut self, mut draft: Draft) -> Result<()> {
        while draft.rules.len() > self.plan.most_rules {
            let scored =
                parallel::try_map(draft.shorter(), |draft| Ok((self.plan.score(&draft)?, draft)))?;
            draft =
                scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(draft, |best| best.1);
        }
        let merit = self.plan.score(&draft)?;
        self.record((draft, merit));
        Ok(())
    }

    /// The best draft seen with at most this many rules.
    pub fn best(&self, most_rules: usize) -> Scored {
        let records = self.records[..=most_rules].iter().flatten();
        records
            .fold(&self.bare, |best, record| if record.1 > best.1 + 1e-12 { record } else { best })
            .clone()
    }

    fn both_at_best(&self, most_rules: usize) -> [Scored; 2] {
        [self.best(most_rules), self.best(most_rules)]
    }

    /// Those that can be played, best first.
    fn try_drafts(&mut self, mut drafts: Vec<Draft>) -> Result<Vec<Scored>> {
        drafts.truncate((self.plan.budget - self.tried) as usize);
        let merits = parallel::try_map(&drafts, |draft| self.plan.merit(draft))?;
        self.tried += drafts.len() as u64;
        let mut scored: Vec<Scored> = drafts
            .into_iter()
            .zip(merits)
            .filter_map(|(draft, merit)| Some((draft, merit?)))
            .collect();
        scored.iter().for_each(|scored| self.record(scored.clone()));
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.check_in().map(|()| scored)
    }

    fn check_in(&self) -> Result<()> {
        self.control.watch.check(Stage::Searching, self.tried as usize, self.plan.budget as usize)
    }

    fn record(&mut self, scored: Scored) {
        let record = &mut self.records[scored.0.rules.len()];
        if record.as_ref().is_none_or(|best| scored.1 > best.1) {
            *record = Some(scored);
        }
    }

    /// The chains go their own ways at first. Later, after each stride, both go on from the better.
    fn anneal(
        &mut self,
        most_rules: usize,
        mut starts: [Scored; 2],
        candidates: u64,
    ) -> Result<()> {
        let mut done = 0;
        while done < candidates {
            let best = self.best(most_rules).1;
            let to_gain = self.ceiling.map_or(0.02 * best.abs(), |ceiling| (ceiling - best).abs());
            if to_gain < 1e-12 {
                break;
            }
            let progress = done as f64 / candidates as f64;
            let temperature =
                to_gain * (TEMPERATURES.0 + (TEMPERATURES.1 - TEMPERATURES.0) * progress);
            let batch = (candidates - done).min(2 * STRIDE);
            let proven: Vec<_> = self
                .records
                .iter()
                .flatten()
                .flat_map(|record| {
                    record.0.rules.split_last().into_iter().flat_map(|rules| rules.1)
                })
                .cloned()
                .collect();
            let stride = Stride {
                plan: self.plan,
                vocabulary: &self.vocabulary,
                proven: &proven,
                most_rules,
                temperature,
            };
            let walks = self.chains.iter_mut().zip(&mut starts).zip([batch / 2, batch - batch / 2]);
            let seen = parallel::try_map(walks, |((chain, current), steps)| {
                chain.walk(stride, current, steps)
            })?;
            seen.into_iter().flatten().for_each(|scored| self.record(scored));
            if progress >= 0.5 {
                let better = usize::from(starts[1].1 > starts[0].1);
                starts[1 - better] = starts[better].clone();
            }
            done += batch;
            self.tried += batch;
            self.check_in()?;
        }
        Ok(())
    }
}
