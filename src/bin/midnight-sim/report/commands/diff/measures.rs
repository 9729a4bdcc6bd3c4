//! Which table of each command holds its results, and the measures in it.

use crate::report::unit::Unit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::report) struct Measured {
    /// In the table `changes`.
    pub name: &'static str,
    /// In a sentence.
    pub words: &'static str,
    pub unit: Unit,
}

/// A table of results.
pub(in crate::report) struct Layout {
    pub table: &'static str,
    pub rows: Rows,
    /// The headline first. One that the table lacks, or leaves empty, is passed over.
    pub measures: Vec<Measured>,
}

/// What a table's rows are of.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    Strategies,
    People,
    /// A search has one row. Its result is in this column, and is exact unless it has a `margin`.
    Search(&'static str),
}

const fn measured(name: &'static str, words: &'static str, unit: Unit) -> Measured {
    Measured { name, words, unit }
}

const WIN_SHARE: Measured = measured("win_share", "win share", Unit::Percent);
const WIN_RATE: Measured = measured("win_rate", "win rate", Unit::Percent);
const POT_SHARE: Measured = measured("pot_share", "pot share", Unit::Percent);
const PAYS: Measured = measured("pays", "share of bills", Unit::Percent);
const NET: Measured = measured("net", "net a round", Unit::Antes);
const MEAN: Measured = measured("mean", "mean score", Unit::Points);
const BUST_RATE: Measured = measured("bust_rate", "bust rate", Unit::Percent);
const MIDNIGHT_RATE: Measured = measured("midnight_rate", "rate of the best score", Unit::Percent);
const SKILL: Measured = measured("skill", "skill", Unit::Skill);

/// The tables that a command may have as its first. `goal` is the unit of what its run played for.
pub(in crate::report) fn layouts(command: &str, goal: Unit) -> Vec<Layout> {
    let layout =
        |table, rows, measures: &[Measured]| Layout { table, rows, measures: measures.to_vec() };
    let of_strategies = |table, measures| vec![layout(table, Rows::Strategies, measures)];
    let result = measured("result", "result", goal);
    let of_a_log = [
        measured("loss", "loss a turn", goal.of_gaps()),
        measured("luck", "luck a turn", goal.of_gaps()),
    ];
    match command {
        "compare" => of_strategies("summary", &[WIN_SHARE, MEAN, BUST_RATE, MIDNIGHT_RATE]),
        "round" => of_strategies("seats", &[PAYS, POT_SHARE, NET, BUST_RATE]),
        "race" | "match" => of_strategies("players", &[WIN_RATE]),
        "tournament" => of_strategies("ranking", &[POT_SHARE]),
        "tune" => vec![layout("result", Rows::Search("after"), &[result])],
        "distill" => vec![layout("result", Rows::Search("value"), &[result])],
        "review" => vec![
            layout("players", Rows::People, &of_a_log),
            layout("scores", Rows::People, &[SKILL, MEAN, BUST_RATE]),
        ],
        _ => Vec::new(),
    }
}
