//! Turns that were typed in, as rows of a log.

use midnight_sim::{Dice, Rules, Turn};

use crate::words::csv_cell;

pub(super) fn header(rules: &Rules) -> &'static str {
    if rules.leader_caps() {
        "player,rolls,keeps,target,after,cap"
    } else {
        "player,rolls,keeps,target,after"
    }
}

/// `turn` says what was faced, and `rolls` has each roll with its keep.
pub(super) fn row(rules: &Rules, player: &str, turn: &Turn, rolls: &[[Dice; 2]]) -> String {
    let [thrown, keeps] = [0, 1]
        .map(|part| rolls.iter().map(|roll| roll[part].to_string()).collect::<Vec<_>>().join("|"));
    let target = turn.target().map(|target| target.to_string()).unwrap_or_default();
    let cap = turn
        .cap()
        .map_or(if rules.leader_caps() { "," } else { "" }.to_owned(), |cap| format!(",{cap}"));
    format!("{},{thrown},{keeps},{target},{}{cap}\n", csv_cell(player), turn.after())
}
