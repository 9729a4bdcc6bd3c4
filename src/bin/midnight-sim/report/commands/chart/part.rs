//! The three parts of a chart: which rolls each is about, and what its cells can say.

use midnight_sim::{ChartedKeep, ChartedTurn, Face, Rules, Score};

use super::call::{Call, Scoring, When};
use super::scene::{Faces, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    FirstRoll,
    /// Any roll whose dice would end the turn with a score.
    Settling,
    /// Those after the first on which the turn is not settled.
    LaterRolls,
}

/// The rolls that share a row. Rows are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub group: Group,
    /// The sixes of a first roll, and else how many dice were thrown.
    pub count: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    /// The qualifiers that were lacking before a later roll.
    pub lacks: usize,
    /// Those that the roll has.
    pub shows: usize,
}

/// A keep that is made from one of a part's rolls.
pub struct KeepInRow {
    pub made: ChartedKeep,
    pub scene: Scene,
    pub row: Row,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::FirstRoll, Self::Settling, Self::LaterRolls];

    /// Those of a turn's keeps that this part is about.
    pub fn keeps(self, rules: &Rules, turn: &ChartedTurn) -> Vec<KeepInRow> {
        let faces = Faces::of(rules);
        let mut keeps = Vec::new();
        for &made in turn.keeps.iter().filter(|made| made.frequency > 0.0) {
            let scene = Scene::new(rules, &faces, &made, turn.target);
            if let Some(row) = self.row(&scene) {
                keeps.push(KeepInRow { made, scene, row });
            }
        }
        keeps
    }

    fn row(self, scene: &Scene) -> Option<Row> {
        let shows = scene.roll.qualifiers;
        let dice = scene.roll.all;
        let later_group = Group { lacks: scene.lacks, shows };
        match self {
            Self::FirstRoll if scene.is_first => {
                Some(Row { group: Group { lacks: 0, shows }, count: scene.roll.sixes })
            }
            _ if scene.is_lost => None,
            Self::Settling if scene.bank != Score::Bust => {
                Some(Row { group: Group::default(), count: dice })
            }
            Self::LaterRolls if !scene.is_first && !scene.settles => {
                Some(Row { group: later_group, count: dice })
            }
            _ => None,
        }
    }

    /// Of two that are followed equally often, a cell makes the earlier.
    pub fn calls(self, rules: &Rules, faces: &Faces) -> Vec<Call> {
        match self {
            Self::FirstRoll => exact_calls(rules),
            Self::Settling => whens(rules, faces).into_iter().map(Call::Settle).collect(),
            Self::LaterRolls => later_calls(rules),
        }
    }
}

fn exact_calls(rules: &Rules) -> Vec<Call> {
    let mut calls = Vec::new();
    for qualifiers in 0..=rules.qualifiers().len() {
        for sixes in 0..=rules.dice() - qualifiers {
            for others in 0..=rules.dice() - qualifiers - sixes {
                calls.push(Call::Exactly { qualifiers, sixes, others });
            }
        }
    }
    calls
}

fn later_calls(rules: &Rules) -> Vec<Call> {
    let mut scorings = vec![Scoring::Sixes(0), Scoring::AllSixes];
    scorings.extend((1..rules.dice()).map(Scoring::Sixes));
    scorings.push(Scoring::AllSixesAndFives);
    let mut calls = Vec::new();
    for qualifiers in (0..=rules.qualifiers().len()).rev() {
        calls.extend(scorings.iter().map(|&scoring| Call::UpTo { qualifiers, scoring }));
    }
    calls
}

fn whens(rules: &Rules, faces: &Faces) -> Vec<When> {
    let scoring_dice = (rules.dice() - rules.qualifiers().len()) as u8;
    let greatest_value = Face::ALL.into_iter().map(|face| rules.value(face)).max().unwrap_or(0);
    let mut whens = vec![When::Always, When::Never, When::BeatsTarget, When::TiesTarget];
    whens.extend((0..faces.grade_count()).map(When::DiceOfGrade));
    whens.extend((0..=scoring_dice * greatest_value).map(When::Scores));
    whens
}
