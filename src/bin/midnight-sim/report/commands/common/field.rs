//! The players of a run, some of which may differ only in a parameter.

use midnight_sim::{Player, Sweep};

use crate::report::frame::Columns;

/// The players of a run, and the arguments that they came from.
pub struct Field {
    pub players: Vec<Player>,
    pub sweeps: Vec<Sweep>,
}

pub fn param_value(player: &Player, name: &str) -> Option<i64> {
    player.params().iter().find(|param| param.name == name).map(|param| param.value)
}

impl Field {
    /// Adds a column for each swept parameter, to rows that are indices of players.
    pub fn add_param_columns<'a>(&self, mut columns: Columns<'a, usize>) -> Columns<'a, usize> {
        for param in self.sweeps.iter().flat_map(|sweep| &sweep.params) {
            let name = format!("param_{param}");
            if !columns.has(&name) {
                columns = columns.whole(&name, |&player| param_value(&self.players[player], param));
            }
        }
        columns
    }
}
