//! Settings that several commands restate in `run.json`, for its readers.

use midnight_sim::Table;
use serde::Serialize;

use super::console::note;
use crate::report::commands::Tables;

#[derive(Serialize)]
pub(super) struct TableSettings {
    r#for: String,
    against: Vec<String>,
    seat: usize,
    ties: String,
    rotate: bool,
    race: bool,
    /// Its rounds, if the game is a match.
    r#match: Option<u32>,
    sizes: Vec<usize>,
}

impl From<&Table> for TableSettings {
    fn from(table: &Table) -> Self {
        Self {
            r#for: table.goal.to_string(),
            against: table.opponents.iter().map(|player| player.label().to_owned()).collect(),
            seat: table.seat + 1,
            ties: table.ties().to_string(),
            rotate: table.rotate,
            race: table.race,
            r#match: table.match_rounds,
            sizes: vec![table.opponents.len() + 1],
        }
    }
}

/// The largest table stands for them all.
impl From<&Tables> for TableSettings {
    fn from(Tables(tables): &Tables) -> Self {
        let largest = &tables[tables.len() - 1];
        let sizes = tables.iter().map(|table| table.opponents.len() + 1).collect();
        Self { sizes, ..Self::from(largest) }
    }
}

#[derive(Serialize)]
pub(super) struct Exactness {
    exact: bool,
    why_not_exact: Option<String>,
}

impl Exactness {
    /// Also tells the user why there are no exact figures.
    pub fn noted(exact: bool, why_not_exact: Option<&String>) -> Self {
        if let Some(why) = why_not_exact {
            note(&format!("The exact figures are left empty: {why}."));
        }
        Self { exact, why_not_exact: why_not_exact.cloned() }
    }
}
