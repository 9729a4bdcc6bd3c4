//! Turns that were typed in, as rows of a log.

use midnight_sim::{Dice, Turn};

use crate::words::csv_cell;

pub(super) const HEADER: &str = "player,rolls,keeps,target,after";

/// `turn` says what was faced, and `rolls` has each roll with its keep.
pub(super) fn row(player: &str, turn: &Turn, rolls: &[[Dice; 2]]) -> String {
    let [thrown, keeps] = [0, 1]
        .map(|part| rolls.iter().map(|roll| roll[part].to_string()).collect::<Vec<_>>().join("|"));
    let target = turn.target().map(|target| target.to_string()).unwrap_or_default();
    format!("{},{thrown},{keeps},{target},{}\n", csv_cell(player), turn.after())
}
