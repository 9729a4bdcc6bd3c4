//! What the sections share.

use std::path::Path;

use midnight_sim::{Player, Result, Rules};

pub const FIT: &str = include_str!("../../tests/stored/players-2.fit");

pub struct Bench<'a> {
    /// The plain loop's seconds a turn.
    pub plain: f64,
    /// The name of the fastest kernel.
    pub fastest: &'static str,
    /// Words that pick out some of the kernels' rows.
    pub rows: &'a [String],
    /// Where commands run.
    pub folder: &'a Path,
}

pub fn player(name: &str) -> Result<Player> {
    Player::load(name, &Rules::default())
}

pub fn players(names: &str) -> Result<Vec<Player>> {
    names.split_whitespace().map(player).collect()
}
