//! Simulated annealing over drafts, in two chains that no thread count can change.

use std::ops::Range;

use super::chain::{Chain, Stride};
use super::draft::{Draft, DraftRule, Scored};
use super::mutate::Mutator;
use super::plan::DistillPlan;
use super::vocabulary::Vocabulary;
use crate::message::Result;
use crate::sim::Control;
use crate::work::parallel;
use crate::work::watch::Stage;

/// The candidates that each chain tries with one screen.
const STRIDE: u64 = 96;
/// Temperatures are fractions of what is still to gain, so that they suit any goal and table.
const FIRST_TEMPERATURE: f64 = 0.025;
const LAST_TEMPERATURE: f64 = 0.003;
/// The parts of the budget that the shorter lengths get on the way up, and on the way down.
const GROWING: f64 = 0.15;
const SHORTENING: f64 = 0.35;
/// Shorter lengths get a search of their own only below this.
const SEARCHED_BELOW: usize = 16;
/// Merits that differ by less than this differ only by rounding.
const ROUNDING: f64 = 1e-12;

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
    /// The merit of best play, if it is known.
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
        let bare = plan.score(Draft::bare(panel.rules()))?;
        Ok(Self {
            plan,
            control,
            vocabulary: Vocabulary::new(panel.rules(), &panel.situations(plan.sight)?, plan.simple),
            ceiling,
            chains: Chain::pair(control.seed),
            records: vec![None; plan.most_rules + 1],
            bare,
            tried: 0,
        })
    }

    /// Grows a draft a rule at a time, works on the longest, and shortens it again. So each length
    /// is searched from both sides.
    pub fn search(&mut self, start: Option<Draft>) -> Result<()> {
        let most_rules = self.plan.most_rules;
        if let Some(draft) = start {
            self.start_from(draft)?;
        }
        if most_rules == 1 {
            return Ok(());
        }

        for rules in self.shorter_lengths() {
            // One chain starts afresh, since the best shorter list may be of the wrong family.
            let starts = [self.best(rules).clone(), self.bare.clone()];
            self.anneal(rules, starts, self.share(rules, GROWING))?;
        }

        let kept_back: u64 =
            self.shorter_lengths().map(|rules| self.share(rules, SHORTENING)).sum();
        let candidates = self.unspent().saturating_sub(kept_back);
        self.anneal(most_rules, self.both_at_best(most_rules), candidates)?;

        for rules in (2..most_rules).rev() {
            // Before they are mended, these are worse than the best of this length, but they may
            // lead further.
            let cuts = self.try_drafts(self.best(rules + 1).draft.shorter())?;
            let starts = match cuts.first_chunk() {
                Some(best_two) => best_two.clone(),
                None => self.both_at_best(rules),
            };
            self.anneal(rules, starts, self.share(rules, SHORTENING).min(self.unspent()))?;
        }
        Ok(())
    }

    /// The best draft seen with at most this many rules, and the shortest of equals.
    pub fn best(&self, most_rules: usize) -> &Scored {
        let mut best = &self.bare;
        for record in self.records[..=most_rules].iter().flatten() {
            if record.merit > best.merit + ROUNDING {
                best = record;
            }
        }
        best
    }

    fn both_at_best(&self, most_rules: usize) -> [Scored; 2] {
        [self.best(most_rules).clone(), self.best(most_rules).clone()]
    }

    /// The lengths below the longest that get a search of their own.
    fn shorter_lengths(&self) -> Range<usize> {
        2..self.plan.most_rules.min(SEARCHED_BELOW)
    }

    /// How many candidates one length gets, where the shorter ones share this part of the budget.
    fn share(&self, rules: usize, part: f64) -> u64 {
        if !self.shorter_lengths().contains(&rules) {
            return 0;
        }
        let shared = (self.plan.budget as f64 * part) as u64;
        shared * weight(rules) / self.shorter_lengths().map(weight).sum::<u64>()
    }

    fn unspent(&self) -> u64 {
        self.plan.budget - self.tried
    }

    /// A draft that is too long loses the rules that it misses least.
    fn start_from(&mut self, mut draft: Draft) -> Result<()> {
        while draft.rules.len() > self.plan.most_rules {
            let cuts = parallel::try_map(draft.shorter(), |cut| self.plan.score(cut))?;
            let best = cuts.into_iter().max_by(|a, b| a.merit.total_cmp(&b.merit));
            draft = best.expect("a draft of several rules can be cut").draft;
        }
        self.record(self.plan.score(draft)?);
        Ok(())
    }

    /// Those that can be played, best first.
    fn try_drafts(&mut self, mut drafts: Vec<Draft>) -> Result<Vec<Scored>> {
        drafts.truncate(self.unspent() as usize);
        let merits = parallel::try_map(&drafts, |draft| self.plan.merit_if_playable(draft))?;
        self.tried += drafts.len() as u64;
        let mut playable = Vec::new();
        for (draft, merit) in drafts.into_iter().zip(merits) {
            let Some(merit) = merit else { continue };
            let scored = Scored { draft, merit };
            self.record(scored.clone());
            playable.push(scored);
        }
        playable.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        self.check_in()?;
        Ok(playable)
    }

    fn check_in(&self) -> Result<()> {
        self.control.watch.check(Stage::Searching, self.tried as usize, self.plan.budget as usize)
    }

    fn record(&mut self, scored: Scored) {
        let record = &mut self.records[scored.draft.rules.len()];
        if record.as_ref().is_none_or(|best| scored.merit > best.merit) {
            *record = Some(scored);
        }
    }

    /// The chains go their own ways at first. Later, after each stride, both go on from the better.
    fn anneal(
        &mut self,
        most_rules: usize,
        mut currents: [Scored; 2],
        candidates: u64,
    ) -> Result<()> {
        let mut done = 0;
        while done < candidates {
            let to_gain = self.still_to_gain(most_rules);
            if to_gain < ROUNDING && self.ceiling.is_some() {
                break;
            }
            let progress = done as f64 / candidates as f64;
            let cooled = FIRST_TEMPERATURE + (LAST_TEMPERATURE - FIRST_TEMPERATURE) * progress;
            let steps = (candidates - done).min(2 * STRIDE);
            self.take_stride(most_rules, &mut currents, to_gain * cooled, steps)?;
            if progress >= 0.5 {
                let [first, second] = &mut currents;
                if second.merit > first.merit {
                    first.clone_from(second);
                } else {
                    second.clone_from(first);
                }
            }
            done += steps;
            self.tried += steps;
            self.check_in()?;
        }
        Ok(())
    }

    /// How far the best draft is from best play, or a guess where that is not known.
    fn still_to_gain(&self, most_rules: usize) -> f64 {
        let best = self.best(most_rules).merit;
        match self.ceiling {
            Some(ceiling) => (ceiling - best).abs(),
            None => 0.02 * best.abs(),
        }
    }

    /// Shares `steps` between the chains, and records what they score.
    fn take_stride(
        &mut self,
        most_rules: usize,
        currents: &mut [Scored; 2],
        temperature: f64,
        steps: u64,
    ) -> Result<()> {
        let borrowable = self.record_rules();
        let mutator = Mutator { vocabulary: &self.vocabulary, borrowable: &borrowable, most_rules };
        let stride = Stride { plan: self.plan, mutator, temperature };
        let shares = [steps / 2, steps - steps / 2];
        let walks = self.chains.iter_mut().zip(currents).zip(shares);
        let seen = parallel::try_map(walks, |((chain, current), steps)| {
            chain.walk(&stride, current, steps)
        })?;
        for scored in seen.into_iter().flatten() {
            self.record(scored);
        }
        Ok(())
    }

    /// The rules of the best drafts of every length, but for the last rule, which they all share.
    fn record_rules(&self) -> Vec<DraftRule> {
        let mut rules = Vec::new();
        for record in self.records.iter().flatten() {
            if let Some((_, others)) = record.draft.rules.split_last() {
                rules.extend_from_slice(others);
            }
        }
        rules
    }
}
