//! The dice and words that stand for rolls and calls.

use midnight_sim::{ChartedTurn, Face, Rules};

use super::call::{Call, Scoring, When};
use super::part::{Group, Part};
use super::scene::Faces;
use crate::report::chart::{Die, KeepCell, Phrase, Side};

pub(in crate::report) const ANY_QUALIFIER: Die = Die { side: Side::Letter('Q'), is_dark: true };
pub(in crate::report) const OTHER_DIE: Die = Die { side: Side::Letter('?'), is_dark: false };
pub(in crate::report) const BEST_DIE: Die = Die { side: Side::Letter('▲'), is_dark: false };
const DARKEST: usize = 5;

pub struct Signs<'a> {
    pub rules: &'a Rules,
    pub faces: Faces,
    /// Whether to beat the target is to reach the goal of a race.
    pub is_race: bool,
    /// Stands for a die of a first roll that is neither a qualifier nor a six.
    other_die: Die,
}

fn pips(face: Face, is_dark: bool) -> Die {
    Die { side: Side::Pips(face.pips()), is_dark }
}

impl<'a> Signs<'a> {
    pub fn new(rules: &'a Rules, strategies: &[&[ChartedTurn]]) -> Self {
        let faces = Faces::of(rules);
        let mut keeps = strategies.iter().copied().flatten().flat_map(|turn| &turn.keeps);
        let passes_over = keeps.any(|made| made.is_first && faces.passes_over(rules, made));
        let other_die = if passes_over { OTHER_DIE } else { BEST_DIE };
        Self { rules, faces, is_race: strategies[0][0].to_go.is_some(), other_die }
    }

    pub(in crate::report) fn of_grade(&self, grade: usize) -> Die {
        self.faces.of_grade(grade).last().map_or(OTHER_DIE, |&face| pips(face, false))
    }

    /// So many qualifiers: by their faces if there is only one set that they can be.
    fn qualifiers(&self, count: usize) -> Phrase {
        let all = self.rules.qualifiers();
        let are_alike = all.iter().all(|&face| face == all[0]);
        if (count < all.len() && !are_alike) || count > 3 {
            return Phrase::default().dice(ANY_QUALIFIER, count);
        }
        let mut phrase = Phrase::default();
        for &face in &all[..count] {
            phrase = phrase.dice(pips(face, true), 1);
        }
        phrase
    }

    pub(in crate::report) fn group(&self, part: Part, Group { lacks, shows }: Group) -> Phrase {
        if self.rules.qualifiers().is_empty() {
            return Phrase::default();
        }
        match part {
            Part::Settling => Phrase::default(),
            Part::FirstRoll if shows == 0 => Phrase::of("no ").then(self.qualifiers(1)),
            Part::FirstRoll => self.qualifiers(shows),
            Part::LaterRolls if lacks == 0 => Phrase::of("qualified"),
            Part::LaterRolls => {
                Phrase::of("lack ").then(self.qualifiers(lacks)).words(format!(", rolled {shows}"))
            }
        }
    }

    /// For the rows whose counts run from `least` to `most`.
    pub(in crate::report) fn row(&self, part: Part, least: usize, most: usize) -> Phrase {
        let counts = if least == most { least.to_string() } else { format!("{least}–{most}") };
        let six = self.of_grade(0);
        match part {
            Part::FirstRoll if most == 0 => Phrase::of("no ").dice(six, 1),
            Part::FirstRoll if least == most => Phrase::default().dice(six, most),
            Part::FirstRoll => Phrase::default().dice(six, 1).words(format!("×{counts}")),
            _ if most == 1 => Phrase::of("1 die"),
            Part::Settling | Part::LaterRolls => Phrase::of(format!("{counts} dice")),
        }
    }

    /// A cell whose rolls all agree. It is darker the freer it is with scoring dice, or to settle.
    pub(in crate::report) fn cell(&self, call: Call) -> KeepCell {
        let (keep, shade) = match call {
            Call::Exactly { qualifiers, sixes, others } => self.exactly(qualifiers, sixes, others),
            Call::UpTo { qualifiers, scoring } => self.up_to(qualifiers, scoring),
            Call::Settle(when) => self.settle(when),
        };
        KeepCell { keep, shade, ..KeepCell::default() }
    }

    fn exactly(&self, qualifiers: usize, sixes: usize, others: usize) -> (Phrase, usize) {
        let count = qualifiers + sixes + others;
        if count == self.rules.dice() {
            return (Phrase::of("all"), DARKEST);
        }
        if count == 0 {
            return (Phrase::of("none"), 0);
        }
        let phrase =
            self.qualifiers(qualifiers).dice(self.of_grade(0), sixes).dice(self.other_die, others);
        (phrase, count - 1)
    }

    fn up_to(&self, qualifiers: usize, scoring: Scoring) -> (Phrase, usize) {
        let phrase = self.qualifiers(qualifiers);
        let six = self.of_grade(0);
        match scoring {
            Scoring::Sixes(0) if qualifiers > 0 => (phrase, 0),
            Scoring::Sixes(0) if self.rules.must_keep() => (phrase.dice(BEST_DIE, 1), 0),
            Scoring::Sixes(0) => (Phrase::of("none"), 0),
            Scoring::Sixes(most) => (phrase.dice(six, most), most.min(2)),
            Scoring::AllSixes => (phrase.dice(six, 1).words("s"), 3),
            Scoring::AllSixesAndFives => {
                (phrase.dice(six, 1).dice(self.of_grade(1), 1).words("s"), 4)
            }
        }
    }

    /// The faces of a grade or better: from one up where they run so, and else each of them.
    fn dice_of_grade(&self, grade: usize) -> Phrase {
        let faces = self.faces.up_to_grade(grade);
        if let [only] = faces[..] {
            return Phrase::of("all ").dice(pips(only, false), 1).words("s");
        }
        if Face::ALL.ends_with(&faces) {
            return Phrase::of("all ").dice(pips(faces[0], false), 1).words("+");
        }
        let mut phrase = Phrase::of("all ");
        for face in faces {
            phrase = phrase.dice(pips(face, false), 1);
        }
        phrase
    }

    fn settle(&self, when: When) -> (Phrase, usize) {
        match when {
            When::Never => (Phrase::of("never"), 0),
            When::DiceOfGrade(grade) => (self.dice_of_grade(grade), 1),
            When::Scores(points) if self.rules.low_wins() => (Phrase::of(format!("≤{points}")), 2),
            When::Scores(points) => (Phrase::of(format!("{points}+")), 2),
            When::BeatsTarget if self.is_race => (Phrase::of("goal"), 3),
            When::BeatsTarget => (Phrase::of("beat"), 3),
            When::TiesTarget if self.is_race => (Phrase::of("goal-1"), 4),
            When::TiesTarget => (Phrase::of("tie"), 4),
            When::Always => (Phrase::of("always"), DARKEST),
        }
    }
}
