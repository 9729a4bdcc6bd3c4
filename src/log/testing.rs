//! Short ways to write a log and to tell what was made of it.

use super::{Log, LoggedTurn};

/// Six dice that score so much.
fn hand(points: &str) -> &'static str {
    match points {
        "0" => "222222",
        "12" => "143333",
        "20" => "145555",
        "24" => "146666",
        _ => "not dice",
    }
}

/// From turns such as `1,Ann,20`, whose last cell is the score.
pub(crate) fn csv(header: &str, turns: &str) -> String {
    let mut csv = format!("{header},rolls,keeps\n");
    for turn in turns.split_whitespace() {
        let (cells, points) = turn.rsplit_once(',').unwrap();
        csv += &format!("{cells},{},\n", hand(points));
    }
    csv
}

/// Each turn's target and seats to come, as in `19+1`.
pub(super) fn faced<'a>(log: &Log, turns: impl Iterator<Item = &'a LoggedTurn>) -> String {
    let mut all = Vec::new();
    for turn in turns {
        let situation = turn.situation();
        let target = situation.target.map(|target| log.rules.number(target).to_string());
        all.push(format!("{}+{}", target.unwrap_or_default(), situation.after));
    }
    all.join(" ")
}
