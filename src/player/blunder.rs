//! Blunders: the six kinds of keep that no person would make.
//!
//! Best play may make a keep that fits one of these descriptions, and then it is no blunder. What
//! best play is depends on the table, so it is for the caller to excuse them.

use std::cell::OnceCell;
use std::fmt;

use crate::game::{Course, Dice, Face, Holding, Rank, Score, Situation};

/// A face with so many better ones is of the worse half.
const WORSE_HALF: usize = 3;

/// A kind of keep that no person would make, unless it is best play: worth as much as any other.
///
/// A scoring die is one that is not a missing qualifier. In Midnight the best face is the 6, and the
/// worse half are 1 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blunder {
    /// Rolling on from a midnight, or from a winning hand with nobody to come.
    RollsOnFromWin,
    /// Giving up the last chance to qualify, or to tie the target, while another keep has one.
    GivesUp,
    /// Keeping a scoring die, and rolling a better one again.
    KeepsWorseDie,
    /// Passing over a qualifier, while keeping a scoring die that is not of the best face.
    PassesQualifier,
    /// Keeping a scoring die of the worse half with any other die, except to bank such a win.
    AddsPoorDie,
    /// Rolling a die of the best face again once qualified.
    RerollsBestFace,
}

impl Blunder {
    /// Every kind, in the order of their numbers.
    pub const ALL: &[Self] = &[
        Self::RollsOnFromWin,
        Self::GivesUp,
        Self::KeepsWorseDie,
        Self::PassesQualifier,
        Self::AddsPoorDie,
        Self::RerollsBestFace,
    ];

    /// Its number in tables, from 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }
}

impl fmt::Display for Blunder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::RollsOnFromWin => "Rolls on from a midnight or a sure win",
            Self::GivesUp => "Gives up the last chance to qualify or tie",
            Self::KeepsWorseDie => "Keeps a die and rolls a better one again",
            Self::PassesQualifier => "Passes over a qualifier for a lesser die",
            Self::AddsPoorDie => "Keeps a poor die together with others",
            Self::RerollsBestFace => "Rolls the best face again once qualified",
        })
    }
}

/// The kinds that one keep is of, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blunders(u8);

impl Blunders {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, kind: Blunder) -> bool {
        self.0 & 1 << kind as u8 != 0
    }

    fn add_if(&mut self, holds: bool, kind: Blunder) {
        self.0 |= u8::from(holds) << kind as u8;
    }
}

/// Spots the blunders of one situation.
pub(crate) struct Spotter<'a> {
    course: Course<'a>,
    situation: Situation,
    midnight: Rank,
    /// For each face, how many others are worth more.
    faces_above: [usize; 6],
    /// What a die of the best face is worth.
    best_value: u8,
}

/// A position, with what is the same for all its keeps.
pub(crate) struct Scene<'a> {
    spotter: &'a Spotter<'a>,
    from: Holding,
    roll: Dice,
    has_won: bool,
    /// It is slow to find, and most keeps can be cleared without it.
    best_in_reach: OnceCell<Rank>,
}

impl<'a> Spotter<'a> {
    pub fn new(course: Course<'a>, situation: Situation) -> Self {
        let rules = course.rules;
        let merit = |face| rules.sign() * f64::from(rules.value(face));
        let mut faces_above = [0; 6];
        let mut best_value = 0;
        for face in Face::ALL {
            let above = Face::ALL.iter().filter(|&&other| merit(other) > merit(face)).count();
            faces_above[face.index()] = above;
            if above == 0 {
                best_value = rules.value(face);
            }
        }
        Self { course, situation, midnight: rules.midnight(), faces_above, best_value }
    }

    /// How many faces are worth more than this one: in Midnight 0 for a 6, and 1 for a 5.
    pub fn faces_above(&self, face: Face) -> usize {
        self.faces_above[face.index()]
    }

    pub fn at(&self, from: Holding, roll: Dice) -> Scene<'_> {
        let Situation { target, after, .. } = self.situation;
        let bank = self.course.rules.rank_of(from.kept.plus(roll));
        let beats_everybody = after == 0 && target.is_some_and(|target| bank > target);
        Scene {
            spotter: self,
            from,
            roll,
            has_won: bank == self.midnight || beats_everybody,
            best_in_reach: OnceCell::new(),
        }
    }

    /// The best rank that a turn with these dice can still end on.
    fn in_reach(&self, held: Dice) -> Rank {
        let rules = self.course.rules;
        let to_roll = rules.dice() - held.len();
        match to_roll.checked_sub(rules.missing(held).len()) {
            Some(spare) => {
                rules.rank(Score::Points(rules.points(held) + spare as u8 * self.best_value))
            }
            None => Rank::BUST,
        }
    }
}

impl Scene<'_> {
    /// Whether keeping everything is a midnight, or a win with nobody to come.
    pub fn has_won(&self) -> bool {
        self.has_won
    }

    /// Whether no keep can qualify any more.
    pub fn is_sure_bust(&self) -> bool {
        self.best_in_reach() == Rank::BUST
    }

    /// The best rank that any keep leaves in reach.
    fn best_in_reach(&self) -> Rank {
        *self.best_in_reach.get_or_init(|| {
            let keeps = self.spotter.course.keeps(self.from, self.roll);
            let in_reach = keeps.map(|keep| self.spotter.in_reach(self.from.kept.plus(keep)));
            in_reach.max().unwrap_or(Rank::BUST)
        })
    }

    /// The kinds that a legal keep is of, unless best play makes it.
    pub fn blunders(&self, keep: Dice) -> Blunders {
        let spotter = self.spotter;
        let rules = spotter.course.rules;
        let held = self.from.kept.plus(keep);
        let still_missing = rules.missing(held);
        let rolled_again = self.roll.minus(keep);
        let scoring_kept = keep.minus(rules.missing(self.from.kept));
        let scoring_again = rolled_again.minus(still_missing);

        // Both are counts of better faces. With no such die, they make every comparison false.
        let faces_above = |face| spotter.faces_above(face);
        let worst_kept = scoring_kept.faces().map(faces_above).max().unwrap_or(0);
        let best_again = scoring_again.faces().map(faces_above).min().unwrap_or(usize::MAX);

        let passes_qualifier = scoring_again != rolled_again;
        let banks_win = self.has_won && rolled_again.is_empty();
        let adds_poor_die = worst_kept >= WORSE_HALF && keep.len() > 1 && !banks_win;

        let mut found = Blunders::default();
        found.add_if(self.has_won && !banks_win, Blunder::RollsOnFromWin);
        found.add_if(self.gives_up(held), Blunder::GivesUp);
        found.add_if(best_again < worst_kept, Blunder::KeepsWorseDie);
        found.add_if(passes_qualifier && worst_kept > 0, Blunder::PassesQualifier);
        found.add_if(adds_poor_die, Blunder::AddsPoorDie);
        found.add_if(still_missing.is_empty() && best_again == 0, Blunder::RerollsBestFace);
        found
    }

    fn gives_up(&self, held: Dice) -> bool {
        let in_reach = self.spotter.in_reach(held);
        let gives_up_qualifying = in_reach == Rank::BUST && !self.is_sure_bust();
        let is_given_up = |target| in_reach < target && self.best_in_reach() >= target;
        gives_up_qualifying || self.spotter.situation.target.is_some_and(is_given_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    /// The numbers of a keep's kinds, as digits. `turn` is the kept dice, the roll and the keep.
    fn kinds(toml: &str, turn: &str, target: Option<u8>, after: usize) -> String {
        let rules = rules(toml);
        let dice: Vec<Dice> = turn.split('/').map(|dice| dice.parse().unwrap()).collect();
        let target = target.map(|points| rules.rank(Score::Points(points)));
        let spotter = Spotter::new(Course::new(&rules, 0), Situation::in_heat(0, target, after));
        let found = spotter.at(Holding { rolls: 0, kept: dice[0] }, dice[1]).blunders(dice[2]);
        let kinds = Blunder::ALL.iter().filter(|&&kind| found.has(kind));
        kinds.map(|kind| kind.number().to_string()).collect()
    }

    #[test]
    fn each_kind_is_told_from_the_keeps_next_to_it() {
        for (turn, target, after, expected) in [
            ("/146666/1466", Some(20), 0, "16"),
            ("/146666/146666", Some(20), 0, ""),
            ("1466/55/5", Some(20), 0, "1"),
            ("1466/55/5", Some(20), 1, ""),
            ("1466/55/5", Some(22), 0, ""),
            ("666/566/66", None, 0, "2"),
            ("6666/66/66", None, 0, ""),
            ("1466/55/55", Some(23), 0, "2"),
            ("1455/55/55", Some(23), 0, ""),
            ("/223355/3", None, 0, "3"),
            ("/222334/3", None, 0, "4"),
            ("/223344/3", None, 0, "34"),
            ("/122335/5", None, 0, "4"),
            ("/122336/6", None, 0, ""),
            ("/122223/13", None, 0, "5"),
            ("1466/36/36", Some(20), 0, ""),
            ("1466/36/36", Some(20), 1, "5"),
            ("1/24566/46", None, 0, "6"),
            ("/224566/46", None, 0, ""),
        ] {
            assert_eq!(kinds("", turn, target, after), expected, "{turn} {target:?} {after}");
        }
    }

    #[test]
    fn under_other_rules_faces_go_by_their_worth() {
        let threes = "dice = 5\nqualifiers = []\nvalues = [1, 2, 0, 4, 5, 6]\nwins = \"low\"";
        assert_eq!(kinds(threes, "/12336/33", None, 0), "");
        assert_eq!(kinds(threes, "/12336/3", None, 0), "6");
        assert_eq!(kinds(threes, "/12556/2", None, 0), "3");
        assert_eq!(kinds(threes, "/34556/34", None, 0), "5");
        assert_eq!(kinds(threes, "333/12/12", Some(2), 0), "2");
    }
}
