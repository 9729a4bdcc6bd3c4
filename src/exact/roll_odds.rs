//! How long a turn takes: the chance of each number of rolls, and of qualifying on each.

use crate::game::{Clock, Dice, Rules};
use crate::strategy::Play;

/// Both lists are indexed by the number of a roll, from 0 to the most that the rules allow.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RollOdds {
    pub rolls_used: Vec<f64>,
    /// The roll from which the last qualifier is kept, or 0 if that never happens.
    pub qualified_by: Vec<f64>,
}

impl RollOdds {
    /// No chance of anything, to be added to.
    pub fn empty(rules: &Rules) -> Self {
        let zeros = vec![0.0; usize::from(rules.most_rolls()) + 1];
        Self { rolls_used: zeros.clone(), qualified_by: zeros }
    }

    /// Adds the turns that are played so, which are this `share` of all.
    pub fn add(&mut self, play: &Play, rules: &Rules, share: f64) {
        let clock = play.clock().max(Clock::Counts);
        let reach = play.reach(rules, clock);
        let qualifies = |dice: Dice| rules.missing(dice).is_empty();

        for finished in clock.finished(rules) {
            let chance = share * reach[finished.index()];
            self.rolls_used[usize::from(finished.rolls)] += chance;
            if !qualifies(finished.kept) || rules.qualifiers().is_empty() {
                self.qualified_by[0] += chance;
            }
        }
        for from in clock.unfinished(rules) {
            let chance = share * reach[from.index()];
            if chance == 0.0 || qualifies(from.kept) {
                continue;
            }
            for roll in Dice::of_size(rules.dice() - from.kept.len()) {
                play.each_choice(from, roll, |held, weight| {
                    if qualifies(held) {
                        self.qualified_by[usize::from(from.rolls) + 1] +=
                            chance * roll.chance() * weight;
                    }
                });
            }
        }
    }
}
