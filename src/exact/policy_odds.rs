//! A strategy's odds in each situation that it can meet.

use rustc_hash::FxHashMap;

use super::Odds;
use crate::game::{Rules, Situation};
use crate::message::Result;
use crate::strategy::{Policy, Walk, Walkable};
use crate::work::watch::{Stage, Watch};

/// All that a round or a race needs to know about a strategy.
#[derive(Clone, Debug)]
pub(crate) struct PolicyOdds {
    odds: Vec<Odds>,
    odds_of: FxHashMap<Situation, usize>,
}

impl PolicyOdds {
    pub fn of_policy(policy: &Policy, rules: &Rules) -> Self {
        let odds = policy.plays().iter().map(|play| Odds::of_play(play, rules)).collect();
        Self { odds, odds_of: policy.play_of().clone() }
    }

    pub fn of_odds(known: impl IntoIterator<Item = (Situation, Odds)>) -> Self {
        let (situations, odds): (Vec<Situation>, _) = known.into_iter().unzip();
        Self { odds, odds_of: situations.into_iter().zip(0..).collect() }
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
            let (width, clock) = (batch.len(), written.course(rules, batch[0]).clock);
            let mut reach = vec![0.0; clock.room(rules) * width];
            reach[..width].fill(1.0);
            let check = || watch.check(Stage::Compiling, odds.len(), classes.examples.len());
            written.walk_briefly(
                Walk { label, rules, situations: batch, check: &check },
                |decision, lanes| {
                    let (from, to) = (
                        decision.from.index() * width,
                        clock.next(decision.from, decision.held).index() * width,
                    );
                    let chance = decision.roll.chance() * decision.weight;
                    // A strategy that keeps nothing is refused once its row is done.
                    if to > from {
                        let (before, after) = reach.split_at_mut(to);
                        for run in lanes.runs() {
                            let sources = &before[from..][run.clone()];
                            after[run]
                                .iter_mut()
                                .zip(sources)
                                .for_each(|(to, from)| *to += from * chance);
                        }
                    }
                },
            )?;
            let first = odds.len();
            odds.resize(first + width, Odds::empty(rules, clock));
            for all in clock.finished(rules) {
                let (ending, chances) = (clock.ending(rules, all), &reach[all.index() * width..]);
                odds[first..]
                    .iter_mut()
                    .zip(chances)
                    .for_each(|(odds, &chance)| odds.add(ending, chance));
            }
        }
        Ok(Self { odds, odds_of: classes.class_of })
    }

    /// The odds in a situation that these were made for.
    pub fn odds(&self, situation: Situation) -> &Odds {
        &self.odds[self.odds_of[&situation]]
    }
}
