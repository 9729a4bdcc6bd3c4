//! What a cell can say, and whether a keep does what it says.

use midnight_sim::{Rules, Score};

use super::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// Just these dice.
    Exactly {
        qualifiers: usize,
        sixes: usize,
        others: usize,
    },
    /// The qualifiers, and as many of the scoring dice as show. If that is nothing, the least that
    /// the rules allow.
    UpTo {
        qualifiers: usize,
        scoring: Scoring,
    },
    Settle(When),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scoring {
    Sixes(usize),
    AllSixes,
    AllSixesAndFives,
}

/// When to keep a whole roll that qualifies, and so end the turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Always,
    Never,
    BeatsTarget,
    /// Or beats it.
    TiesTarget,
    /// With this score or a better one.
    Scores(u8),
    /// If no scoring die of the roll is of a worse grade.
    DiceOfGrade(usize),
}

impl Call {
    pub fn is_followed(self, rules: &Rules, scene: &Scene) -> bool {
        let Scene { roll, keep, .. } = scene;
        match self {
            Self::Exactly { qualifiers, sixes, others } => {
                keep.qualifiers == qualifiers
                    && keep.sixes == sixes
                    && keep.all == qualifiers + sixes + others
            }
            Self::UpTo { qualifiers, scoring } => {
                let sixes = match scoring {
                    Scoring::Sixes(most) => roll.sixes.min(most),
                    Scoring::AllSixes | Scoring::AllSixesAndFives => roll.sixes,
                };
                let fives = if scoring == Scoring::AllSixesAndFives { roll.fives } else { 0 };
                let all = qualifiers + sixes + fives;
                if all == 0 {
                    return scene.keeps_least;
                }
                keep.qualifiers == qualifiers
                    && keep.sixes == sixes
                    && keep.fives == fives
                    && keep.all == all
            }
            Self::Settle(when) => when.holds(rules, scene) == scene.settles,
        }
    }
}

impl When {
    fn holds(self, rules: &Rules, scene: &Scene) -> bool {
        let reaches = |score| !rules.beats(score, scene.bank);
        match self {
            Self::Always => true,
            Self::Never => false,
            Self::BeatsTarget => scene.target.is_some_and(|target| rules.beats(scene.bank, target)),
            Self::TiesTarget => scene.target.is_some_and(reaches),
            Self::Scores(points) => reaches(Score::Points(points)),
            Self::DiceOfGrade(grade) => scene.roll.worst_grade <= grade,
        }
    }
}
