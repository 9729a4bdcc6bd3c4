//! Turns that were typed in, as rows of a log.

use midnight_sim::{Dice, Rules, Turn};

use crate::csv_writer::CsvWriter;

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
    let mut csv = CsvWriter::new();
    csv.text(player);
    csv.plain(thrown);
    csv.plain(keeps);
    csv.optional(turn.target());
    csv.value(turn.after());
    if rules.leader_caps() {
        csv.optional(turn.cap());
    }
    csv.end_row();
    csv.into_string()
}
