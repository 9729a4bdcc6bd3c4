//! The dice and words that stand for rolls and calls, and the key that explains them.

use midnight_sim::{ChartedTurn, Face, Rules};

use super::call::{Call, Scoring, When};
use super::part::{Group, Part};
use super::scene::Faces;
use crate::report::chart::{Die, KeepCell, Phrase, Side};
use crate::report::commands::common::scores::or_better;
use crate::words::listed;

const ANY_QUALIFIER: Die = Die { side: Side::Letter('Q'), is_dark: true };
const OTHER_DIE: Die = Die { side: Side::Letter('?'), is_dark: false };
const BEST_DIE: Die = Die { side: Side::Letter('▲'), is_dark: false };
const DARKEST: usize = 5;

pub struct Signs<'a> {
    rules: &'a Rules,
    faces: Faces,
    /// Whether to beat the target is to reach the goal of a race.
    is_race: bool,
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

    /// The key to a first roll in text, as the start of a sentence.
    pub fn key_in_text(&self) -> String {
        let other = if self.other_die == BEST_DIE {
            "▲ is the best of the rest"
        } else {
            "? is some other die"
        };
        if self.rules.qualifiers().is_empty() {
            other.to_owned()
        } else {
            format!("Q is a qualifier, {other}")
        }
    }

    fn of_grade(&self, grade: usize) -> Die {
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
                Phrase::of("lack ").then(self.qualifiers(lacks)).words(format!(", got {shows}"))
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

    /// A cell whose rolls all agree. It is darker the more that it keeps.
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

    fn settle(&self, when: When) -> (Phrase, usize) {
        match when {
            When::Never => (Phrase::of("never"), 0),
            When::DiceOfGrade(grade) => (
                Phrase::of("all ").dice(self.of_grade(grade), 1).words(if grade == 0 {
                    "s"
                } else {
                    "+"
                }),
                1,
            ),
            When::Scores(points) if self.rules.low_wins() => (Phrase::of(format!("≤{points}")), 2),
            When::Scores(points) => (Phrase::of(format!("{points}+")), 2),
            When::BeatsTarget if self.is_race => (Phrase::of("goal"), 3),
            When::BeatsTarget => (Phrase::of("beat"), 3),
            When::TiesTarget if self.is_race => (Phrase::of("goal-1"), 4),
            When::TiesTarget => (Phrase::of("tie"), 4),
            When::Always => (Phrase::of("always"), DARKEST),
        }
    }

    /// A sample and its meaning for each sign that these calls use, and that does not explain itself.
    pub(in crate::report) fn key(&self, calls: &[Call]) -> Vec<(KeepCell, String)> {
        let sample = |die| KeepCell { keep: Phrase::default().dice(die, 1), ..KeepCell::default() };
        let mut key = Vec::new();
        if let [first, rest @ ..] = self.rules.qualifiers()
            && rest.iter().any(|face| face != first)
        {
            let qualifiers = self.rules.qualifiers();
            let meaning = if self.rules.in_order() {
                format!("the next that you lack of {}, in that order", listed(qualifiers, "and"))
            } else {
                format!("a {} that you still lack", listed(qualifiers, "or"))
            };
            key.push((sample(ANY_QUALIFIER), meaning));
        }
        for grade in [0, 1] {
            let faces = self.faces.of_grade(grade);
            if faces.len() > 1 {
                key.push((sample(self.of_grade(grade)), format!("a {}", listed(faces, "or"))));
            }
        }
        if self.other_die == OTHER_DIE {
            key.push((sample(OTHER_DIE), "some other die".to_owned()));
        }
        if self.other_die == BEST_DIE || self.rules.must_keep() {
            key.push((sample(BEST_DIE), "your best die, or the best of the rest".to_owned()));
        }
        let mut explained = Vec::new();
        for &call in calls {
            if let Some((kind, meaning)) = self.meaning(call)
                && !explained.contains(&kind)
            {
                explained.push(kind);
                let bare = match call {
                    Call::UpTo { scoring, .. } => Call::UpTo { qualifiers: 0, scoring },
                    other => other,
                };
                key.push((self.cell(bare), meaning));
            }
        }
        key
    }

    /// With a word for its kind, of which the key needs one example.
    fn meaning(&self, call: Call) -> Option<(&'static str, String)> {
        let face = |grade| self.faces.of_grade(grade).last().map(Face::to_string);
        Some(match call {
            Call::UpTo { scoring: Scoring::AllSixes, .. } => {
                ("sixes", format!("every {}", face(0)?))
            }
            Call::UpTo { scoring: Scoring::AllSixesAndFives, .. } => {
                ("fives", format!("every {} and every {}", face(0)?, face(1)?))
            }
            Call::Settle(When::DiceOfGrade(grade @ 1..)) => {
                ("dice", format!("if each new scoring die is a {} or better", face(grade)?))
            }
            Call::Settle(When::Scores(points)) => {
                ("score", format!("if that scores {points} {}", or_better(self.rules)))
            }
            Call::Settle(When::BeatsTarget) if self.is_race => {
                ("beat", "if that reaches the goal".to_owned())
            }
            Call::Settle(When::BeatsTarget) => {
                ("beat", "if that beats the score to beat".to_owned())
            }
            Call::Settle(When::TiesTarget) if self.is_race => {
                ("tie", "if that leaves at most 1 to go".to_owned())
            }
            Call::Settle(When::TiesTarget) => {
                ("tie", "if that ties or beats the score to beat".to_owned())
            }
            _ => return None,
        })
    }
}
