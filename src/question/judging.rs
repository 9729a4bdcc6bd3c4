//! One player's result at some tables, as a search would score it.

use crate::judge::{Panel, Rolling, Table, TableResult};
use crate::message::{Error, Result};
use crate::player::Player;
use crate::question::common::{common_settings, control};
use crate::work::watch::Watch;

/// Gives a player's result at each of some tables, beside a [`Benchmark`](crate::Benchmark).
///
/// It is exact, except in a race or match that cannot be solved, such as one of three players where
/// somebody reads the others' totals.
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
    games: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
}

impl Judging {
    /// Judges at this table.
    pub fn new(table: Table) -> Self {
        Self { tables: vec![table], games: None, seed: None, watch: Watch::default() }
    }

    /// Judges at this table too, under the same rules and goal.
    pub fn also_at(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// How many games to play for each figure that must be simulated. By default it is as many as
    /// take up to two seconds, and at most a million.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    common_settings!(watch, seed);

    /// One result for each table, in order.
    pub fn run(&self, player: &Player) -> Result<Vec<TableResult>> {
        let rolling = Rolling::new(&control(self.seed, &self.watch), self.games)?;
        let panel = Panel::new(&self.tables, &self.watch)?;
        let results = panel.results(player, &panel.benchmarks(&rolling)?, &rolling)?;
        if results.is_empty() { Err(Error::Stopped) } else { Ok(results) }
    }
}
