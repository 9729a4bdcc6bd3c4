//! Where two strategies keep differently from the very same roll, which their calls may not show.

use std::collections::{BTreeMap, HashMap};

use midnight_sim::{ChartedKeep, ChartedTurn, Dice, Rules};

use super::part::{KeepInRow, Part, Row};

/// Chances closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    is_first: bool,
    kept: Dice,
    roll: Dice,
}

/// As much of a keep as one part of a chart is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Act {
    Keeps(Dice),
    Settles,
    RollsOn,
}

/// A keep that falls in some row of the part.
struct Counted {
    row: Row,
    position: Position,
    act: Act,
    frequency: f64,
}

/// How often a strategy meets each position, and makes each act there.
#[derive(Default)]
struct Habits {
    meets: HashMap<Position, f64>,
    makes: HashMap<(Position, Act), f64>,
}

impl Habits {
    fn of(keeps: &[Counted]) -> Self {
        let mut habits = Self::default();
        for keep in keeps {
            *habits.meets.entry(keep.position).or_default() += keep.frequency;
            *habits.makes.entry((keep.position, keep.act)).or_default() += keep.frequency;
        }
        habits
    }

    /// Nothing, if it never meets the position.
    fn chance_of(&self, keep: &Counted) -> Option<f64> {
        let makes = self.makes.get(&(keep.position, keep.act)).unwrap_or(&0.0);
        Some(makes / self.meets.get(&keep.position)?)
    }
}

/// For each row in which the two part ways, how often in a turn `own` does what `other` would not.
/// If `own` makes a keep 3 times in 4 and `other` 1 in 4, that is 2 of every 4 such rolls.
pub fn by_row(
    rules: &Rules,
    part: Part,
    own: &ChartedTurn,
    other: &ChartedTurn,
) -> BTreeMap<Row, f64> {
    let keeps = counted(rules, part, own);
    let own_habits = Habits::of(&keeps);
    let other_habits = Habits::of(&counted(rules, part, other));
    let mut apart = BTreeMap::new();
    for keep in &keeps {
        if let Some(own_chance) = own_habits.chance_of(keep)
            && let Some(other_chance) = other_habits.chance_of(keep)
            && own_chance > other_chance + ROUNDING
        {
            *apart.entry(keep.row).or_default() +=
                keep.frequency * (1.0 - other_chance / own_chance);
        }
    }
    apart
}

fn counted(rules: &Rules, part: Part, turn: &ChartedTurn) -> Vec<Counted> {
    let mut keeps = Vec::new();
    for KeepInRow { made, scene, row } in part.keeps(rules, turn) {
        let ChartedKeep { is_first, kept, roll, keep, frequency, .. } = made;
        let act = match part {
            Part::Settling if scene.settles => Act::Settles,
            Part::Settling => Act::RollsOn,
            Part::FirstRoll | Part::LaterRolls => Act::Keeps(keep),
        };
        keeps.push(Counted { row, position: Position { is_first, kept, roll }, act, frequency });
    }
    keeps
}
