//! The rules in use: how dice score, what may be kept, and what is played for.

use std::ops::RangeInclusive;

use super::keeping::Rolls;
use super::{Dice, Face, Keeping, Score, Scoring, Ties};
use crate::message::{Error, Result};

/// The highest total that a race may run to.
pub(crate) const LONGEST_RACE: u32 = 10_000;

/// A set of house rules that is known to work. The default is Midnight itself.
///
/// ```
/// use midnight_sim::{Rules, Score};
///
/// let hand = "145666".parse()?;
/// assert_eq!(Rules::default().score(hand), Score::Points(23));
/// assert_eq!(Rules::from_toml("qualifiers = [2, 4]")?.score(hand), Score::Bust);
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) scoring: Scoring,
    pub(super) keeping: Keeping,
    /// Unset means each command's own default.
    pub(super) ties: Option<Ties>,
    pub(super) bust_pays: u16,
    pub(super) midnight_pays: u16,
    pub(super) loser_pays: bool,
    pub(super) race_to: u32,
    pub(super) equal_turns: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            scoring: Scoring::default(),
            keeping: Keeping::default(),
            ties: None,
            bust_pays: 0,
            midnight_pays: 1,
            loser_pays: false,
            race_to: 100,
            equal_turns: false,
        }
    }
}

/// How dice score.
impl Rules {
    pub(crate) fn scoring(&self) -> &Scoring {
        &self.scoring
    }

    /// How many dice a turn starts with.
    pub fn dice(&self) -> usize {
        self.scoring.dice
    }

    /// The faces that a hand must hold, in the order that the rules list them.
    pub fn qualifiers(&self) -> &[Face] {
        &self.scoring.qualifiers
    }

    /// The points that a scoring die of this face is worth.
    pub fn value(&self, face: Face) -> u8 {
        self.scoring.values[face.index()]
    }

    /// Whether the lowest score is best.
    pub fn low_wins(&self) -> bool {
        self.scoring.low_wins
    }

    /// -1 where low wins, else 1: a score times this is better when it is greater.
    pub(crate) fn sign(&self) -> f64 {
        if self.low_wins() { -1.0 } else { 1.0 }
    }

    /// The qualifiers that `kept` still lacks.
    pub fn missing(&self, kept: Dice) -> Dice {
        self.scoring.missing(kept)
    }

    /// The points in the scoring dice of `kept`, qualified or not.
    pub(crate) fn points(&self, kept: Dice) -> u8 {
        self.scoring.points(kept)
    }

    /// The most points that a turn can score.
    pub(crate) fn most_points(&self) -> u8 {
        self.scoring.most_points()
    }

    /// The score of a turn that ends holding `kept`.
    pub fn score(&self, kept: Dice) -> Score {
        self.scoring.score(kept)
    }

    /// Whether `score` beats `target` outright.
    pub fn beats(&self, score: Score, target: Score) -> bool {
        self.scoring.beats(score, target)
    }

    /// The best possible score: midnight.
    pub fn best_score(&self) -> Score {
        let scoring = &self.scoring;
        Score::Points(if self.low_wins() { scoring.fewest_points() } else { scoring.most_points() })
    }
}

/// What may be kept.
impl Rules {
    pub(crate) fn keeping(&self) -> Keeping {
        self.keeping
    }

    /// Whether the rolls that the first seat uses are the most for the others.
    pub fn leader_caps(&self) -> bool {
        self.keeping.rolls == Rolls::Leader
    }

    /// Each cap that a seat with a target can have. 0 is none.
    pub(crate) fn caps(&self) -> RangeInclusive<u8> {
        if self.leader_caps() { 1..=self.dice() as u8 } else { 0..=0 }
    }

    /// Whether the number of a roll can change what may be kept, or what a turn is worth.
    pub fn counts_rolls(&self) -> bool {
        self.leader_caps() || self.can_run_out(self.most_rolls())
    }

    /// Whether a turn of at most so many rolls can use them all before it has used its dice.
    pub(super) fn can_run_out(&self, rolls: u8) -> bool {
        !self.must_keep() || usize::from(rolls) < self.dice()
    }

    pub(crate) fn most_rolls(&self) -> u8 {
        self.keeping.most_rolls(self.dice())
    }

    /// Whether a die must be kept from every roll.
    pub fn must_keep(&self) -> bool {
        self.keeping.must_keep
    }

    /// Whether the qualifiers must be kept first, and in the order that they are listed.
    pub fn in_order(&self) -> bool {
        self.keeping.in_order
    }

    /// Whether scoring dice may be kept only by keeping everything.
    #[cfg(feature = "coach")]
    pub(crate) fn together(&self) -> bool {
        self.keeping.together
    }

    /// Whether `held` has every qualifier, or else the first few and nothing more.
    #[cfg(test)]
    pub(crate) fn is_in_order(&self, held: Dice) -> bool {
        super::keeping::is_in_order(&self.scoring, held)
    }

    /// Whether a turn is the same under both, whatever becomes of ties and money.
    pub(crate) fn has_same_turn(&self, other: &Self) -> bool {
        self.scoring.is_like(&other.scoring)
            && self.keeping.for_dice(self.dice()) == other.keeping.for_dice(self.dice())
            && (!self.in_order() || self.qualifiers() == other.qualifiers())
    }
}

/// What is played for.
impl Rules {
    /// The tie rule, if the rules name one. Otherwise each question has its own default.
    pub fn ties(&self) -> Option<Ties> {
        self.ties
    }

    /// The same rules with this tie rule.
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties: Some(ties), ..self }
    }

    pub(crate) fn ties_or(&self, default: Ties) -> Ties {
        self.ties.unwrap_or(default)
    }

    /// Whether more than the antes can change hands.
    pub fn has_side_payments(&self) -> bool {
        self.bust_pays != 0 || self.midnight_pays != 1
    }

    #[cfg(feature = "coach")]
    pub(crate) fn bust_pays(&self) -> u16 {
        self.bust_pays
    }

    #[cfg(feature = "coach")]
    pub(crate) fn midnight_pays(&self) -> u16 {
        self.midnight_pays
    }

    /// Whether the worst score pays every other seat, in place of the best taking a pot.
    pub fn loser_pays(&self) -> bool {
        self.loser_pays
    }

    /// The same for a pot. Between two seats it makes no difference.
    pub(crate) fn for_a_pot(&self) -> Self {
        Self { loser_pays: false, ..self.clone() }
    }

    pub(crate) fn without_side_payments(&self) -> Self {
        Self { bust_pays: 0, midnight_pays: 1, ..self.clone() }
    }

    /// The same for a race or a match, in which the stakes of a round play no part.
    pub(crate) fn for_a_contest(&self) -> Self {
        self.for_a_pot().without_side_payments()
    }

    /// The same with these settings for a race. With no `goal`, that stays.
    pub(crate) fn with_race(&self, goal: Option<u32>, equal_turns: bool) -> Self {
        Self { race_to: goal.unwrap_or(self.race_to), equal_turns, ..self.clone() }
    }

    /// Whether a race's last round is finished, so that everybody has as many turns.
    pub fn equal_turns(&self) -> bool {
        self.equal_turns
    }

    /// The total that wins a race.
    pub fn race_to(&self) -> u32 {
        self.race_to
    }

    /// The same rules with races run to this total, from 1 to 10,000.
    pub fn with_race_to(mut self, goal: u32) -> Result<Self> {
        if !(1..=LONGEST_RACE).contains(&goal) {
            let problem = format!("a race to {goal} is outside the limit of 1 to 10,000");
            return Err(Error::input(problem, "choose a total such as 100"));
        }
        self.race_to = goal;
        Ok(self)
    }
}

impl Rules {
    /// How a turn and its money differ from Midnight's, in words.
    pub fn changes(&self) -> Vec<String> {
        let usual = Self::default();
        let mut changes = self.scoring.changes();
        if self.in_order() {
            changes.push("qualifiers first and in that order".to_owned());
        }
        if self.low_wins() {
            changes.push("lowest wins".to_owned());
        }
        changes.extend(self.keeping.changes(self.dice()));
        if self.loser_pays {
            changes.push("the loser pays".to_owned());
        }
        if self.bust_pays != usual.bust_pays {
            changes.push(format!("a bust pays {}", self.bust_pays));
        }
        if self.midnight_pays != usual.midnight_pays {
            let mut change = format!("a lone midnight collects {}", self.midnight_pays);
            if self.best_score() != usual.best_score() {
                change += &format!(" (midnight is {})", self.best_score());
            }
            changes.push(change);
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::rules;

    #[test]
    fn a_side_payment_is_said_to_be_for_midnight_alone() {
        let told = |toml| rules(toml).changes().pop().unwrap();
        assert_eq!(told("midnight_pays = 2"), "a lone midnight collects 2");
        assert_eq!(
            told("midnight_pays = 2\ndice = 5"),
            "a lone midnight collects 2 (midnight is 18)"
        );
    }

    #[test]
    fn a_turn_is_the_same_unless_it_can_be_played_or_scored_differently() {
        let is_same = |one, other| rules(one).has_same_turn(&rules(other));
        assert!(is_same("", "qualifiers = [4, 1]\nrolls = 9\nbust_pays = 1\nties = 'later'"));
        assert!(!is_same("", "rolls = 'leader'"));
        assert!(!is_same("", "rolls = 5"));
        assert!(!is_same("in_order = true", "in_order = true\nqualifiers = [4, 1]"));
    }
}
