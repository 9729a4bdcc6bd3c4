//! A strategy's odds in each situation that it can meet.

use rustc_hash::FxHashMap;

use super::{Odds, Payoff};
use crate::game::{Rules, Sight, Situation};
use crate::message::Result;
use crate::strategy::{Partition, Policy, Walk, Walkable};
use crate::work::watch::{Stage, Watch};

/// All that a game needs to know about a strategy.
#[derive(Clone, Debug)]
pub(crate) struct PolicyOdds {
    odds: Vec<Odds>,
    odds_of: FxHashMap<Situation, usize>,
    /// The totals that those situations tell apart.
    pub sight: Sight,
    /// The share of its turns that `planner` plays. In a race or match, those go by the scoreboard.
    pub planned_share: f64,
    /// The rest of a crowd that has such a share, each with its own.
    pub(super) beside_planner: Vec<(f64, Self)>,
}

impl PolicyOdds {
    fn new(odds: Vec<Odds>, odds_of: FxHashMap<Situation, usize>) -> Self {
        let sight = Sight::of(odds_of.keys().map(|situation| situation.totals));
        Self { odds, odds_of, sight, planned_share: 0.0, beside_planner: Vec::new() }
    }

    pub fn of_policy(policy: &Policy, rules: &Rules) -> Self {
        if !policy.has_members() {
            let odds = policy.plays().iter().map(|play| Odds::of_play(play, rules)).collect();
            let planned_share = f64::from(policy.plans());
            return Self { planned_share, ..Self::new(odds, policy.play_of().clone()) };
        }
        let mut members = Vec::new();
        for (share, member) in policy.members() {
            members.push((share, Self::of_policy(member, rules)));
        }
        let mut crowd = Self::of_members(&members);
        if policy.plans() {
            for (share, member) in members {
                if member.planned_share > 0.0 {
                    crowd.planned_share += share;
                } else {
                    crowd.beside_planner.push((share, member));
                }
            }
        }
        crowd
    }

    /// Each has its share of the turns, and all have the same situations.
    fn of_members(members: &[(f64, Self)]) -> Self {
        let (_, first) = &members[0];
        let situations: Vec<Situation> = first.odds_of.keys().copied().collect();
        let mut partition = Partition::new(&situations);
        for (_, member) in members {
            partition.split_by(|situation| member.odds_of[&situation]);
        }
        let classes = partition.classes();
        let mut odds = Vec::new();
        for &situation in &classes.examples {
            let parts = members.iter().map(|(share, member)| (*share, member.odds(situation)));
            odds.push(Odds::mixture(parts));
        }
        Self::new(odds, classes.class_of)
    }

    pub fn of_odds(known: impl IntoIterator<Item = (Situation, Odds)>) -> Self {
        let mut all = Vec::new();
        let mut odds_of = FxHashMap::default();
        for (situation, odds) in known {
            odds_of.insert(situation, all.len());
            all.push(odds);
        }
        Self::new(all, odds_of)
    }

    /// Made without building the policy, for searches that score thousands of candidates.
    pub fn of_written(
        written: &impl Walkable,
        label: &str,
        rules: &Rules,
        situations: &[Situation],
        watch: &Watch,
    ) -> Result<Self> {
        let classes = written.classes(label, rules, situations)?;
        let mut odds = Vec::with_capacity(classes.examples.len());
        for batch in classes.batches() {
            let done = odds.len();
            let check = || watch.check(Stage::Compiling, done, classes.examples.len());
            odds.extend(odds_of_batch(
                written,
                Walk { label, rules, situations: batch, check: &check },
            )?);
        }
        Ok(Self::new(odds, classes.class_of))
    }

    /// The least that it expects of `payoff` in any situation.
    pub fn least_average(&self, payoff: &Payoff) -> f64 {
        self.odds.iter().map(|odds| odds.average(payoff)).fold(f64::INFINITY, f64::min)
    }

    /// The odds in a situation that these were made for, whatever totals it has that are not read.
    pub fn odds(&self, situation: Situation) -> &Odds {
        &self.odds[self.odds_of[&situation.seen_with(self.sight)]]
    }
}

/// Pushes chance through one walk, for all of its situations at once.
fn odds_of_batch(written: &impl Walkable, walk: Walk<'_>) -> Result<Vec<Odds>> {
    let rules = walk.rules;
    let width = walk.situations.len();
    let clock = written.course(rules, walk.situations[0]).clock;
    // A row for each holding, with its chance in each situation.
    let mut reach = vec![0.0; clock.room(rules) * width];
    reach[..width].fill(1.0);
    written.walk_briefly(walk, |decision, lanes| {
        let from = decision.from.index() * width;
        let to = clock.next(decision.from, decision.held).index() * width;
        // A strategy that keeps nothing is refused once its row is done.
        if to <= from {
            return;
        }
        let chance = decision.roll.chance() * decision.weight;
        let (before, after) = reach.split_at_mut(to);
        for run in lanes.runs() {
            let sources = &before[from..][run.clone()];
            for (reached, source) in after[run].iter_mut().zip(sources) {
                *reached += source * chance;
            }
        }
    })?;

    let mut all = vec![Odds::empty(rules, clock); width];
    for finished in clock.finished(rules) {
        let ending = clock.ending(rules, finished);
        for (odds, &chance) in all.iter_mut().zip(&reach[finished.index() * width..]) {
            odds.add(ending, chance);
        }
    }
    Ok(all)
}
