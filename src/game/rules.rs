//! The rules in use, and what dice are worth under them.

use std::sync::Arc;

use super::{Dice, Face, Rank, Score, Ties};
use crate::message::words::{counted, listed, quoted};
use crate::message::{Error, Result, Setting};

/// The most seats at a table, or players in a race.
pub(crate) const MOST_SEATS: usize = 1000;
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
    pub(super) dice: usize,
    pub(super) qualifiers: Arc<[Face]>,
    /// The qualifiers again, as a set.
    pub(super) needed: Dice,
    pub(super) values: [u8; 6],
    pub(super) low_wins: bool,
    /// Unset means each command's own default.
    pub(super) ties: Option<Ties>,
    pub(super) bust_pays: u16,
    pub(super) midnight_pays: u16,
    pub(super) race_to: u32,
    pub(super) rolls: Rolls,
    pub(super) must_keep: bool,
    pub(super) in_order: bool,
    pub(super) loser_pays: bool,
}

/// How many rolls a turn may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rolls {
    Any,
    AtMost(u8),
    /// As many as the first seat of the heat took.
    Leader,
}

impl Default for Rules {
    fn default() -> Self {
        let (one, four) = (Face::ALL[0], Face::ALL[3]);
        Self {
            dice: 6,
            qualifiers: [one, four].into(),
            needed: Dice::NONE.with(one).with(four),
            values: [1, 2, 3, 4, 5, 6],
            low_wins: false,
            ties: None,
            bust_pays: 0,
            midnight_pays: 1,
            race_to: 100,
            rolls: Rolls::Any,
            must_keep: true,
            in_order: false,
            loser_pays: false,
        }
    }
}

impl Rules {
    /// How many dice a turn starts with.
    pub fn dice(&self) -> usize {
        self.dice
    }

    /// The points that a scoring die of this face is worth.
    pub fn value(&self, face: Face) -> u8 {
        self.values[face.index()]
    }

    /// The qualifiers that `kept` still lacks.
    pub fn missing(&self, kept: Dice) -> Dice {
        self.needed.minus(kept)
    }

    /// The score of a turn that ends holding `kept`.
    pub fn score(&self, kept: Dice) -> Score {
        if kept.contains(self.needed) { Score::Points(self.points(kept)) } else { Score::Bust }
    }

    /// Whether `score` beats `target` outright.
    pub fn beats(&self, score: Score, target: Score) -> bool {
        match (score, target) {
            (Score::Bust, _) => false,
            (_, Score::Bust) => true,
            (Score::Points(mine), Score::Points(theirs)) if self.low_wins => mine < theirs,
            (Score::Points(mine), Score::Points(theirs)) => mine > theirs,
        }
    }

    /// The points in the scoring dice of `kept`, qualified or not.
    pub(crate) fn points(&self, kept: Dice) -> u8 {
        let (have, need) = (kept.counts(), self.needed.counts());
        (0..6).map(|face| have[face].saturating_sub(need[face]) * self.values[face]).sum()
    }

    /// The faces that a hand must hold, in the order that the rules list them.
    pub fn qualifiers(&self) -> &[Face] {
        &self.qualifiers
    }

    /// Whether the lowest score is best.
    pub fn low_wins(&self) -> bool {
        self.low_wins
    }

    /// -1 where low wins, else 1: a score times this is better when it is greater.
    pub(crate) fn sign(&self) -> f64 {
        if self.low_wins { -1.0 } else { 1.0 }
    }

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

    pub(crate) fn bust_pays(&self) -> u16 {
        self.bust_pays
    }

    pub(crate) fn midnight_pays(&self) -> u16 {
        self.midnight_pays
    }

    /// Whether more than the antes can change hands.
    pub fn has_side_payments(&self) -> bool {
        self.bust_pays != 0 || self.midnight_pays != 1
    }

    /// Whether the worst score pays every other seat, in place of the best taking a pot.
    pub fn loser_pays(&self) -> bool {
        self.loser_pays
    }

    /// Whether the rolls that the first seat uses are the most for the others.
    pub fn leader_caps(&self) -> bool {
        self.rolls == Rolls::Leader
    }

    /// Whether the number of a roll can change what may be kept, or what a turn is worth.
    pub fn counts_rolls(&self) -> bool {
        super::Course::new(self, 0).clock != super::Clock::Off
    }

    pub(crate) fn must_keep(&self) -> bool {
        self.must_keep
    }

    pub(crate) fn in_order(&self) -> bool {
        self.in_order
    }

    /// Whether `held` has every qualifier, or else the first few and nothing more.
    pub(crate) fn is_in_order(&self, held: Dice) -> bool {
        held.contains(self.needed)
            || self
                .qualifiers
                .get(..held.len())
                .and_then(|first| Dice::from_faces(first.iter().copied()))
                == Some(held)
    }

    pub(crate) fn most_rolls(&self) -> u8 {
        match self.rolls {
            Rolls::AtMost(rolls) if !self.must_keep => rolls,
            Rolls::AtMost(rolls) => rolls.min(self.dice as u8),
            Rolls::Any | Rolls::Leader => self.dice as u8,
        }
    }

    /// Each cap that a seat with a target can have. 0 is none.
    pub(crate) fn caps(&self) -> std::ops::RangeInclusive<u8> {
        if self.leader_caps() { 1..=self.dice as u8 } else { 0..=0 }
    }

    /// Which of some seats that are tied is picked to take the pot, or to pay. A rule names the one
    /// that it favours.
    pub(crate) fn picking(&self, ties: Ties) -> Ties {
        match ties {
            Ties::Earlier if self.loser_pays => Ties::Later,
            Ties::Later if self.loser_pays => Ties::Earlier,
            ties => ties,
        }
    }

    /// Whether scoring `rank` takes the `lead`, shares it or leaves it. Where the loser pays, the
    /// lead is the worst score.
    pub(crate) fn contest(&self, lead: Option<Rank>, rank: Rank) -> std::cmp::Ordering {
        lead.map_or(std::cmp::Ordering::Greater, |lead| {
            if self.loser_pays { lead.cmp(&rank) } else { rank.cmp(&lead) }
        })
    }

    /// Refuses a tie rule that these rules cannot have.
    pub(crate) fn check_ties(&self, ties: Ties) -> Result<()> {
        if self.loser_pays && ties == Ties::Carry {
            let problem = "where the loser pays there is no pot to carry";
            return Err(Error::input(
                problem,
                "use the tie rule `playoff`, `split`, `earlier` or `later`",
            )
            .about(Setting::Ties));
        }
        Ok(())
    }

    /// The same for a pot. Between two seats it makes no difference.
    pub(crate) fn for_a_pot(&self) -> Self {
        Self { loser_pays: false, ..self.clone() }
    }

    /// Whether a turn is the same under both, whatever becomes of ties and money.
    pub(crate) fn has_same_turn(&self, other: &Self) -> bool {
        let turn = |rules: &Self| {
            (
                rules.dice,
                rules.needed,
                rules.values,
                rules.low_wins,
                rules.most_rolls(),
                rules.leader_caps(),
                rules.must_keep,
                rules.in_order,
            )
        };
        turn(self) == turn(other) && (!self.in_order || self.qualifiers == other.qualifiers)
    }

    pub(crate) fn without_side_payments(&self) -> Self {
        Self { bust_pays: 0, midnight_pays: 1, ..self.clone() }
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

    /// How a turn and its money differ from Midnight's, in words.
    pub fn changes(&self) -> Vec<String> {
        let usual = Self::default();
        let qualifiers = match self.qualifiers[..] {
            [] => "no qualifiers".to_owned(),
            _ => format!("qualify with {}", listed(self.qualifiers(), "and")),
        };
        let midnight = match self.best_score() {
            best if best == usual.best_score() => String::new(),
            best => format!(" (midnight is {best})"),
        };
        let changes = [
            (self.dice != usual.dice, format!("{} dice", self.dice)),
            (self.qualifiers != usual.qualifiers, qualifiers),
            (self.values != usual.values, format!("faces worth {}", listed(self.values, "and"))),
            (self.in_order, "qualifiers first and in that order".to_owned()),
            (self.low_wins, "lowest wins".to_owned()),
            (
                matches!(self.rolls, Rolls::AtMost(_)),
                format!("at most {}", counted(self.most_rolls().into(), "roll")),
            ),
            (self.leader_caps(), "no more rolls than the first seat".to_owned()),
            (!self.must_keep, "a roll may keep nothing".to_owned()),
            (self.loser_pays, "the loser pays".to_owned()),
            (self.bust_pays != usual.bust_pays, format!("a bust pays {}", self.bust_pays)),
            (
                self.midnight_pays != usual.midnight_pays,
                format!("a lone midnight collects {}{midnight}", self.midnight_pays),
            ),
        ];
        changes.into_iter().filter(|(differs, _)| *differs).map(|(_, change)| change).collect()
    }

    /// The most points that a turn can score.
    pub(crate) fn most_points(&self) -> u8 {
        self.scoring_dice() * self.values.into_iter().fold(0, u8::max)
    }

    fn fewest_points(&self) -> u8 {
        self.scoring_dice() * self.values.into_iter().fold(u8::MAX, u8::min)
    }

    fn scoring_dice(&self) -> u8 {
        (self.dice - self.qualifiers.len()) as u8
    }

    /// The best possible score: midnight.
    pub fn best_score(&self) -> Score {
        self.score_at(self.midnight())
    }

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
        let points = if self.low_wins { self.fewest_points() } else { self.most_points() };
        self.rank(Score::Points(points))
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
        let mut ranks: Vec<Rank> = Dice::of_size(self.dice).map(|all| self.rank_of(all)).collect();
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    }

    pub(crate) fn has_one_outcome(&self) -> bool {
        self.qualifiers.is_empty() && self.fewest_points() == self.most_points()
    }

    /// `score` must be no more than [`Self::most_points`].
    pub(crate) fn rank(&self, score: Score) -> Rank {
        match score {
            Score::Bust => Rank::BUST,
            Score::Points(points) if self.low_wins => Rank(self.most_points() + 1 - points),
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
    pub(crate) fn number(&self, rank: Rank) -> u8 {
        if self.low_wins { self.most_points() + 1 - rank.0 } else { rank.0.saturating_sub(1) }
    }

    /// Whether a turn that qualifies can have the same number as a bust.
    pub(crate) fn bust_is_ambiguous(&self) -> bool {
        !self.low_wins && self.fewest_points() == 0
    }

    /// Checks a score to beat. The number that stands for a bust is read as one.
    pub(crate) fn target(&self, score: Score) -> Result<Rank> {
        match score {
            Score::Points(n) if n == self.number(Rank::BUST) && !self.bust_is_ambiguous() => {
                Ok(Rank::BUST)
            }
            Score::Points(n) if n > self.most_points() => Err(self.bad_target(&n.to_string())),
            _ => Ok(self.rank(score)),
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
        let (fewest, most) = (self.fewest_points(), self.most_points());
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
    fn a_second_qualifier_is_an_ordinary_die() {
        let score = |hand: &str| Rules::default().score(hand.parse().unwrap());
        assert_eq!(score("114466"), Score::Points(17));
        assert_eq!(score("166666"), Score::Bust);
    }

    #[test]
    fn a_side_payment_is_said_to_be_for_midnight_alone() {
        let told = |toml| Rules::from_toml(toml).unwrap().changes().pop().unwrap();
        assert_eq!(told("midnight_pays = 2"), "a lone midnight collects 2");
        assert_eq!(
            told("midnight_pays = 2\ndice = 5"),
            "a lone midnight collects 2 (midnight is 18)"
        );
    }

    #[test]
    fn ranks_order_scores_whichever_way_wins() {
        for rules in [Rules::default(), Rules::from_toml("wins = 'low'").unwrap()] {
            for (a, b) in rules.ranks().flat_map(|a| rules.ranks().map(move |b| (a, b))) {
                assert_eq!(rules.beats(rules.score_at(a), rules.score_at(b)), a > b);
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
