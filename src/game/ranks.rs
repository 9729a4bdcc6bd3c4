//! Scores as ranks, as numbers and as targets.
//!
//! In Midnight a bust has rank 0 and the number 0, and 24 points have rank 25 and the number 24.
//! Where low wins the ranks run the other way, and a bust's number is just past the worst score's.

use super::{Dice, Rank, Rules, Score};
use crate::message::words::quoted;
use crate::message::{Error, Result};

impl Rules {
    /// A score as a number: its points, and for a bust 0, or the worst score plus 1 if low wins.
    pub fn to_number(&self, score: Score) -> u8 {
        match score {
            Score::Bust => self.number(Rank::BUST),
            Score::Points(points) => points,
        }
    }

    /// Reads a score to beat: a number, `bust`, or `none` for no target.
    pub fn read_target(&self, text: &str) -> Result<Option<Score>> {
        Ok(self.parse_target(text)?.map(|rank| self.score_at(rank)))
    }

    pub(crate) fn midnight(&self) -> Rank {
        self.rank(self.best_score())
    }

    /// Every rank from a bust up, whether or not dice can make it.
    pub(crate) fn ranks(
        &self,
    ) -> impl DoubleEndedIterator<Item = Rank> + ExactSizeIterator + use<> {
        (0..self.most_points() + 2).map(Rank)
    }

    /// Every rank that can be named as a target: all but one whose number means a bust.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Rank> {
        self.ranks().filter(|&rank| self.target(self.score_at(rank)).is_ok_and(|read| read == rank))
    }

    /// The ranks that a turn can end on, worst first. Any strategy can reach each of them,
    /// since a roll may show exactly the dice that are wanted.
    pub(crate) fn outcomes(&self) -> Vec<Rank> {
        let mut ranks: Vec<Rank> =
            Dice::of_size(self.dice()).map(|all| self.rank_of(all)).collect();
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    }

    /// Whether every turn scores the same.
    pub(crate) fn has_one_outcome(&self) -> bool {
        self.qualifiers().is_empty() && self.scoring.fewest_points() == self.most_points()
    }

    /// `score` must be no more than [`Self::most_points`].
    pub(crate) fn rank(&self, score: Score) -> Rank {
        match score {
            Score::Bust => Rank::BUST,
            Score::Points(points) if self.low_wins() => Rank(self.most_points() + 1 - points),
            Score::Points(points) => Rank(points + 1),
        }
    }

    pub(crate) fn rank_of(&self, kept: Dice) -> Rank {
        self.rank(self.score(kept))
    }

    pub(crate) fn score_at(&self, rank: Rank) -> Score {
        if rank == Rank::BUST { Score::Bust } else { Score::Points(self.number(rank)) }
    }

    /// A rank as a number: its points, and for a bust 0, or the worst score plus 1 if low wins.
    #[inline]
    pub(crate) fn number(&self, rank: Rank) -> u8 {
        if self.low_wins() { self.most_points() + 1 - rank.0 } else { rank.0.saturating_sub(1) }
    }

    /// That number, negated where low wins.
    #[inline(always)]
    pub(crate) fn merit(&self, rank: Rank) -> i32 {
        self.merit_of_total(self.number(rank).into())
    }

    /// The same for a total of such numbers.
    #[inline(always)]
    pub(crate) fn merit_of_total(&self, total: u32) -> i32 {
        if self.low_wins() { -(total as i32) } else { total as i32 }
    }

    /// The greatest number that a turn can add to a total.
    pub(crate) fn greatest_number(&self) -> u8 {
        self.most_points() + u8::from(self.low_wins())
    }

    /// The target that a number up to that stands for.
    #[inline(always)]
    pub(crate) fn target_of_number(&self, number: u8) -> Rank {
        if number == self.number(Rank::BUST) && !self.bust_is_ambiguous() {
            Rank::BUST
        } else {
            self.rank(Score::Points(number))
        }
    }

    /// Whether a turn that qualifies can have the same number as a bust.
    pub(crate) fn bust_is_ambiguous(&self) -> bool {
        !self.low_wins() && self.scoring.fewest_points() == 0
    }

    /// Checks a score to beat. The number that stands for a bust is read as one.
    pub(crate) fn target(&self, score: Score) -> Result<Rank> {
        match score {
            Score::Bust => Ok(Rank::BUST),
            Score::Points(n) if n > self.greatest_number() => Err(self.bad_target(&n.to_string())),
            Score::Points(n) => Ok(self.target_of_number(n)),
        }
    }

    pub(crate) fn parse_target(&self, text: &str) -> Result<Option<Rank>> {
        match text.trim().to_ascii_lowercase().as_str() {
            "none" => Ok(None),
            "bust" => Ok(Some(Rank::BUST)),
            number => {
                let points = number.parse().map_err(|_| self.bad_target(text))?;
                self.target(Score::Points(points)).map(Some)
            }
        }
    }

    fn bad_target(&self, text: &str) -> Error {
        let fewest = self.scoring.fewest_points();
        let most = self.most_points();
        Error::input(
            format!("no turn can set a target of {}", quoted(text)),
            format!("scores run from {fewest} to {most}; `bust` and `none` work too"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_order_scores_whichever_way_wins() {
        for rules in [Rules::default(), Rules::from_toml("wins = 'low'").unwrap()] {
            for own in rules.ranks() {
                for other in rules.ranks() {
                    assert_eq!(
                        rules.beats(rules.score_at(own), rules.score_at(other)),
                        own > other
                    );
                }
            }
        }
    }

    #[test]
    fn a_busts_number_is_a_bust_unless_it_is_also_a_score() {
        let target = |toml, text| Rules::from_toml(toml).unwrap().parse_target(text).unwrap();
        assert_eq!(target("", "0"), Some(Rank::BUST));
        assert_eq!(target("wins = 'low'", "25"), Some(Rank::BUST));
        assert_eq!(target("values = [0, 1, 2, 3, 4, 5]", "0"), Some(Rank(1)));
        assert!(Rules::default().parse_target("25").is_err());
    }
}
