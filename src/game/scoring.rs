//! What dice are worth, and the least that must be known of the kept ones to tell.

use std::sync::Arc;

use super::{Dice, Face, Score};
use crate::message::words::listed;

/// The part of the rules that turns dice into a score.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scoring {
    /// How many dice a turn starts with.
    pub(super) dice: usize,
    /// In the order that the rules list them.
    pub(super) qualifiers: Arc<[Face]>,
    /// The qualifiers again, as a set.
    pub(super) needed: Dice,
    pub(super) values: [u8; 6],
    pub(super) low_wins: bool,
}

/// All that some kept dice add to a score. Those with one state score alike, whatever joins them:
/// in Midnight 1 3 5 and 1 2 6 both lack a 4 and hold 8 points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScoreState {
    dice_left: usize,
    missing: Dice,
    points: u8,
}

impl ScoreState {
    /// The same for somebody who cares only how the turn ends, to whom all sure busts are alike.
    pub fn outlook(self) -> Option<Self> {
        (self.missing.len() <= self.dice_left).then_some(self)
    }
}

impl Default for Scoring {
    fn default() -> Self {
        let one = Face::ALL[0];
        let four = Face::ALL[3];
        Self {
            dice: 6,
            qualifiers: [one, four].into(),
            needed: Dice::NONE.with(one).with(four),
            values: [1, 2, 3, 4, 5, 6],
            low_wins: false,
        }
    }
}

impl Scoring {
    pub fn state(&self, kept: Dice) -> ScoreState {
        ScoreState {
            dice_left: self.dice - kept.len(),
            missing: self.missing(kept),
            points: self.points(kept),
        }
    }

    /// The qualifiers that `kept` still lacks.
    pub fn missing(&self, kept: Dice) -> Dice {
        self.needed.minus(kept)
    }

    /// The points in the scoring dice of `kept`, qualified or not.
    pub fn points(&self, kept: Dice) -> u8 {
        let have = kept.counts();
        let need = self.needed.counts();
        (0..6).map(|face| have[face].saturating_sub(need[face]) * self.values[face]).sum()
    }

    pub fn score(&self, kept: Dice) -> Score {
        if kept.contains(self.needed) { Score::Points(self.points(kept)) } else { Score::Bust }
    }

    pub fn beats(&self, score: Score, target: Score) -> bool {
        match (score, target) {
            (Score::Bust, _) => false,
            (_, Score::Bust) => true,
            (Score::Points(mine), Score::Points(theirs)) if self.low_wins => mine < theirs,
            (Score::Points(mine), Score::Points(theirs)) => mine > theirs,
        }
    }

    pub fn most_points(&self) -> u8 {
        self.scoring_dice() * self.values.into_iter().max().unwrap_or_default()
    }

    pub fn fewest_points(&self) -> u8 {
        self.scoring_dice() * self.values.into_iter().min().unwrap_or_default()
    }

    fn scoring_dice(&self) -> u8 {
        (self.dice - self.qualifiers.len()) as u8
    }

    /// Whether every hand scores the same under both, however the qualifiers are listed.
    pub fn is_like(&self, other: &Self) -> bool {
        self.dice == other.dice
            && self.needed == other.needed
            && self.values == other.values
            && self.low_wins == other.low_wins
    }

    /// How the dice differ from Midnight's, in words.
    pub fn changes(&self) -> Vec<String> {
        let usual = Self::default();
        let mut changes = Vec::new();
        if self.dice != usual.dice {
            changes.push(format!("{} dice", self.dice));
        }
        if self.qualifiers.is_empty() {
            changes.push("no qualifiers".to_owned());
        } else if self.qualifiers != usual.qualifiers {
            changes.push(format!("qualify with {}", listed(self.qualifiers.iter(), "and")));
        }
        if self.values != usual.values {
            changes.push(format!("faces worth {}", listed(self.values, "and")));
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::testing::rules;

    #[test]
    fn a_second_qualifier_is_an_ordinary_die() {
        let score = |hand: &str| Scoring::default().score(hand.parse().unwrap());
        assert_eq!(score("114466"), Score::Points(17));
        assert_eq!(score("166666"), Score::Bust);
    }

    #[test]
    fn dice_with_one_outlook_score_alike_whatever_joins_them() {
        for toml in ["", "qualifiers = [6, 6, 4]\nvalues = [1, 2, 0, 4, 5, 6]"] {
            let rules = rules(toml);
            let scoring = rules.scoring();
            let mut first_alike = FxHashMap::default();
            for kept in Dice::up_to(6) {
                let key = (kept.len(), scoring.state(kept).outlook());
                let first = *first_alike.entry(key).or_insert(kept);
                for rest in Dice::of_size(6 - kept.len()) {
                    assert_eq!(scoring.score(kept.plus(rest)), scoring.score(first.plus(rest)));
                }
            }
            assert!(first_alike.len() < Dice::up_to(6).len() / 3);
        }
    }
}
