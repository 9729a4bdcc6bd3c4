//! A keep in a chart's terms: so many qualifiers, sixes, fives and others, from so many of each.
//!
//! Under any rules a *six* is a scoring die of the best value, and a *five* one of the next best.
//! A *qualifier* is a die that is still needed as one, so of 1 1 4 with nothing kept, two are.
//! Where qualifiers go in order, one that must wait for another is not counted.

use midnight_sim::{ChartedKeep, Dice, Face, Rules, Score};

/// The faces from the best scoring die to the worst.
pub struct Faces {
    /// For each face from 1: 0 for a six, 1 for a five, and so on. Equal values have one grade.
    grades: [usize; 6],
}

/// Some dice, counted by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kinds {
    pub qualifiers: usize,
    pub sixes: usize,
    pub fives: usize,
    /// The grade of the worst scoring die, or 0 if there is none.
    pub worst_grade: usize,
    pub all: usize,
}

pub struct Scene {
    pub is_first: bool,
    /// How many qualifiers were lacking before the roll.
    pub lacks: usize,
    pub roll: Kinds,
    pub keep: Kinds,
    /// Whether it keeps as little as the rules allow: one die, the best, or else none.
    pub keeps_least: bool,
    /// Whether it ends the turn with a score. Best play is taken to, wherever that does as well.
    pub settles: bool,
    /// Whether nothing can come of the turn, whatever it keeps. Such keeps would outvote those
    /// that matter.
    pub is_lost: bool,
    /// What keeping the whole roll would score.
    pub bank: Score,
    pub target: Option<Score>,
}

impl Faces {
    pub fn of(rules: &Rules) -> Self {
        let mut values = Face::ALL.map(|face| rules.value(face)).to_vec();
        values.sort_unstable();
        values.dedup();
        if !rules.low_wins() {
            values.reverse();
        }
        let grade = |face| values.iter().position(|&value| value == rules.value(face));
        Self { grades: Face::ALL.map(|face| grade(face).unwrap_or(0)) }
    }

    fn grade(&self, face: Face) -> usize {
        self.grades[usize::from(face.pips()) - 1]
    }

    pub fn grade_count(&self) -> usize {
        self.grades.into_iter().max().unwrap_or(0) + 1
    }

    pub fn of_grade(&self, grade: usize) -> Vec<Face> {
        Face::ALL.into_iter().filter(|&face| self.grade(face) == grade).collect()
    }

    pub fn up_to_grade(&self, grade: usize) -> Vec<Face> {
        Face::ALL.into_iter().filter(|&face| self.grade(face) <= grade).collect()
    }

    fn best_grade(&self, dice: Dice) -> Option<usize> {
        dice.faces().map(|face| self.grade(face)).min()
    }

    /// Whether it passes over a die for a worse one, leaving qualifiers and sixes aside.
    pub fn passes_over(&self, rules: &Rules, made: &ChartedKeep) -> bool {
        let wanted = wanted(rules, made);
        let scoring = |dice: Dice, face| dice.count(face).saturating_sub(wanted.count(face));
        let worst_kept = self.kinds(made.keep, wanted).worst_grade;
        Face::ALL.into_iter().any(|face| {
            let is_left = scoring(made.roll, face) > scoring(made.keep, face);
            is_left && (1..worst_kept).contains(&self.grade(face))
        })
    }

    fn kinds(&self, dice: Dice, wanted: Dice) -> Kinds {
        let mut kinds = Kinds { all: dice.len(), ..Kinds::default() };
        for face in Face::ALL {
            let qualifiers = dice.count(face).min(wanted.count(face));
            let scoring = dice.count(face) - qualifiers;
            kinds.qualifiers += qualifiers;
            match self.grade(face) {
                0 => kinds.sixes += scoring,
                1 => kinds.fives += scoring,
                _ => {}
            }
            if scoring > 0 {
                kinds.worst_grade = kinds.worst_grade.max(self.grade(face));
            }
        }
        kinds
    }
}

/// The missing qualifiers, as far as the rules let them be kept from this roll.
fn wanted(rules: &Rules, made: &ChartedKeep) -> Dice {
    let missing = rules.missing(made.kept);
    if !rules.in_order() {
        return missing;
    }
    let to_come = &rules.qualifiers()[rules.qualifiers().len() - missing.len()..];
    let first_few = |count: usize| Dice::from_faces(to_come[..count].iter().copied());
    let mut longest_first = (0..=to_come.len()).rev().filter_map(first_few);
    longest_first.find(|&dice| made.roll.contains(dice)).unwrap_or(Dice::NONE)
}

impl Scene {
    pub fn new(rules: &Rules, faces: &Faces, made: &ChartedKeep, target: Option<Score>) -> Self {
        let missing = rules.missing(made.kept);
        let whole_hand = Dice::from_faces(made.kept.faces().chain(made.roll.faces()));
        let is_best_die =
            made.keep.len() == 1 && faces.best_grade(made.keep) == faces.best_grade(made.roll);
        let wanted = wanted(rules, made);
        let roll = faces.kinds(made.roll, wanted);
        let least_kept = roll.qualifiers.max(rules.must_keep().into());
        let is_sure_bust = missing.len() - roll.qualifiers > roll.all - least_kept;
        let bank = whole_hand.map_or(Score::Bust, |hand| rules.score(hand));
        let has_won = target.is_some_and(|target| rules.beats(bank, target));
        Self {
            is_first: made.is_first,
            lacks: missing.len(),
            roll,
            settles: bank != Score::Bust && (made.keep == made.roll || made.settling_is_as_good),
            is_lost: is_sure_bust || (made.any_is_as_good && !has_won),
            keep: faces.kinds(made.keep, wanted),
            keeps_least: if rules.must_keep() { is_best_die } else { made.keep.is_empty() },
            bank,
            target,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(rules: &str, dice: &str) -> [usize; 3] {
        let rules = Rules::load(rules).unwrap();
        let kinds = Faces::of(&rules).kinds(dice.parse().unwrap(), rules.missing(Dice::NONE));
        [kinds.qualifiers, kinds.sixes, kinds.fives]
    }

    #[test]
    fn a_die_is_a_qualifier_before_it_is_a_six() {
        assert_eq!(kinds("midnight", "114566"), [2, 2, 1]);
        assert_eq!(kinds("ship-captain-crew", "66652"), [2, 2, 0]);
        assert_eq!(kinds("threes", "33166"), [0, 2, 1]);
    }
}
