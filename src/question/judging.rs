//! One player's exact result at some tables, as a search would score it.

use crate::judge::{Panel, Table, TableResult};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::common_settings;
use crate::work::watch::Watch;

/// Gives a player's exact result at each of some tables, beside that of best play.
///
/// ```
/// use midnight_sim::{Goal, Judging, Player, Rules, Table};
///
/// let table = Table::new(Rules::default(), Goal::Win, vec![Player::built_in("chase")?]);
/// let results = Judging::new(table).run(&Player::built_in("greedy")?)?;
/// assert_eq!(format!("{:.4}", results[0].result), "0.4802");
/// # Ok::<(), midnight_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Judging {
    tables: Vec<Table>,
    watch: Watch,
}

impl Judging {
    /// Judges at this table.
    pub fn new(table: Table) -> Self {
        Self { tables: vec![table], watch: Watch::default() }
    }

    /// Judges at this table too, under the same rules and goal.
    pub fn also_at(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    common_settings!(watch);

    /// One result for each table, in order.
    pub fn run(&self, player: &Player) -> Result<Vec<TableResult>> {
        let panel = Panel::new(&self.tables, &self.watch)?;
        let results = panel.results(player, &panel.ceilings()?)?;
        if results.is_empty() { Err(Error::Stopped) } else { Ok(results) }
    }
}
